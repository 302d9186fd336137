"""Citing any words of a project, in the style that it uses."""

import re
from collections.abc import Collection, Mapping, Sequence

from sqlite_utils import Database

from engines.citations import styles
from engines.citations.quotation import Cited
from engines.citations.references import Reference, reference_of
from engines.citations.sources import Source
from engines.citations.styled_text import Styled
from engines.citations.styles import DEFAULT_STYLE, STYLES
from engines.text.document import Span
from engines.text.sections import attributed
from workbench.operations.library.corpus import list_documents, no_such_document
from workbench.operations.library.sections import attributions
from workbench.project import documents, settings
from workbench.project.file import Project
from workbench.project.memo import memo

STYLE_SETTING = "citation_style"


def sources_in(db: Database, ids: Collection[str]) -> dict[str, Source]:
    """Those of the documents that are in the corpus. Each is read once for each state of it."""
    known, decided = _known_sources(db), attributions(db)
    present = {summary.id for summary in documents.summaries(db)}.intersection(ids)
    for document in documents.load(db, sorted(present - known.keys())):
        known[document.id] = Source(document, attributed(document, decided.get(document.id, {})))
    return {id_: known[id_] for id_ in ids if id_ in present}


@memo(*documents.CORPUS)
def _known_sources(db: Database) -> dict[str, Source]:
    return {}


def source_of(project: Project, document_id: str) -> Source:
    with project.reading() as db:
        found = sources_in(db, [document_id])
    if not found:
        raise no_such_document(document_id)
    return found[document_id]


def style_of(project: Project) -> str:
    with project.reading() as db:
        return style_in(settings.load(db))


def style_in(stored: Mapping[str, object]) -> str:
    """Of a project's settings."""
    style = stored.get(STYLE_SETTING)
    return style if isinstance(style, str) and style in STYLES else DEFAULT_STYLE


def copied(project: Project, spans: Sequence[tuple[str, Span]], style: str) -> Styled:
    """The words at each document's span in quotation marks, with their citation."""
    parts = []
    for document_id, span in spans:
        cited = source_of(project, document_id).quote(span)
        parts += [Styled("\n\n"), with_citation(cited, style, _of_other_years(project, cited.work))]
    return Styled.joined(parts[1:])


def with_citation(cited: Cited, style: str, among: Sequence[Reference] = ()) -> Styled:
    citation = styles.cite(style, cited.work, cited.place, among)
    if STYLES[style].uses_notes:
        return Styled.joined([Styled("“"), cited.words, Styled("”\n"), citation])
    # The stop follows the brackets.
    words = cited.words._replace(text=re.sub(r"(?<!\.)[.,;:]$", "", cited.words.text))
    return Styled.joined([Styled("“"), words, Styled("” "), citation, Styled(".")])


def _of_other_years(project: Project, work: Reference) -> list[Reference]:
    """Works that may be by its author, so that MLA names the title. APA's letters would need a bibliography."""
    family = work.authors[0].family if work.authors else ""
    texts = (text for text in list_documents(project) if family and family in " ".join(text.values("author")))
    return [other for text in texts if (other := reference_of(text.title, text.metadata)).issued != work.issued]
