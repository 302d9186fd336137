"""Embeds the texts of a JSON list, once the model is loaded. Arguments: the list, the encoder, a file to write."""

import json
import sys
import time
from pathlib import Path

import numpy as np
from sentence_transformers import SentenceTransformer

passages, model = json.loads(Path(sys.argv[1]).read_text()), SentenceTransformer(sys.argv[2], device="cpu")
model.max_seq_length = 256  # as in Lectern
model.encode(passages[:4])
started = time.process_time()
encoded = model.encode(passages, normalize_embeddings=True)
print(json.dumps({"cpu_seconds": time.process_time() - started}))
np.save(sys.argv[3], encoded)
