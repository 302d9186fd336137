"""Short names for works and their authors, and a concept's weight in each work."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np

from engines.arrays import Reals, best_first
from engines.citations.references import Name, names_in
from engines.concepts.concept import Passage
from workbench.operations.concepts.passages import CorpusPassages

# In characters. It is added to each work's length, or one mention would make a very short text the weightiest.
SHORT_WORK = 5_000
MOST_DRAWN = 24


def source_of(corpus: CorpusPassages, passage: Passage) -> str:
    """As "Hobbes, Leviathan". Words that an editor added are named as the editor's."""
    source = corpus.sources[passage.document]
    if passage.author != source.document.author:
        return f"{_families(names_in(passage.author))}, in {source.work.short_title}"
    return work_name(corpus, passage.document)


def work_name(corpus: CorpusPassages, document_id: str) -> str:
    work = corpus.sources[document_id].work
    return ", ".join(filter(None, (_families(work.authors), work.short_title)))


def shortest_names(corpus: CorpusPassages, ids: Sequence[str]) -> list[str]:
    """The author alone, where that tells the work from all the others."""
    works_by = Counter(document.author for document in corpus.documents)
    return [
        (works_by[corpus.sources[id_].document.author] == 1 and author_name(corpus, id_)) or work_name(corpus, id_)
        for id_ in ids
    ]


def author_name(corpus: CorpusPassages, document_id: str) -> str:
    return _families(corpus.sources[document_id].work.authors)


def in_order_of_time(corpus: CorpusPassages, places: Collection[int]) -> list[int]:
    """Of documents. Those without a year come last."""
    years = {place: corpus.sources[corpus.documents[place].id].work.year for place in places}
    return sorted(places, key=lambda place: (years[place] is None, years[place] or 0, place))


def _families(names: Sequence[Name]) -> str:
    return f"{names[0].family} et al." if len(names) > 2 else " and ".join(name.family for name in names)


class Works:
    """Those that the filter keeps. They are named by their places in the corpus."""

    def __init__(self, corpus: CorpusPassages, within: Collection[str]) -> None:
        self._corpus, self._within = corpus, within

    @cached_property
    def _lengths(self) -> Reals:
        lengths = [len(passage.text) for passage in self._corpus.passages]
        return np.bincount(self._corpus.document_places, lengths, len(self._corpus.documents)).astype(float)

    @cached_property
    def drawn(self) -> list[int]:
        """The longest, which get a bar in every row of the index."""
        listed = [place for place in best_first(self._lengths) if self._corpus.documents[place].id in self._within]
        return in_order_of_time(self._corpus, [int(place) for place in listed[:MOST_DRAWN]])

    def weights(self, documents: Sequence[int], counts: Sequence[int]) -> Reals:
        """For each of these works, its passages for its length, as a share of the greatest."""
        rates = np.asarray(counts) / (self._lengths[list(documents)] + SHORT_WORK)
        return np.asarray(rates / rates.max(initial=1e-12))
