"""Sentence embeddings from a transformer encoder. Imports only torch, transformers and numpy."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engines.errors import LecternError
from engines.progress import Progress, silent
from engines.text.device import choose_device

MAX_TOKENS = 256
BATCH_TOKENS = 2_048
STAGE = "Reading the passages for meaning"


def embed(
    texts: Sequence[str], encoder: Path, device: str, whole: bool = False, progress: Progress = silent
) -> NDArray[np.float32]:
    """A unit vector for each text: the mean over its first MAX_TOKENS tokens or, if `whole`, over all its pieces."""
    import torch

    tokenizer, model = _load(encoder, choose_device(device))
    vectors = np.zeros((len(texts), model.config.hidden_size), np.float32)
    encoded = tokenizer(list(texts), truncation=True, max_length=MAX_TOKENS, return_overflowing_tokens=whole)
    pieces, owners = encoded["input_ids"], np.array(encoded.get("overflow_to_sample_mapping", range(len(texts))))
    for rows in _batches_by_length([len(ids) for ids in pieces]):
        progress(STAGE, 0, 0)
        batch = tokenizer.pad({"input_ids": [pieces[row] for row in rows]}, return_tensors="pt").to(model.device)
        with torch.inference_mode():
            summed = (model(**batch).last_hidden_state * batch["attention_mask"].unsqueeze(-1)).sum(dim=1)
        np.add.at(vectors, owners[rows], summed.float().cpu().numpy())
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors


def _batches_by_length(lengths: Sequence[int]) -> Iterator[list[int]]:
    """Texts of like length share a batch, so that little of the work is padding."""
    rows: list[int] = []
    for row in sorted(range(len(lengths)), key=lengths.__getitem__):
        if rows and (lengths[row] * (len(rows) + 1) > BATCH_TOKENS or lengths[row] > 4 * lengths[rows[0]]):
            yield rows
            rows = []
        rows.append(row)
    if rows:
        yield rows


@lru_cache(1)
def _load(folder: Path, device: str) -> tuple[Any, Any]:
    import transformers
    from safetensors import SafetensorError

    transformers.logging.disable_progress_bar()
    transformers.logging.set_verbosity_error()
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, local_files_only=True)
        model = transformers.AutoModel.from_pretrained(folder, local_files_only=True, use_safetensors=True)
    except (OSError, ValueError, SafetensorError) as error:
        raise LecternError(f"The model in {folder} is damaged. Delete that folder to fetch it anew.") from error
    return tokenizer, model.to(device).eval()
