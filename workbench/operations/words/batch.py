"""The tables of Words without the window."""

import re
from itertools import islice

from engines.errors import LecternError
from engines.words.collocations import SCORE_NAMES, Cooccurrence
from engines.words.concordance import FURTHEST, Arrangement
from engines.words.frequencies import Counting
from engines.words.grammar import RELATIONS
from engines.words.results import WordTable
from workbench.operations import batch
from workbench.operations.batch import Table
from workbench.operations.library.corpus import Where, some_analysable_among
from workbench.operations.words import lists, searching
from workbench.operations.words.asking import Texts
from workbench.operations.words.searching import LINE_COLUMNS, RATE_COLUMNS, Search
from workbench.operations.work import Work
from workbench.project.file import Project

POSITION = re.compile(r"([lr])(\d+)|match", re.IGNORECASE)


def search_for(query: str, sort: str | None, sample: int | None, seed: int, old_spellings: bool) -> Search:
    """`sort` is a position, such as L1, R2 or match, or else a field."""
    position = None
    if named := POSITION.fullmatch(sort or ""):
        position = int(named[2] or 0) * (-1 if named[1] in ("l", "L") else 1)
        if abs(position) > FURTHEST:
            raise LecternError(f"Lines can be sorted by the positions from L{FURTHEST} to R{FURTHEST}.")
    arrangement = Arrangement(position, sample=sample or 0, seed=seed)
    return Search(query, arrangement, "" if named else sort or "", old_spellings)


def find(project: Project, where: Where, wanted: Search, work: Work, by: str | None = None) -> Table:
    """The lines, or with `by` the rate for each value of that field."""
    texts = _texts(project, where)
    found = batch.with_models(lambda: searching.search(texts, wanted, work), work)
    if by is not None:
        return Table(RATE_COLUMNS, searching.rate_rows(found.rates(by)))
    return Table(LINE_COLUMNS, found.rows(Work()))


def word_list(project: Project, where: Where, counting: Counting, work: Work, top: int | None = None) -> Table:
    return _table(lists.word_list(_texts(project, where), counting, work), top)


def collocates(
    project: Project,
    where: Where,
    query: str,
    cooccurrence: Cooccurrence,
    counting: Counting,
    work: Work,
    score: str = SCORE_NAMES[0],
    top: int | None = None,
    old_spellings: bool = False,
) -> Table:
    batch.choice("score", score, dict.fromkeys(SCORE_NAMES))
    if cooccurrence.relation:
        batch.choice("relation", cooccurrence.relation, RELATIONS)
    texts = _texts(project, where)
    found = batch.with_models(lambda: lists.collocates(texts, query, cooccurrence, counting, work, old_spellings), work)
    if not found.totals["hits"]:
        batch.warn([f"“{query}” does not occur in these texts."])
    return _table(found.ranked(score), top)


def key_words(
    project: Project,
    where: Where,
    against: Where,
    general: bool,
    counting: Counting,
    work: Work,
    top: int | None = None,
) -> Table:
    """Without `against`, the reference is all other texts, or general usage if there are none."""
    if general and against:
        raise LecternError("Compare either with other texts or with general usage, not with both.")
    texts = _texts(project, where)
    reference = None if general or not (where or against) else _texts(project, against)
    if against and reference and (shared := len(set(texts.places) & set(reference.places))):
        batch.warn([f"Documents that are on both sides count only on the first: {shared:,}."])
    return _table(lists.key_words(texts, reference, counting, work), top)


def _texts(project: Project, where: Where) -> Texts:
    selected, warnings = some_analysable_among(project, where)
    batch.warn(warnings)
    return Texts.of(project, selected)


def _table(table: WordTable, top: int | None) -> Table:
    return Table(("word", *table.columns), islice(table.rows(), top))
