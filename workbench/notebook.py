"""Lectern's only stable Python interface: see docs/guide/notebooks.md.

Each method calls the same operation as the command that it names, and so has its columns, defaults and warnings.
All work is done in the calling process, since a new process would run the user's script again from its top.
"""

import math
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas

from engines.concepts.concept import Concept
from engines.concepts.methods import DEFAULT_METHOD
from engines.errors import LecternError
from engines.keywords.methods import LEARNED_METHOD
from engines.keywords.verdicts import Verdict
from engines.readers.source import Options
from engines.text.document import one_line
from engines.text.languages import language_code
from engines.words.collocations import USUAL_SPAN, Cooccurrence
from engines.words.frequencies import Counting
from workbench.operations import batch, history, merging
from workbench.operations.concepts import batch as concept_batch
from workbench.operations.concepts import judging
from workbench.operations.concepts.finding import ConceptSettings
from workbench.operations.contours import batch as contour_batch
from workbench.operations.contours.results import result_rows
from workbench.operations.contours.testing import GROUP_TESTS, Design
from workbench.operations.exporting import Row
from workbench.operations.keywords import article_tags, tagset, verdicts
from workbench.operations.keywords import batch as keyword_batch
from workbench.operations.keywords.suggesting import SUGGESTION_COUNT
from workbench.operations.library import batch as library_batch
from workbench.operations.library.importing import import_paths
from workbench.operations.notes import batch as notes_batch
from workbench.operations.projects import lost_work_warning
from workbench.operations.structure import batch as structure_batch
from workbench.operations.words import batch as words_batch
from workbench.project.file import Project

__all__ = ["LecternError", "Tables", "create_project", "open_project"]

AnyPath = str | os.PathLike[str]
Where = Mapping[str, object] | None


def open_project(path: AnyPath) -> "Tables":
    """Raises LecternError if there is no project at the path."""
    project = Project.open(_path(path))
    batch.warn([lost_work_warning(project.path)])
    return Tables(project.path)


def create_project(path: AnyPath) -> "Tables":
    """An empty project. Raises LecternError if there is a file at the path already."""
    return Tables(Project.create(_path(path)).path)


