"""Tags of the house's lists that no article has yet, suggested by what their labels mean."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from engines.arrays import best_first
from engines.keywords.matching import locate
from engines.keywords.ranker.archive.meanings import Meanings, opening_text
from engines.keywords.ranker.stages import chance
from engines.keywords.suggestions import Knowledge, Suggestion
from engines.keywords.tagsets.tagset import Tagset
from engines.text.document import Document

MOST, CONSIDERED, LEAST_COSINE = 3, 12, 0.25
# A label's log-odds, by how far its cosine with the article is behind the best label's, and by being in the text.
# docs/methods/keyword-methods.md says how they were fitted.
INTERCEPT, BY_LEAD, IN_THE_TEXT = -1.9, 6.0, 2.6
# In a ranking without chances, they come after so many phrases.
AFTER = 5


def unused_labels(tagset: Tagset) -> dict[str, str]:
    return {label: name for label, name in tagset.listed_labels.items() if not tagset.tags[name.casefold()].uses}


def by_label(documents: Sequence[Document], knowledge: Knowledge) -> list[list[Suggestion]]:
    """Nothing for a document or a label that has not been embedded yet."""
    tagset, unused = knowledge.tagset, unused_labels(knowledge.tagset)
    meanings = Meanings.kept(knowledge.encoder if unused else None, knowledge.corpus.cache)
    if not len(meanings.keys):
        return [[] for _ in documents]
    labels, share = list(unused), _openness(tagset, len(set(unused.values())))
    vectors = meanings.of([*labels, *(tag.name for tag in tagset.tags.values() if tag.uses)])
    lists = []
    for document, vector in zip(documents, meanings.of(list(map(opening_text, documents))), strict=True):
        cosines = vectors @ vector
        near = [place for place in best_first(cosines[: len(labels)], CONSIDERED) if cosines[place] >= LEAST_COSINE]
        spans = locate([labels[place] for place in near], document)
        odds = INTERCEPT + BY_LEAD * (cosines[near] - cosines.max())
        chances = share * chance(odds + IN_THE_TEXT * np.array([labels[place] in spans for place in near]))
        best: dict[str, Suggestion] = {}
        for rank in best_first(chances):
            label = labels[near[rank]]
            best.setdefault(unused[label], Suggestion(unused[label], float(chances[rank]), spans.get(label, ())))
        lists.append(list(best.values())[:MOST])
    return lists


def merged(ranking: Iterable[Suggestion], listed: Sequence[Suggestion], has_chances: bool) -> Iterator[Suggestion]:
    if has_chances:
        return heapq.merge(ranking, listed, key=lambda suggestion: -suggestion.score)
    rest = iter(ranking)
    first = list(islice(rest, AFTER))
    return chain(first, (replace(s, score=first[-1].score) if first else s for s in listed), rest)


def _openness(tagset: Tagset, unused: int) -> float:
    """How likely an unused tag is beside an average one. Most of a thesaurus is of no use to a given house.

    By Good and Turing, new tags are as large a share of the next uses as the tags used once are of those so far.
    """
    uses = Counter(tag.uses for tag in tagset.tags.values() if tag.uses)
    new_share = (uses[1] + 1) / (sum(number * tags for number, tags in uses.items()) + 1)
    return min(1, new_share * (unused + uses.total()) / unused)
