"""Sentence embeddings from a transformer encoder. Imports only torch, transformers, tokenizers and numpy."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engines.neural.batches import BatchSplitter, by_length, padded, tokens_a_batch
from engines.neural.fallback import on_device
from engines.neural.precision import number_type, prefers_integers
from engines.neural.pretrained import load_encoder, load_tokenizer, reading
from engines.progress import Progress, silent

MAX_TOKENS = 256
STAGE = "Reading the passages for meaning"
# Any text with words, numbers and marks shows which of an encoder's channels are large.
TRIAL = (
    "In 1859, after years of doubt, she wrote: “Why should anyone believe it?” The cells (about 3% of them) divide. "
    "Le conseil a voté la loi. Das Haus steht am Fluss. Город принял новый закон."
)


def embed(
    texts: Sequence[str], encoder: Path, device: str, whole: bool = False, progress: Progress = silent
) -> NDArray[np.float32]:
    """A unit vector for each text: the mean over its first MAX_TOKENS tokens or, if `whole`, over all its pieces."""
    pieces, owners = [], []
    for place, encoding in enumerate(_tokenizer(encoder).encode_batch_fast(list(texts))):
        for piece in [encoding, *(encoding.overflowing if whole else ())]:
            pieces.append(piece.ids)
            owners.append(place)
    sums = on_device(
        device, lambda device, progress: summed_states(pieces, _model(encoder, device), progress), progress
    )
    vectors = np.zeros((len(texts), sums.shape[1]), np.float32)
    np.add.at(vectors, np.array(owners, int), sums)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors


def token_vectors(words: Sequence[str], encoder: Path) -> tuple[NDArray[np.float32], list[int]]:
    """For each word, the sum of its tokens' rows in the encoder's first table, and their number. It needs no torch."""
    from safetensors import safe_open

    tokens = [found.ids for found in _tokenizer(encoder).encode_batch_fast(list(words), add_special_tokens=False)]
    with reading(encoder), safe_open(encoder / "model.safetensors", "numpy") as weights:
        names = weights.keys()
        table = weights.get_slice(next(name for name in names if name.endswith("word_embeddings.weight")))
        rows = {token: table[token : token + 1][0] for token in {token for ids in tokens for token in ids}}
        sums = np.zeros((len(words), table.get_shape()[1]), np.float32)
    for place, ids in enumerate(tokens):
        for token in ids:
            sums[place] += rows[token]
    return sums, [max(1, len(ids)) for ids in tokens]


def summed_states(pieces: Sequence[Sequence[int]], model: Any, progress: Progress) -> NDArray[np.float32]:
    """For each sequence of token numbers, the sum of the encoder's last states."""
    import torch

    from engines.neural.attention import padding_mask

    def encode(rows: list[int]) -> Any:
        progress(STAGE, 0, 0)
        tokens, is_real = padded([pieces[row] for row in rows], model.device)
        with torch.inference_mode():
            states = model(tokens, attention_mask=padding_mask(is_real)).last_hidden_state
            return (states * is_real.unsqueeze(2)).sum(dim=1, dtype=torch.float32)

    # Results stay on the device until the end, so that a GPU works while the next batch is laid out.
    batches = by_length([len(tokens) for tokens in pieces], tokens_a_batch(model.device))
    sums = np.zeros((len(pieces), model.config.hidden_size), np.float32)
    for rows, result in list(BatchSplitter().map(encode, batches)):
        sums[rows] = result.cpu().numpy()
    return sums


@lru_cache(1)
def _tokenizer(folder: Path) -> Any:
    tokenizer = load_tokenizer(folder)
    tokenizer.enable_truncation(MAX_TOKENS)
    return tokenizer


@lru_cache(1)
def _model(folder: Path, device: str) -> Any:
    model = load_encoder(folder, number_type(device)).to(device).eval()
    if prefers_integers(device):
        from engines.neural.integers import to_integers

        to_integers(model, lambda: summed_states([_tokenizer(folder).encode(TRIAL).ids], model, silent))
    return model