@dataclass(frozen=True)
class Tables:
    """A project. `where` selects documents: `{"author": "Mill"}`, or `{"year": [1859, 1861]}` for either value."""

    path: Path

    def documents(self, *, where: Where = None) -> pandas.DataFrame:
        """`lectern documents`: a row for each document."""
        return _frame(*library_batch.documents(self._project, _conditions(where)))

    def keywords(
        self, *, method: str | None = None, k: int | None = None, in_text: bool = False, where: Where = None
    ) -> pandas.DataFrame:
        """`lectern keywords suggest`: a row for each document, with its keywords and their chances, best first."""
        count = _whole_number("-k", k) or SUGGESTION_COUNT
        with batch.working() as work:
            return _frame(
                *keyword_batch.suggestions(
                    self._project, _conditions(where), work, method, count, is_in_text_only=in_text
                )
            )

    def keyword_decisions(self, *, all: bool = False, where: Where = None) -> pandas.DataFrame:
        """`lectern keywords export`: a row for each document that has a decision or, with `all`, for every one."""
        rows = article_tags.export_rows(self._project, _conditions(where), is_every_document=all)
        return _frame(article_tags.EXPORT_COLUMNS, rows)

    def concepts(
        self, *queries: str, method: str | None = None, all: bool = False, where: Where = None
    ) -> pandas.DataFrame:
        """`lectern concepts find`: for each query, the passages where it is present or, with `all`, every passage."""
        if not queries:
            raise LecternError("Missing argument 'QUERY...'.")
        settings = ConceptSettings(DEFAULT_METHOD if method is None else method)
        with batch.working() as work:
            answers, within = concept_batch.find(self._project, queries, settings, _conditions(where), work)
        return _frame(*concept_batch.passages(answers, within, bool(all)))

    def notes(self, *, search: str = "", style: str | None = None, where: Where = None) -> pandas.DataFrame:
        """`lectern notes list`: a row for each quotation and note, with its citation."""
        return _frame(*notes_batch.listed(self._project, _conditions(where), search, style))

    def counts(self, *, where: Where = None) -> pandas.DataFrame:
        """`lectern contours counts`: a row for each sentence."""
        with batch.working() as work:
            return _frame(*contour_batch.counts(self._project, _conditions(where), work))

    def contours(
        self, *, window: int | None = None, scaled: int | None = None, where: Where = None
    ) -> pandas.DataFrame:
        """`lectern contours measure`: a row for each window, and a column for each measure."""
        window, scaled = _whole_number("--window", window), _whole_number("--scaled", scaled)
        windowing = contour_batch.windowing_of(window, scaled, overlap=False)
        with batch.working() as work:
            return _frame(*contour_batch.measures(self._project, _conditions(where), windowing, work))

    def concordance(
        self,
        query: str,
        *,
        sort: str | None = None,
        sample: int | None = None,
        by: str | None = None,
        old_spellings: bool = False,
        seed: int = 0,
        where: Where = None,
    ) -> pandas.DataFrame:
        """`lectern words find`: a row for each hit or, with `by`, for each value of that field."""
        wanted = words_batch.search_for(query, sort, _whole_number("--sample", sample), seed, old_spellings)
        with batch.working() as work:
            return _frame(*words_batch.find(self._project, _conditions(where), wanted, work, by))

    def word_list(
        self,
        *,
        lemmas: bool = False,
        ngram: int = 1,
        stop_words: bool = True,
        min_frequency: int = 1,
        where: Where = None,
    ) -> pandas.DataFrame:
        """`lectern words list`: a row for each word, lemma or n-gram."""
        counting = Counting(_whole_number("--ngram", ngram) or 1, lemmas, stop_words, min_frequency)
        with batch.working() as work:
            return _frame(*words_batch.word_list(self._project, _conditions(where), counting, work))

    def collocates(
        self,
        query: str,
        *,
        span: int | tuple[int, int] = USUAL_SPAN,
        relation: str = "",
        lemmas: bool = False,
        stop_words: bool = True,
        min_frequency: int = 1,
        old_spellings: bool = False,
        where: Where = None,
    ) -> pandas.DataFrame:
        """`lectern words collocates`: a row for each collocate. `span` may be a pair, for the left and the right."""
        left, right = span if isinstance(span, Sequence) else (span, span)
        cooccurrence, counting = (
            Cooccurrence(left, right, relation, lemmas),
            Counting(1, lemmas, stop_words, min_frequency),
        )
        with batch.working() as work:
            table = words_batch.collocates(
                self._project, _conditions(where), query, cooccurrence, counting, work, old_spellings=old_spellings
            )
        return _frame(*table)

    def keyness(
        self,
        *,
        where: Where = None,
        against: Where = None,
        general: bool = False,
        lemmas: bool = False,
        stop_words: bool = True,
        min_frequency: int = 1,
    ) -> pandas.DataFrame:
        """`lectern words keyness`: a row for each word."""
        sides, counting = (_conditions(where), _conditions(against)), Counting(1, lemmas, stop_words, min_frequency)
        with batch.working() as work:
            return _frame(*words_batch.key_words(self._project, *sides, general, counting, work))

    def contour_texts(self, *, where: Where = None) -> pandas.DataFrame:
        """`lectern contours texts`: a row for each text, with every measure taken over all of it."""
        with batch.working() as work:
            return _frame(*contour_batch.texts(self._project, _conditions(where), work))

    def contour_tests(
        self,
        by: str,
        *,
        within: str | None = None,
        test: str = "welch",
        measures: Iterable[str] = (),
        where: Where = None,
    ) -> pandas.DataFrame:
        """`lectern contours test`: a row for each measure, and for each value of `within`."""
        design = Design(batch.choice("test", test, GROUP_TESTS), by, within, _texts(measures))
        with batch.working() as work:
            return _frame(*result_rows(contour_batch.tests(self._project, _conditions(where), design, work)))

    def correct_counts(
        self, document: str, sentence: int, counts: Mapping[str, int | None] | None = None, *, leave_out: bool = False
    ) -> None:
        """`lectern contours correct`. A count of None takes a correction back."""
        number = _whole_number("SENTENCE", sentence) or 1
        wanted = {unit: _whole_number("--count", count, least=0) for unit, count in (counts or {}).items()}
        with batch.working() as work:
            contour_batch.correct(self._project, str(document), number, wanted, bool(leave_out), work)

    def structure(self, *, where: Where = None) -> pandas.DataFrame:
        """`lectern structure survey`: a row for each element of a paper."""
        with batch.working() as work:
            return _frame(*structure_batch.survey(self._project, _conditions(where), work))

    def import_files(
        self,
        *paths: AnyPath,
        language: str | None = None,
        metadata: Mapping[str, object] | None = None,
        columns: Mapping[str, str] | None = None,
        update: bool = False,
    ) -> pandas.DataFrame:
        """`lectern import`: a row for each file or record that was left out. `columns` maps a field to its column."""
        fields = {name: str(value) for name, value in (metadata or {}).items()}
        options = Options(language, fields, columns={column: name for name, column in (columns or {}).items()})
        with batch.working() as work:
            report = import_paths(self._project.path, list(map(_path, paths)), options, work, update)
        library_batch.announce(report)
        return pandas.DataFrame(report.left_out, columns=["source", "reason"])

    def accept_keyword(self, document: str, keyword: str) -> None:
        """`lectern keywords accept`."""
        verdicts.decide(self._project, one_line(str(document)), keyword, Verdict.ACCEPTED)

    def reject_keyword(self, document: str, keyword: str) -> None:
        """`lectern keywords reject`."""
        verdicts.decide(self._project, one_line(str(document)), keyword, Verdict.REJECTED)

    def import_tags(self, path: AnyPath, *, language: str | None = None) -> None:
        """`lectern tagset import`."""
        project, file = self._project, _path(path)
        with batch.working() as work:
            entries = tagset.read_list(project, file, language_code(language) if language else None, work)
        tagset.store_list(project, file.name, entries)

    def rename_tag(self, tag: str, name: str) -> None:
        """`lectern tagset rename`. If the name is a tag already, the two merge."""
        tagset.rename(self._project, [tag], name)

    def block_tag(self, tag: str, *, off: bool = False) -> None:
        """`lectern tagset block`."""
        tagset.block(self._project, tag, not off)

    def save_concept(
        self,
        name: str,
        *,
        words: Iterable[str] = (),
        exclude: Iterable[str] = (),
        definition: str = "",
        examples: Iterable[str] = (),
    ) -> None:
        """`lectern concepts save`. The examples are passages' ids."""
        judging.save_concept(self._project, Concept(name, _texts(words), _texts(exclude), definition, _texts(examples)))

    def judge(self, query: str, passage: str, answer: str | int) -> None:
        """`lectern concepts judge`."""
        concept_batch.judge(self._project, query, passage, str(answer))

    def apply_keywords(self, chance: float, *, where: Where = None) -> pandas.DataFrame:
        """`lectern keywords apply`: a row for each document that got tags."""
        with batch.working() as work:
            return _frame(*keyword_batch.apply(self._project, _conditions(where), chance, work))

    def train_keywords(
        self, *, method: str = LEARNED_METHOD, preset: str | None = None, seed: int = 0, where: Where = None
    ) -> None:
        """`lectern keywords train`."""
        seed = _whole_number("--seed", seed, least=0, most=batch.LARGEST_SEED) or 0
        with batch.working() as work:
            keyword_batch.train(self._project, method, work, preset, seed, _conditions(where))

    def undo(self) -> str | None:
        """`lectern undo`: says what holds now, or returns None if there was nothing to undo."""
        reverted = history.undo(self._project)
        return str(reverted) if reverted else None

    def redo(self) -> str | None:
        """`lectern redo`: says what holds now, or returns None if there was nothing to redo."""
        reverted = history.redo(self._project)
        return str(reverted) if reverted else None

    def history(self) -> pandas.DataFrame:
        """`lectern history`: a row for each decision, newest first."""
        return _frame(history.COLUMNS, (step.as_row() for step in history.steps(self._project)))

    def merge(self, copy: AnyPath) -> pandas.DataFrame:
        """`lectern merge`: takes in a colleague's decisions, and gives a row for each disagreement."""
        project = self._project
        batch.say(merging.merge(project, _path(copy)).summary)
        return _frame(merging.COLUMNS, (pair.as_row() for pair in merging.disagreements(project)))

    @property
    def _project(self) -> Project:
        return Project.open(Path(self.path))


