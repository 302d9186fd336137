"""Embeddings of a corpus's passages and words, computed and cached a part at a time."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from engines.cache import Cache, digest
from engines.concepts.passages import load_passages
from engines.progress import Progress
from engines.text.embeddings import embed
from engines.text.index import Corpus
from engines.text.models import cache_name

Matrix = NDArray[np.float32]

PART_CHARACTERS = 20_000
# What a text costs the encoder beyond its length.
CHARACTERS_A_TEXT = 20


@dataclass(frozen=True)
class Embedded:
    vectors: NDArray[np.float16]


@dataclass(frozen=True)
class EmbeddedParts:
    keys: list[str]


@dataclass(frozen=True, eq=False)
class Vectors:
    passages: Matrix
    centred: Matrix  # less the mean of their language, which all its passages share, and of unit length again
    words: Matrix  # for each of Passages.content_terms


def words_to_embed(corpus: Corpus, progress: Progress) -> list[str]:
    passages = load_passages(corpus)
    return [passages.terms[term] for term in passages.content_terms]


def in_parts(passage_texts: Sequence[str], words: Sequence[str], encoder: Path) -> list[tuple[str, list[str]]]:
    """The passages and then the words, in parts, each with its key."""
    return [(digest(cache_name(encoder), part), part) for part in (*_parts(passage_texts), *_parts(words))]


def embed_part(key: str, texts: Sequence[str], encoder: Path, device: str, cache: Cache, progress: Progress) -> None:
    cache.save(key, Embedded(embed(texts, encoder, device, whole=True, progress=progress).astype(np.float16)))


def finish(corpus: Corpus, encoder: Path, keys: Sequence[str]) -> None:
    corpus.cache.save(digest(corpus.key, cache_name(encoder)), EmbeddedParts(list(keys)))


@lru_cache(1)
def load_vectors(corpus: Corpus, encoder: Path) -> Vectors:
    """Raises NotCached until every part is embedded."""
    keys = corpus.cache.load(EmbeddedParts, digest(corpus.key, cache_name(encoder))).keys
    rows = np.concatenate([part.vectors for part in corpus.cache.load_all(Embedded, keys)], dtype=np.float32)
    passages = load_passages(corpus)
    centred = rows[: len(passages)].copy()
    for members in passages.by_language.values():
        centred[members] -= centred[members].mean(axis=0)
    centred /= np.maximum(np.sqrt(np.einsum("ij,ij->i", centred, centred))[:, None], 1e-9)
    return Vectors(rows[: len(passages)], centred, rows[len(passages) :])


def _parts(texts: Sequence[str]) -> Iterator[list[str]]:
    """Cuts the texts into parts by their content, so that a change to the corpus invalidates only its own part."""
    part: list[str] = []
    for text in texts:
        part.append(text)
        if zlib.crc32(text.encode()) % PART_CHARACTERS < len(text) + CHARACTERS_A_TEXT:
            yield part
            part = []
    if part:
        yield part
