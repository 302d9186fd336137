"""Pointing out introductions, notes and indexes that are probably not the author's, until a reader has decided."""

from collections.abc import Collection
from typing import NamedTuple

from engines.citations.apparatus import Apparatus, apparatus_of
from engines.text.document import one_line
from engines.text.sections import Attribution
from workbench.operations.library.sections import attributions
from workbench.project import decisions, documents
from workbench.project.file import Project
from workbench.project.kinds import OWN_WORDS, SECTION

TOPICS = (OWN_WORDS, *documents.CORPUS)
SHORTEST_BOOK = 10_000  # characters


class Offers(NamedTuple):
    undecided: list[Apparatus]  # the longest first
    holders: list[str]  # the documents that have any, decided or not
    last_book: str


def offers(project: Project, holders: Collection[str] = (), last_book: str = "") -> Offers:
    """Given an earlier result's `holders` and `last_book`, it reads only those holders and the newer books."""
    with project.reading() as db:
        books = [summary.id for summary in documents.summaries(db) if summary.characters >= SHORTEST_BOOK]
        seen = set(books[: books.index(last_book) + 1] if last_book in books else ()).difference(holders)
        loaded = (document for id_ in books if id_ not in seen for document in documents.load(db, [id_]))
        found = [apparatus for document in loaded for apparatus in apparatus_of(document)]
        decided = {(id_, section) for id_, sections in attributions(db).items() for section in sections}
        decided |= {(decision.subject, decision.item) for decision in decisions.standing(db, OWN_WORDS)}
    undecided = [one for one in found if (one.document, one.sections[0]) not in decided]
    holders = list(dict.fromkeys(one.document for one in found))
    return Offers(sorted(undecided, key=lambda one: -one.words), holders, "".join(books[-1:]))


def decide(project: Project, apparatus: Apparatus, attribution: Attribution) -> None:
    """An attribution that neither excludes nor credits says that these are the author's own words."""
    attribution = Attribution(attribution.excluded, one_line(attribution.author))
    with project.writing() as db:
        if attribution == Attribution():
            decisions.record(db, OWN_WORDS, apparatus.document, apparatus.sections[0], True)
        else:
            for section in apparatus.sections:
                decisions.record(db, SECTION, apparatus.document, section, attribution)
