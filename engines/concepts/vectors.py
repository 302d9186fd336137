"""Vectors for a corpus's words and runs.

Words take theirs from the encoder's table of tokens, which costs no pass of the encoder, and a run's first vector is
the average of its words'. The encoder's own embeddings of the runs are computed and cached a part at a time.
"""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engines.arrays import Integers, Reals
from engines.cache import Cache, digest
from engines.concepts.passages import Passages, load_passages
from engines.concepts.runs import Runs
from engines.progress import Progress
from engines.text.embeddings import embed, token_vectors
from engines.text.index import Corpus
from engines.text.models import cache_name

Matrix = NDArray[np.float32]

PART_CHARACTERS = 20_000
# What a text costs the encoder beyond its length.
CHARACTERS_A_TEXT = 20
ROWS_AT_ONCE = 20_000
# A query reads every embedding three times. From so many runs on, only their principal components are kept in memory.
NARROWED_FROM, NARROW_WIDTH = 100_000, 128


@dataclass(frozen=True)
class Embedded:
    vectors: NDArray[np.float16]


@dataclass(frozen=True)
class EmbeddedRuns:
    keys: list[str]


class Space:
    """A unit vector for each run: a row of `basis` or, with `weights`, a mixture of its rows.

    Centred vectors are less the mean of their language, which all its runs share. Neither those nor the mixtures are
    held in memory, where a large corpus would need gigabytes for them.
    """

    def __init__(self, basis: Matrix, languages: Integers, weights: Any = None) -> None:
        self._basis, self._weights, self._languages = basis, weights, languages
        self._lengths = np.ones(len(languages), np.float32)
        self._means = np.zeros((languages.max(initial=0) + 1, basis.shape[1]), np.float32)
        for start in range(0, len(languages), ROWS_AT_ONCE):
            part = np.arange(start, min(start + ROWS_AT_ONCE, len(languages)))
            rows = self._rows(part)
            self._lengths[part] = np.maximum(np.linalg.norm(rows, axis=1), 1e-9)
            for language in np.unique(languages[part]):
                self._means[language] += (languages[part] == language) / self._lengths[part] @ rows
        self._means /= np.maximum(np.bincount(languages, minlength=1), 1)[:, None]
        along_mean = np.array([self.cosines(mean) for mean in self._means])[languages, np.arange(len(languages))]
        squares = 1 - 2 * along_mean + (self._means**2).sum(axis=1)[languages]
        self._centred_lengths = np.sqrt(np.maximum(squares, 1e-6))

    def cosines(self, vector: Reals) -> Reals:
        products = self._basis @ vector.astype(np.float32)
        return np.asarray((products if self._weights is None else self._weights @ products) / self._lengths)

    def centred(self, runs: Integers) -> Reals:
        rows = self._rows(runs) / self._lengths[runs, None] - self._means[self._languages[runs]]
        return np.asarray(rows / self._centred_lengths[runs, None])

    def centred_products(self, vector: Reals) -> Reals:
        return np.asarray(
            (self.cosines(vector) - (self._means @ vector.astype(np.float32))[self._languages]) / self._centred_lengths
        )

    def _rows(self, runs: Integers) -> Matrix:
        return self._basis[runs] if self._weights is None else np.asarray(self._weights[runs] @ self._basis)


class WordVectors:
    """One for each of a corpus's terms. A stop word's is zero."""

    def __init__(self, passages: Passages, encoder: Path) -> None:
        self._passages, self._encoder = passages, encoder
        sums, tokens = token_vectors([passages.terms[term] for term in passages.content_terms], encoder)
        self._mean = _unit(sums).sum(axis=0) / max(1, len(sums))
        self.terms = np.zeros((len(passages.terms), sums.shape[1]), np.float32)
        self.terms[passages.content_terms] = _unit(_unit(sums) - self._mean)
        self.tokens = np.ones(len(passages.terms), np.float32)
        self.tokens[passages.content_terms] = tokens

    def of(self, words: Sequence[str]) -> Matrix:
        return _unit(_unit(token_vectors(words, self._encoder)[0]) - self._mean)

    @cached_property
    def averages(self) -> Space:
        """A word that the table has only in pieces counts for little, as those mostly mean something else."""
        passages = self._passages
        return Space(self.terms / self.tokens[:, None] ** 2, passages.run_languages, passages.run_tf_idf)


@lru_cache(1)
def load_word_vectors(corpus: Corpus, encoder: Path) -> WordVectors:
    return WordVectors(load_passages(corpus), encoder)


def runs_in(corpus: Corpus, progress: Progress) -> Runs:
    runs = load_passages(corpus).runs
    return Runs(runs.starts, runs.passage_starts, runs.groups, runs.parts, runs.follows)  # without what it has cached


def in_parts(texts: Sequence[str], encoder: Path) -> list[tuple[str, list[str]]]:
    """Each part with its key."""
    return [(digest(cache_name(encoder), part), part) for part in _parts(texts)]


def embed_part(key: str, texts: Sequence[str], encoder: Path, device: str, cache: Cache, progress: Progress) -> None:
    cache.save(key, Embedded(embed(texts, encoder, device, whole=True, progress=progress).astype(np.float16)))


def finish(corpus: Corpus, encoder: Path, keys: Sequence[str]) -> None:
    corpus.cache.save(digest(corpus.key, cache_name(encoder)), EmbeddedRuns(list(keys)))


@lru_cache(1)
def load_embeddings(corpus: Corpus, encoder: Path) -> Space:
    """Raises NotCached until every part is embedded."""
    keys = corpus.cache.load(EmbeddedRuns, digest(corpus.key, cache_name(encoder))).keys
    parts = [part.vectors for part in corpus.cache.load_all(Embedded, keys)]
    languages = load_passages(corpus).run_languages
    if len(languages) < NARROWED_FROM:
        return Space(np.concatenate(parts, dtype=np.float32), languages)
    sample = np.concatenate(parts[:: 1 + len(languages) // ROWS_AT_ONCE], dtype=np.float32)
    axes = np.ascontiguousarray(np.linalg.eigh(sample.T @ sample).eigenvectors[:, -NARROW_WIDTH:].T)
    return Space(axes, languages, np.concatenate([part.astype(np.float32) @ axes.T for part in parts]))


def _unit(rows: Matrix) -> Matrix:
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9))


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