def _path(path: AnyPath) -> Path:
    return Path(path).expanduser().absolute()


def _whole_number(option: str, given: object, least: int = 1, most: float = math.inf) -> int | None:
    """Also takes a number that is written as text or as 3.0, as one from a table may be."""
    if given is None or given is False:
        return None
    found = re.fullmatch(r"\s*\+?([0-9]+)(\.0+)?\s*", str(given))
    if not found or not least <= int(found[1]) <= most:
        limit = "" if most == math.inf else f" to {most}"
        raise LecternError(f"Invalid value for '{option}': give a whole number from {least}{limit}, not {given!r}.")
    return int(found[1])


def _texts(given: object) -> tuple[str, ...]:
    """A single value stands for a list of one."""
    if isinstance(given, Iterable) and not isinstance(given, str):
        return tuple(map(str, given))
    return (str(given),)


def _conditions(where: Where) -> list[tuple[str, str]]:
    conditions = []
    for field, given in (where or {}).items():
        if not (values := _texts(given)):
            raise LecternError(f"“where” has no value for {field}. Give at least one.")
        conditions += [(str(field), value) for value in values]
    return conditions


def _frame(columns: Sequence[str], rows: Iterable[Row]) -> pandas.DataFrame:
    cells = [[_cell(row[column]) for column in columns] for row in rows]
    return pandas.DataFrame(cells, columns=list(columns))


def _cell(value: object) -> object:
    """None becomes NaN, so that a measure that is undefined throughout is still a column of numbers."""
    if value is None:
        return math.nan
    if isinstance(value, tuple):
        return list(value)
    return dict(value) if isinstance(value, Mapping) else value
