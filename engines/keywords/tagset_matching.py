"""TF-IDF with tagset matching (Koloski et al.), for tags of any length."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache

import numpy as np

from engines.keywords.frequencies import phrase_finder
from engines.keywords.labels import Labels
from engines.keywords.matching import Key, PhraseMatcher, key_of
from engines.keywords.suggestions import Knowledge, Suggestion
from engines.keywords.tagsets.tagset import Tagset
from engines.progress import Progress
from engines.text.document import Document, Span
from engines.text.words import folded_words, is_stop_word, lemma_key, stem


def by_tagset(
    documents: Sequence[Document], knowledge: Knowledge, progress: Progress
) -> Iterator[Iterator[Suggestion]]:
    """The documents are of one language."""
    labels = knowledge.tagset.labels()
    matcher = _matcher(frozenset(labels), frozenset(knowledge.tagset.listed_labels), documents[0].language)
    idf = cache(lambda label: _idf(label, documents[0].language, knowledge))
    return (_ranked(document, matcher, labels, idf, knowledge.tagset) for document in documents)


def _ranked(
    document: Document, matcher: PhraseMatcher, labels: Mapping[str, str], idf: Callable[[str], float], tagset: Tagset
) -> Iterator[Suggestion]:
    """A tag's weight is the sum of its labels'. Among spellings that match the same words, the most used wins."""
    places: dict[str, set[Span]] = defaultdict(set)
    weights: dict[str, float] = defaultdict(float)
    for label, spans in _label_places(document, matcher):
        if further := set(spans) - places[labels[label]]:
            weights[labels[label]] += len(further) * idf(label)
            places[labels[label]] |= further
    most_used: dict[tuple[Key, Span], Suggestion] = {}
    for tag in sorted(weights, key=lambda tag: (-tagset.tags[tag.casefold()].uses, tag)):
        same_words = key_of(tag, document.language, stem), min(places[tag])
        most_used.setdefault(same_words, Suggestion(tag, weights[tag], sorted(places[tag])))
    yield from sorted(most_used.values(), key=lambda suggestion: -suggestion.score)


def listed_tags_in(document: Document, tagset: Tagset) -> dict[str, list[Span]]:
    """The places of each tag of the house's lists that the document holds."""
    if not (labels := tagset.listed_labels):
        return {}
    places = defaultdict(set)
    listed = frozenset(labels)
    for label, spans in _label_places(document, _matcher(listed, listed, document.language)):
        places[labels[label]].update(spans)
    return {tag: sorted(spans) for tag, spans in places.items() if spans}


def _label_places(document: Document, matcher: PhraseMatcher) -> Iterator[tuple[str, list[Span]]]:
    for label, spans in sorted(matcher.find(document.analysed_text).items()):
        if all(is_stop_word(word, document.language) for word in folded_words(label, document.language)):
            # The tag "IT" is not the word "it".
            spans = [(start, end) for start, end in spans if document.text[start:end] == label]
        yield label, spans


def _idf(tag: str, language: str, knowledge: Knowledge) -> float:
    """ln((1 + N) / (1 + df)) + 1, over the documents that have keywords."""
    training = knowledge.tagged
    holding = np.union1d(
        phrase_finder(knowledge.corpus, False).documents_with(key_of(tag, language, stem)),
        phrase_finder(knowledge.corpus, True).documents_with(key_of(tag, language, lemma_key)),
    )
    return math.log((1 + len(training)) / (1 + np.isin(holding, training, assume_unique=True).sum())) + 1


@lru_cache(4)
def _matcher(tags: frozenset[str], listed: frozenset[str], language: str) -> PhraseMatcher:
    return PhraseMatcher(tags, language, Labels(tags, language, listed=listed))
