"""Searching the corpus list: by reading every text, or through a table of their words once that has been made."""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, count

import numpy as np

from engines.arrays import Flags, Integers
from engines.progress import Progress
from engines.text.document import Summary
from workbench.project import documents
from workbench.project.file import Project

# A corpus smaller than this is searched quickly enough without a word table.
TABLED_FROM = 5_000_000


@dataclass(frozen=True)
class WordTable:
    """A word here is all that stands between spaces, so whatever is typed without a space lies within one."""

    ids: list[str]
    words: list[str]
    held: Integers  # the distinct words of each document, end to end
    starts: Integers  # of each document's

    def ids_containing(self, typed: Sequence[str]) -> set[str]:
        return set(compress(self.ids, np.all([self._holds(part) for part in typed], axis=0).tolist()))

    def _holds(self, part: str) -> Flags:
        return np.logical_or.reduceat(np.array([part in word for word in self.words]).take(self.held), self.starts)


_last_table: dict[str, WordTable] = {}  # by the state of the corpus


def ids_containing(project: Project, among: Sequence[Summary], typed: Sequence[str]) -> set[str]:
    """At least those of these documents that hold each of the case-folded strings, taken literally."""
    with project.reading() as db:
        if table := _last_table.get(documents.listing_state(db)):
            return table.ids_containing(typed)
        return {id_ for id_, text in documents.searchable(db, among) if all(part in text for part in typed)}


def make_word_table(project: Project, progress: Progress) -> None:
    """Makes searches of a large corpus quick, for as long as it stays as it is."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    ids: list[str] = []
    starts, held = [], array("i")
    with project.reading() as db:
        state, listed = documents.listing_state(db), documents.summaries(db)
        if state in _last_table or sum(summary.characters for summary in listed) < TABLED_FROM:
            return
        for id_, text in documents.searchable(db, listed):
            progress("Preparing the search", len(ids), len(listed))
            ids.append(id_)
            starts.append(len(held))
            held.extend(map(numbers.__getitem__, set(text.split())))
    _last_table.clear()
    _last_table[state] = WordTable(ids, list(numbers), np.frombuffer(held, np.intc), np.array(starts))
