"""Laying the tagset over any method's suggestions: the house's spellings, its blocks and its restriction."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from engines.keywords.labels import Labels
from engines.keywords.matching import Key, key_of
from engines.keywords.suggestions import Suggestion
from engines.keywords.tagsets.tagset import Tagset
from engines.text.keys import matching_key
from engines.text.words import lemma_key, stem, words_of

# The closest likeness first.
LIKENESSES: Sequence[Callable[[str, str], str]] = (matching_key, lemma_key, stem)

# By a key, the labels that have it, each with its tag. The most used tag comes first.
Table = Mapping[Key, Sequence[tuple[str, str]]]


class HouseStyle:
    def __init__(self, tagset: Tagset, language: str, corrections: Mapping[str, str] | None = None) -> None:
        """`corrections` are the suggestions that an editor respelt, each with its new spelling."""
        self.tagset, self._language = tagset, language
        self._corrections = {key_of(old, language, lemma_key): new for old, new in (corrections or {}).items()}
        labels = tuple((label, tag.name) for tag in tagset.tags.values() for label in (tag.name, *tag.alternatives))
        self._labels, self._tables = _tables(labels, frozenset(tagset.listed_labels), language)

    def spelling(self, phrase: str) -> str:
        """The tag of which this is a label in any inflection; else the phrase itself."""
        return self._tag_for(phrase) or phrase

    def applied_to(self, ranking: Iterable[Suggestion]) -> Iterator[Suggestion]:
        for suggestion in ranking:
            tag = self._tag_for(suggestion.phrase)
            if corrected := self._corrected(tag or suggestion.phrase):
                tag = self.tagset.spelling(corrected)
            # "aids" is not the tag "AIDS", but would become it once accepted, so it is left out.
            if (tag or not self.tagset.find(suggestion.phrase)) and self.tagset.allows(tag or suggestion.phrase):
                yield replace(suggestion, phrase=tag or suggestion.phrase)

    def _corrected(self, phrase: str) -> str | None:
        return self._corrections.get(key_of(phrase, self._language, lemma_key)) if self._corrections else None

    def _tag_for(self, phrase: str) -> str | None:
        words = words_of(phrase, self._language)
        if tag := self.tagset.find(phrase):
            spelt_alike = [label for label in (tag.name, *tag.alternatives) if label.casefold() == phrase.casefold()]
            if not spelt_alike or self._labels.is_written(spelt_alike[0], words):
                return tag.name
        for reduce, table in zip(LIKENESSES, self._tables, strict=True):
            for label, name in table.get(key_of(phrase, self._language, reduce), ()):
                if self._labels.is_written(label, words):
                    return name
        return None


@lru_cache(4)
def _tables(labels: tuple[tuple[str, str], ...], listed: frozenset[str], language: str) -> tuple[Labels, list[Table]]:
    tables: list[Table] = []
    for reduce in LIKENESSES:
        table = defaultdict(list)
        for label, tag in labels:
            table[key_of(label, language, reduce)].append((label, tag))
        tables.append(table)
    return Labels([label for label, _ in labels], language, listed=listed), tables
