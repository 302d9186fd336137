"""TF-IDF with tagset matching (Koloski et al.), for tags of any length."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from engines.keywords.frequencies import phrase_finder
from engines.keywords.matching import Key, PhraseMatcher, key_of
from engines.keywords.suggestions import Knowledge, Suggestion
from engines.progress import Progress
from engines.text.document import Document
from engines.text.words import folded_words, is_stop_word, lower_lemma, stem


def by_tagset(document: Document, knowledge: Knowledge, progress: Progress) -> Iterator[Suggestion]:
    """Among spellings that match the same words, the most used comes first."""
    uses = knowledge.tagset.uses
    suggestions = []
    for tag, spans in _matcher(frozenset(uses), document.language).find(document.analysed_text).items():
        if all(is_stop_word(word, document.language) for word in folded_words(tag, document.language)):
            # The tag "IT" is not the word "it".
            spans = [(start, end) for start, end in spans if document.text[start:end] == tag]
        if spans:
            suggestions.append(Suggestion(tag, len(spans) * _idf(tag, document.language, knowledge), spans))
    most_used: dict[Key, Suggestion] = {}
    for suggestion in sorted(suggestions, key=lambda s: (-uses[s.phrase], s.phrase)):
        most_used.setdefault(key_of(suggestion.phrase, document.language, stem), suggestion)
    yield from sorted(most_used.values(), key=lambda suggestion: -suggestion.score)


def _idf(tag: str, language: str, knowledge: Knowledge) -> float:
    """ln((1 + N) / (1 + df)) + 1, over the documents that have keywords."""
    training = knowledge.tagset.documents
    holding = np.union1d(
        phrase_finder(knowledge.corpus, False).documents_with(key_of(tag, language, stem)),
        phrase_finder(knowledge.corpus, True).documents_with(key_of(tag, language, lower_lemma)),
    )
    return math.log((1 + len(training)) / (1 + np.isin(holding, training, assume_unique=True).sum())) + 1


@lru_cache(4)
def _matcher(tags: frozenset[str], language: str) -> PhraseMatcher:
    return PhraseMatcher(tags, language)
