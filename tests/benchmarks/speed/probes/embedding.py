"""Embeds the texts of a JSON list, once the model is loaded. Arguments: the list, the encoder, a file to write."""

import json
import sys
import time
from pathlib import Path

import numpy as np

from engines.text.embeddings import embed

texts, encoder = json.loads(Path(sys.argv[1]).read_text()), Path(sys.argv[2])
embed(texts[:4], encoder, "cpu")
started = time.monotonic()
vectors = embed(texts, encoder, "cpu")
print(json.dumps({"seconds": time.monotonic() - started}))
np.save(sys.argv[3], vectors)
