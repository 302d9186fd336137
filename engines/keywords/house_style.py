"""Laying the tagset over any method's suggestions: the house's spellings, its blocks and its restriction."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

from engines.keywords.matching import Key, key_of
from engines.keywords.suggestions import Suggestion
from engines.keywords.tagsets.tagset import Tagset
from engines.text import endings
from engines.text.words import lower_lemma, stem


class HouseStyle:
    def __init__(self, tagset: Tagset, language: str) -> None:
        self._tagset, self._language = tagset, language
        labels = tuple((label, tag.name) for tag in tagset.tags.values() for label in (tag.name, *tag.alternatives))
        self._by_lemmas, self._by_stems = _tables(labels, language)

    def spelling(self, phrase: str) -> str:
        """The tag of which this is a label in any inflection; else the phrase itself."""
        if tag := self._tagset.find(phrase):
            return tag.name
        name = self._by_lemmas.get(key_of(phrase, self._language, lower_lemma))
        # Stems also join "universe" and "university", so they count only where the phrase would be dropped anyway,
        # or where they lack no more than a case ending.
        if name is None and (self._tagset.is_restricted or self._language in endings.STEMMERS):
            name = self._by_stems.get(key_of(phrase, self._language, stem))
        return name or phrase

    def applied_to(self, ranking: Iterable[Suggestion]) -> Iterator[Suggestion]:
        for suggestion in ranking:
            if self._tagset.allows(phrase := self.spelling(suggestion.phrase)):
                yield replace(suggestion, phrase=phrase)


@lru_cache(4)
def _tables(labels: tuple[tuple[str, str], ...], language: str) -> list[Mapping[Key, str]]:
    """The lookup tables. Where tags match alike, the most used one wins."""
    return [{key_of(label, language, by): tag for label, tag in reversed(labels)} for by in (lower_lemma, stem)]
