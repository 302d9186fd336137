"""Counting and measuring without the window."""

from collections.abc import Mapping, Sequence

from engines.contours.languages import CHECKS
from engines.contours.measures import measure_names
from engines.contours.unit_names import SYNTACTIC_UNITS
from engines.contours.windows import Windowing
from engines.errors import LecternError
from engines.text.document import Document, Summary, one_line
from engines.text.languages import language_name
from engines.text.models import PIPELINES, locate
from engines.text.parsing import has_given_trees
from workbench.operations import batch
from workbench.operations.batch import Table
from workbench.operations.contours import corrections, measuring
from workbench.operations.contours.close_reading import count_text
from workbench.operations.contours.counting_rules import word_lists
from workbench.operations.contours.tables import LU_UNITS, remarks, sentence_rows, window_rows
from workbench.operations.contours.testing import Design, Tested, run_tests
from workbench.operations.contours.text_sets import left_out_warnings
from workbench.operations.contours.whole_texts import text_table
from workbench.operations.library.corpus import Where, analysable_among, load_documents, some_analysable_among
from workbench.operations.models import missing_pipelines
from workbench.operations.work import Work
from workbench.project.file import Project


def counts(project: Project, where: Where, work: Work, left_out: Sequence[str] = ()) -> Table:
    """A row for each sentence."""
    documents, warnings = selected_documents(project, where, work)
    counted = list(measuring.count_documents(project, documents, work, left_out))
    for sentences in counted:
        notes = {**sentences.lacking, **sentences.caveats}
        warnings += remarks({unit: note for unit, note in notes.items() if unit in LU_UNITS})
    batch.warn(warnings)
    rows = (row for d, found in zip(documents, counted, strict=True) for row in sentence_rows(d.id, found, LU_UNITS))
    return Table(("document", "sentence", *LU_UNITS), rows)


def measures(
    project: Project, where: Where, windowing: Windowing, work: Work, seed: int = 0, left_out: Sequence[str] = ()
) -> Table:
    """A row for each window."""
    documents, warnings = selected_documents(project, where, work)
    measured = list(measuring.measure_documents(project, documents, windowing, work, seed, left_out))
    pairs = list(zip(documents, measured, strict=True))
    short = [measuring.why_no_windows(document.id, text.sentences, windowing) for document, text in pairs]
    batch.warn([*warnings, *short, *(line for text in measured for line in remarks(text.unavailable, text.caveats))])
    rows = (row for document, text in pairs for row in window_rows(document.id, text))
    return Table(("document", "window", *measure_names(word_lists(project))), rows)


def texts(project: Project, where: Where, work: Work) -> Table:
    """A row for each text."""
    table = text_table(project, selected_texts(project, where, work), work)
    batch.warn([*left_out_warnings(table.left_out), *remarks(table.unavailable, table.caveats)])
    return table.rows()


def correct(
    project: Project, document_id: str, number: int, counts: Mapping[str, int | None], is_left_out: bool, work: Work
) -> None:
    """`number` counts from 1. A count of None gives the unit back to Lectern."""
    if bool(counts) == is_left_out:
        raise LecternError("Give either counts, or leave the sentence out.")
    (document,) = load_documents(project, [one_line(document_id)])
    fetch_grammars([document], work)
    text = count_text(project, document, work)
    if number > len(text.counts):
        raise LecternError(f"“{document.id}” has no sentence {number:,}: its last is {len(text.counts):,}.")
    (span,) = text.spans(range(number - 1, number))
    if is_left_out:
        corrections.leave_out(project, document, span, True)
        return
    units = dict.fromkeys(unit for unit in text.rules.units if unit != "S")
    wanted = {batch.choice("count", u if u in units else u.upper(), units): count for u, count in counts.items()}
    merged = {**text.sentence(span, work).corrected, **wanted}
    corrections.correct(project, document, span, {unit: n for unit, n in merged.items() if n is not None})


def languages() -> Table:
    rows = [
        {
            "language": code,
            "name": language_name(code),
            "pipeline": model.name,
            "megabytes": model.megabytes,
            "licence": model.licence,
            "installed": bool(locate(model)),
            "checked": code in CHECKS,
            **(CHECKS[code].correlations if code in CHECKS else dict.fromkeys(SYNTACTIC_UNITS)),
        }
        for code, model in PIPELINES.items()
    ]
    return Table(list(rows[0]), rows)


def windowing_of(window: int | None, scaled: int | None, overlap: bool) -> Windowing:
    if window and scaled:
        raise LecternError("Give either --window or --scaled, not both.")
    if overlap and not scaled:
        raise LecternError("--overlap goes with --scaled N. Sliding windows always overlap.")
    return Windowing(scaled or window or Windowing().size, bool(scaled), overlap)


def selected_documents(project: Project, where: Where, work: Work) -> tuple[list[Document], list[str]]:
    """The documents that match, and warnings about those left out. Fetches the grammar models that they need."""
    selected, warnings = analysable_among(project, where)
    documents = load_documents(project, [summary.id for summary in selected])
    fetch_grammars(documents, work)
    return documents, warnings


def selected_texts(project: Project, where: Where, work: Work) -> list[Summary]:
    """Like `selected_documents`, but it prints the warnings, and refuses an empty selection."""
    texts, warnings = some_analysable_among(project, where)
    batch.warn(warnings)
    fetch_grammars(load_documents(project, [text.id for text in texts]), work)
    return texts


def tests(project: Project, where: Where, design: Design, work: Work) -> Tested:
    tested = run_tests(project, selected_texts(project, where, work), design, work)
    batch.warn([*left_out_warnings(tested.left_out), *tested.cautions, *tested.remarks()])
    return tested


def fetch_grammars(documents: list[Document], work: Work) -> None:
    """Downloads missing grammar models. If that fails, another language than English is measured without one."""
    for pipeline in missing_pipelines(document.language for document in documents if not has_given_trees(document)):
        if pipeline == PIPELINES["en"]:
            batch.download(pipeline, work)
        else:
            batch.download_if_possible(pipeline, work)
