"""The archive as a model: its articles' vectors and tags, and ridge regressions from the ones to the others."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray

from engines.arrays import Integers, Reals
from engines.keywords.inflection import are_relatives
from engines.keywords.ranker.archive.meanings import Meanings, opening_text
from engines.keywords.ranker.archive.vectors import COLUMNS, Counted, Matrix, Weighting
from engines.keywords.ranker.corpus_statistics import document_keys
from engines.keywords.ranker.keys import Keys
from engines.keywords.ranker.phrases import tag_key
from engines.progress import Progress, tracked
from engines.text.document import Document

# A kernel ridge regression is cubic in its articles, so a large archive is dealt into parts with one each.
MOST_IN_A_PART = 4_000
SHRINKAGE, MEANING_SHRINKAGE = 1.0, 0.4
# Features in more than this share of a part's articles are multiplied as dense arrays, which is much quicker.
COMMON = 0.04
ARRAYS = ("keys", "days", "meanings", "tag_meanings")
MATRICES = {"index": np.float16, "tags": np.int8, "rejections": np.int8, "categories": np.int8, "spelt": np.float16}


@dataclass(frozen=True, eq=False)
class Archive:
    ids: Sequence[str]  # of the tagged articles
    names: Sequence[str]  # of the tags, the most used first
    encoder: str  # the one that made the meanings
    keys: Keys
    days: Integers
    weighting: Weighting
    index: Matrix  # by feature and article
    tags: Matrix  # by article and tag
    rejections: Matrix
    categories: Matrix
    spelt: Matrix  # for each of an article's tags, the share of its words that the article has
    inverses: Sequence[Reals]  # of each part's kernel. Part p of n has every nth article from the pth
    meanings: Reals  # of each article, and zero where it has none
    tag_meanings: Reals

    @cached_property
    def places(self) -> dict[int, int]:
        return {key: place for place, key in enumerate(self.keys.tolist())}

    def places_of(self, documents: Sequence[Document]) -> Integers:
        """-1 for a document that is not in the archive."""
        return np.array([self.places.get(key, -1) for key in document_keys(documents).tolist()], int)

    @cached_property
    def uses(self) -> Reals:
        return np.asarray(self.tags.sum(axis=0), np.float32)

    @cached_property
    def pairs(self) -> Matrix:
        """How many articles have each two tags."""
        return scipy.sparse.csr_array(self.tags.T @ self.tags)

    @cached_property
    def meaning_inverse(self) -> Reals:
        products = self.meanings.T @ self.meanings
        return np.linalg.inv(products + MEANING_SHRINKAGE * np.eye(len(products))).astype(np.float32)

    def as_arrays(self) -> dict[str, NDArray[Any]]:
        arrays = {name: getattr(self, name) for name in ARRAYS}
        arrays |= {"columns": self.weighting.columns, "rarities": self.weighting.rarities}
        arrays |= {f"inverse{part}": inverse for part, inverse in enumerate(self.inverses)}
        arrays = {n: a.astype(np.float16) if a.dtype.kind == "f" else a for n, a in arrays.items()}
        for name, kind in MATRICES.items():
            matrix = getattr(self, name)
            parts = matrix.data.astype(kind), matrix.indices, matrix.indptr, np.array(matrix.shape)
            arrays |= {f"{name}{number}": part for number, part in enumerate(parts)}
        return arrays

    @classmethod
    def from_arrays(
        cls, stored: Mapping[str, NDArray[Any]], ids: list[str], names: list[str], encoder: str
    ) -> "Archive":
        """Raises KeyError or ValueError if they are not what `as_arrays` gave."""
        arrays: dict[str, Any] = {n: a.astype(np.float32) if a.dtype.kind == "f" else a for n, a in stored.items()}
        parts: dict[str, Any] = {name: arrays[name] for name in ARRAYS}
        for name in MATRICES:
            data, indices, pointers, shape = (arrays[f"{name}{number}"] for number in range(4))
            parts[name] = scipy.sparse.csr_array((data.astype(np.float32), indices, pointers), shape=tuple(shape))
            # SciPy follows the indices unchecked, and the file may be a stranger's.
            parts[name].check_format(full_check=True)
        inverses = [arrays[f"inverse{part}"] for part in range(sum(name.startswith("inverse") for name in arrays))]
        return cls(
            ids, names, encoder, weighting=Weighting(arrays["columns"], arrays["rarities"]), inverses=inverses, **parts
        )


def build_archive(
    documents: Sequence[Document],
    counted: Counted,
    keywords: Mapping[str, Sequence[str]],
    rejected: Mapping[str, Sequence[str]],
    meanings: Meanings,
    encoder: str,
    progress: Progress,
) -> Archive:
    """Each of the documents has keywords."""
    language = Counter(document.language for document in documents).most_common(1)[0][0]
    names, numbers = _pooled(Counter(tag for d in documents for tag in keywords[d.id]), language)

    def by_article(phrases: Mapping[str, Sequence[str]]) -> Matrix:
        cells = {
            (row, numbers[tag]) for row, d in enumerate(documents) for tag in phrases.get(d.id, ()) if tag in numbers
        }
        places = tuple(np.array(sorted(cells), np.int32).reshape(-1, 2).T)
        return scipy.sparse.csr_array((np.ones(len(cells), np.float32), places), shape=(len(documents), len(names)))

    weighting, tags = Weighting.of(counted.counts), by_article(keywords)
    steps = range(0, len(documents), MOST_IN_A_PART)
    vectors = scipy.sparse.vstack(
        [weighting.vectors(counted.counts[at : at + MOST_IN_A_PART]) for at in steps], format="csr"
    )
    parts = tracked(range(len(steps)), "Learning which articles get which tags", progress)
    return Archive(
        ids=[document.id for document in documents],
        names=names,
        encoder=encoder,
        keys=document_keys(documents),
        days=counted.days,
        weighting=weighting,
        index=scipy.sparse.csr_array(vectors.T),
        tags=tags,
        spelt=_spelt(tags, weighting.of_labels(names, language)[0], counted.counts),
        rejections=by_article(rejected),
        categories=counted.categories[:, :COLUMNS],
        inverses=[_inverse_kernel(vectors[part :: len(steps)]) for part in parts],
        meanings=meanings.of([opening_text(document) for document in documents]),
        tag_meanings=meanings.of(names),
    )


def _spelt(tags: Matrix, words_of_tags: Matrix, counts: Matrix) -> Matrix:
    """In parts, since each part's articles are first set against all tags."""
    parts = [slice(at, at + MOST_IN_A_PART) for at in range(0, counts.shape[0], MOST_IN_A_PART)]
    return scipy.sparse.vstack([(counts[part].sign() @ words_of_tags.T) * tags[part] for part in parts], format="csr")


def _pooled(uses: Counter[str], language: str) -> tuple[list[str], dict[str, int]]:
    """Tags that are forms of one phrase are learned under the most used. Returns those, and each tag's place."""
    names: list[str] = []
    numbers: dict[str, int] = {}
    by_key = defaultdict[int, list[int]](list)
    for tag, _ in uses.most_common():
        alike = by_key[tag_key(tag, language)]
        numbers[tag] = next((n for n in alike if not are_relatives(tag, names[n], language)), len(names))
        if numbers[tag] == len(names):
            alike.append(len(names))
            names.append(tag)
    return names, numbers


def _inverse_kernel(vectors: Matrix) -> Reals:
    size = vectors.shape[0]
    is_common = np.bincount(vectors.indices, minlength=vectors.shape[1]) > COMMON * size
    common, rare = vectors[:, np.flatnonzero(is_common)].toarray(), vectors[:, np.flatnonzero(~is_common)]
    kernel = common @ common.T + (rare @ rare.T).toarray() + SHRINKAGE * np.eye(size, dtype=np.float32)
    inverse: Reals = scipy.linalg.inv(kernel, overwrite_a=True, check_finite=False, assume_a="pos")
    return inverse
