"""Coarse and fine clusters of word embeddings, which stand in where the user has loaded no thesaurus."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from engines.cache import Cache, digest
from engines.errors import NotCached
from engines.keywords.outline.elements import WIDEST_SCOPE, within
from engines.keywords.outline.places import stemmed_blocks
from engines.keywords.outline.thesaurus import Thesaurus
from engines.progress import Progress
from engines.text.document import Document
from engines.text.embeddings import embed
from engines.text.models import cache_name

STAND_IN = "clusters of word embeddings"
STAGE = "Grouping words by meaning"
WORDS_A_FINE_CLUSTER, MOST_FINE_CLUSTERS = 10, 500
WORDS_IN_A_NAME = 3
WORDS_A_STEP = 500


@dataclass(frozen=True)
class WordVectors:
    words: list[str]
    vectors: NDArray[np.float16]


def clusters_of(
    documents: Sequence[Document], encoder: Path, device: str, seed: int, cache: Cache, progress: Progress
) -> Thesaurus:
    """By k-means over the words of titles, headings and abstracts. A cluster is named by its commonest words."""
    words = _vocabulary(documents)
    if not words:
        return Thesaurus(STAND_IN, {})

    def cluster() -> Thesaurus:
        vectors = _vectors(words, encoder, device, cache, progress)
        progress(STAGE, 0, 0)
        fine = min(MOST_FINE_CLUSTERS, math.ceil(len(words) / WORDS_A_FINE_CLUSTER))
        levels = [_cluster_names(words, vectors, count, seed) for count in (math.ceil(2 * math.sqrt(fine)), fine)]
        return Thesaurus(STAND_IN, {word: [names] for word, *names in zip(words, *levels, strict=True)})

    return cache.load_or_make(Thesaurus, digest(words, cache_name(encoder), seed), cluster)


def _vocabulary(documents: Sequence[Document]) -> list[str]:
    """The commonest form of each stem, and the commonest stems first. Numbers come last, as they make poor names."""
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    for document in documents:
        for block, _, spans, stems in stemmed_blocks(within(document, WIDEST_SCOPE)):
            text = document.text_of(block)
            for (start, end), stem in zip(spans, stems, strict=True):
                forms[stem][text[start:end].lower()] += 1
    by_frequency = sorted(forms.values(), key=lambda counts: (min(counts).isdigit(), -counts.total()))
    return list(dict.fromkeys(counts.most_common(1)[0][0] for counts in by_frequency))


def _vectors(words: Sequence[str], encoder: Path, device: str, cache: Cache, progress: Progress) -> NDArray[np.float32]:
    """All words share one growing cache entry, so that another filter or a new paper embeds only its new words."""
    try:
        stored = cache.load(WordVectors, digest(cache_name(encoder)))
        known = dict(zip(stored.words, stored.vectors, strict=True))
    except NotCached:
        known = {}
    if new := [word for word in words if word not in known]:
        for first in range(0, len(new), WORDS_A_STEP):
            progress(STAGE, first, len(new))
            batch = new[first : first + WORDS_A_STEP]
            known.update(zip(batch, embed(batch, encoder, device).astype(np.float16), strict=True))
        cache.save(digest(cache_name(encoder)), WordVectors(list(known), np.array(list(known.values()))))
    return np.array([known[word] for word in words], np.float32)


def _cluster_names(words: Sequence[str], vectors: NDArray[np.float32], count: int, seed: int) -> list[str]:
    from sklearn.cluster import KMeans

    labels = KMeans(min(count, len(words)), init="random", n_init=1, max_iter=30, random_state=seed).fit_predict(
        vectors
    )
    members = defaultdict(list)
    for word, label in zip(words, labels.tolist(), strict=True):
        members[label].append(word)
    return [", ".join(members[label][:WORDS_IN_A_NAME]) for label in labels.tolist()]
