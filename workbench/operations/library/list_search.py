"""Searching the corpus list: by reading every text, or through a table of their words once that has been made."""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, count

import numpy as np
from sqlite_utils import Database

from engines.arrays import Flags, Integers
from engines.progress import Progress
from engines.text.document import Summary
from engines.text.keys import search_key
from workbench.project import documents
from workbench.project.file import Project
from workbench.project.memo import memo

# A corpus smaller than this is searched quickly enough without a word table.
TABLED_FROM = 5_000_000


@dataclass(frozen=True)
class WordTable:
    """A word here is all that stands between spaces, so whatever is typed without a space lies within one."""

    ids: list[str]
    words: list[tuple[str, str]]  # a search key, and the language that it was made for
    languages: set[str]
    held: Integers  # the distinct words of each document, end to end
    starts: Integers  # of each document's

    def ids_containing(self, typed: Sequence[str]) -> set[str]:
        return set(compress(self.ids, np.all([self._holds(part) for part in typed], axis=0).tolist()))

    def _holds(self, part: str) -> Flags:
        keys = {language: search_key(part, language) for language in self.languages}
        holds = np.array([keys[language] in word for word, language in self.words])
        return np.logical_or.reduceat(holds.take(self.held), self.starts)


def ids_containing(project: Project, among: Sequence[Summary], typed: Sequence[str]) -> set[str]:
    """At least those of these documents that hold each of the strings, which are no patterns."""
    with project.reading() as db:
        if table := _word_table.at_hand(db):
            return table.ids_containing(typed)
        found = set()
        for summary, text in documents.searchable(db, among):
            key = search_key(text, summary.language)
            if all(search_key(part, summary.language) in key for part in typed):
                found.add(summary.id)
        return found


def make_word_table(project: Project, progress: Progress) -> None:
    """Makes searches of a large corpus quick, for as long as it stays as it is."""
    with project.reading() as db:
        is_large = sum(summary.characters for summary in documents.summaries(db)) >= TABLED_FROM
        if is_large and not _word_table.at_hand(db):
            _word_table(db, progress)


@memo(*documents.LISTING)
def _word_table(db: Database, progress: Progress) -> WordTable:
    counter = count()
    numbers: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(counter.__next__))  # by language and word
    ids: list[str] = []
    starts, held = [], array("i")
    listed = documents.summaries(db)
    for summary, text in documents.searchable(db, listed):
        progress("Preparing the search", len(ids), len(listed))
        ids.append(summary.id)
        starts.append(len(held))
        held.extend(map(numbers[summary.language].__getitem__, set(text.split())))
    numbered = sorted((n, word, language) for language, its in numbers.items() for word, n in its.items())
    words = [(search_key(word, language), language) for _, word, language in numbered]
    return WordTable(ids, words, set(numbers), np.frombuffer(held, np.intc), np.array(starts))
