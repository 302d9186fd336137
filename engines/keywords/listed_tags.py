"""Tags of the house's lists that no article has yet, suggested by what their labels mean."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from engines.keywords.archive.meanings import Meanings, opening_text
from engines.keywords.ranker.stages import chance
from engines.keywords.suggestions import Knowledge, Suggestion
from engines.keywords.tagsets.tagset import Tagset
from engines.text.document import Document

MOST, LEAST_COSINE = 3, 0.25
# The log-odds of a label fall with its cosine to the article, and with how far that is behind the best label's.
INTERCEPT, BY_COSINE, BY_LEAD = -4.2, 5.0, 6.0
# In a ranking without chances, they come after so many phrases.
AFTER = 5


def unused_labels(tagset: Tagset) -> dict[str, str]:
    return {label: name for label, name in tagset.listed_labels.items() if not tagset.tags[name.casefold()].uses}


def by_label(documents: Sequence[Document], knowledge: Knowledge) -> list[list[Suggestion]]:
    """Nothing for a document or a label that has not been embedded yet."""
    unused = unused_labels(knowledge.tagset)
    meanings = Meanings.kept(knowledge.encoder if unused else None, knowledge.corpus.cache)
    if not len(meanings.keys):
        return [[] for _ in documents]
    names, labels = list(unused.values()), meanings.of(list(unused))
    lists = []
    for vector in meanings.of([opening_text(document) for document in documents]):
        cosines = labels @ vector
        chances = chance(INTERCEPT + BY_COSINE * cosines + BY_LEAD * (cosines - cosines.max()))
        best: dict[str, float] = {}
        for place in np.argsort(-cosines)[: 4 * MOST].tolist():
            if cosines[place] >= LEAST_COSINE:
                best.setdefault(names[place], float(chances[place]))
        lists.append([Suggestion(name, score, ()) for name, score in islice(best.items(), MOST)])
    return lists


def merged(ranking: Iterable[Suggestion], listed: Sequence[Suggestion], has_chances: bool) -> Iterator[Suggestion]:
    if has_chances:
        return heapq.merge(ranking, listed, key=lambda suggestion: -suggestion.score)
    rest = iter(ranking)
    first = list(islice(rest, AFTER))
    return chain(first, (replace(s, score=first[-1].score) if first else s for s in listed), rest)
