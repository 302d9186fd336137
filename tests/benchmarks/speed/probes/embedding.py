"""Embeds a JSON list of texts, once the model is loaded. Arguments: LIST ENCODER FILE native|no-bf16."""

import json
import sys
import time
from pathlib import Path

import numpy as np
import torch

from engines.text.embeddings import embed

if sys.argv[4] == "no-bf16":
    features = {name: has for name, has in torch.cpu.get_capabilities().items() if "bf16" not in name}
    torch.cpu.get_capabilities = lambda: features
texts, encoder = json.loads(Path(sys.argv[1]).read_text()), Path(sys.argv[2])
embed(texts[:4], encoder, "cpu")
started = time.process_time()
vectors = embed(texts, encoder, "cpu")
print(json.dumps({"cpu_seconds": time.process_time() - started}))
np.save(sys.argv[3], vectors)
