"""Searching the corpus list: by reading every text, or through an inverted index once that has been made."""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import compress

import numpy as np
from sqlite_utils import Database

from engines.arrays import Flags, Integers
from engines.progress import Progress
from engines.text.document import Summary
from engines.text.keys import search_key
from workbench.project import documents
from workbench.project.file import Project
from workbench.project.memo import memo

# A corpus smaller than this is searched quickly enough without an index.
INDEXED_FROM = 5_000_000


@dataclass(frozen=True)
class InvertedIndex:
    """A word here is all that stands between spaces, so whatever is typed without a space lies within one."""

    ids: list[str]
    words: dict[str, list[str]]  # by language, their search keys. They are numbered through all languages
    postings: Integers  # for each word, the numbers of the documents that hold it, end to end
    bounds: Integers  # where each word's postings begin

    def ids_containing(self, typed: Sequence[str]) -> set[str]:
        return set(compress(self.ids, np.all([self._holds(part) for part in typed], axis=0).tolist()))

    def _holds(self, part: str) -> Flags:
        holds, first = np.zeros(len(self.ids), bool), 0
        for language, words in self.words.items():
            key = search_key(part, language)
            for number in [number for number, word in enumerate(words, first) if key in word]:
                holds[self.postings[self.bounds[number] : self.bounds[number + 1]]] = True
            first += len(words)
        return holds


def ids_containing(project: Project, among: Sequence[Summary], typed: Sequence[str]) -> set[str]:
    """At least those of these documents that hold each of the strings, which are no patterns."""
    with project.reading() as db:
        if index := _inverted_index.at_hand(db):
            return index.ids_containing(typed)
        found = set()
        for summary, text in documents.searchable(db, among):
            key = search_key(text, summary.language)
            if all(search_key(part, summary.language) in key for part in typed):
                found.add(summary.id)
        return found


def prepare_search(project: Project, progress: Progress) -> None:
    """Makes searches of a large corpus quick, for as long as it stays as it is."""
    with project.reading() as db:
        is_large = sum(summary.characters for summary in documents.summaries(db)) >= INDEXED_FROM
        if is_large and not _inverted_index.at_hand(db):
            _inverted_index(db, progress)


@memo(*documents.LISTING)
def _inverted_index(db: Database, progress: Progress) -> InvertedIndex:
    postings: dict[str, dict[str, array[int]]] = defaultdict(lambda: defaultdict(partial(array, "i")))
    ids: list[str] = []
    listed = documents.summaries(db)
    for number, (summary, text) in enumerate(documents.searchable(db, listed)):
        progress("Preparing the search", number, len(listed))
        ids.append(summary.id)
        of_language = postings[summary.language]
        for word in set(text.split()):
            of_language[word].append(number)
    words = {language: [search_key(word, language) for word in its] for language, its in postings.items()}
    lists = [numbers for its in postings.values() for numbers in its.values()]
    return InvertedIndex(ids, words, np.frombuffer(b"".join(lists), np.intc), np.cumsum([0, *map(len, lists)]))
