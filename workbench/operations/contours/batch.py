"""Counting and measuring without the window."""

from collections.abc import Sequence

from engines.contours.measures import MEASURES
from engines.contours.units import SYNTAX_LANGUAGE
from engines.contours.windows import Windowing
from engines.errors import LecternError
from engines.text.document import Document
from engines.text.models import PIPELINES
from engines.text.parsing import has_given_trees
from workbench.operations import batch
from workbench.operations.batch import Table
from workbench.operations.contours import measuring
from workbench.operations.contours.tables import LU_UNITS, remarks, sentence_rows, window_rows
from workbench.operations.library.corpus import Where, analysable_among, load_documents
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
    return Table(("document", "window", *MEASURES), rows)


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


def fetch_grammars(documents: list[Document], work: Work) -> None:
    """Downloads missing grammar models. Only English requires one: elsewhere it adds just two measures."""
    for pipeline in missing_pipelines(document.language for document in documents if not has_given_trees(document)):
        if pipeline == PIPELINES[SYNTAX_LANGUAGE]:
            batch.download(pipeline, work)
        else:
            batch.download_if_possible(pipeline, work)
