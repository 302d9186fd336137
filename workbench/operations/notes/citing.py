"""Citing any words of a project, in the style that it uses, and the references behind the citations."""

from collections.abc import Collection, Mapping, Sequence
from difflib import SequenceMatcher
from pathlib import Path

from sqlite_utils import Database

from engines.citations import exchange, styles
from engines.citations.quotation import Cited
from engines.citations.references import Reference, fields_of
from engines.citations.sources import Source
from engines.citations.styles import DEFAULT_STYLE, STYLES, Styled
from engines.errors import LecternError
from engines.text.sections import attributed
from workbench.operations.exporting import saving
from workbench.operations.library.corpus import list_documents, no_such_document
from workbench.operations.library.editing import edit_each
from workbench.operations.library.sections import attributions
from workbench.project import documents, settings
from workbench.project.file import Project
from workbench.project.memo import memo

STYLE_SETTING = "citation_style"
# How alike a reference's title and a text's must be for the one to be taken for the other.
SAME_TITLE = 0.85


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
        style = settings.load(db).get(STYLE_SETTING)
    return style if isinstance(style, str) and style in STYLES else DEFAULT_STYLE


def set_style(project: Project, style: str) -> None:
    with project.writing_settings() as db:
        settings.store(db, {STYLE_SETTING: style})


def with_citation(cited: Cited, style: str) -> Styled:
    """The words in quotation marks, and their citation."""
    citation = styles.cite(style, cited.work, cited.place)
    if STYLES[style].uses_notes:
        return Styled.joined([Styled("“"), cited.words, Styled("”\n"), citation])
    # The stop follows the brackets.
    words = cited.words._replace(text=cited.words.text.removesuffix("."))
    return Styled.joined([Styled("“"), words, Styled("” "), citation, Styled(".")])


def set_reference(project: Project, document_id: str, fields: Mapping[str, str]) -> None:
    """Only what differs from the reference as it is now cited is stored."""
    edit_each(project, {document_id: _changes(source_of(project, document_id).work, fields)})


def _changes(work: Reference, fields: Mapping[str, str]) -> dict[str, str]:
    now = fields_of(work)
    changed = {name: value for name, value in fields.items() if value.strip() != now.get(name)}
    # The title may be all that names the translator.
    if "title" in changed and now["translator"]:
        changed.setdefault("translator", now["translator"])
    return changed


def references_in(path: Path) -> list[Reference]:
    try:
        return exchange.read_references(path.read_bytes().decode("utf-16" if _is_utf16(path) else "utf-8"))
    except UnicodeError as error:
        raise LecternError(f"{path.name} is not in UTF-8. Export it again with that encoding.") from error
    except OSError as error:
        raise LecternError(f"Can't read {path}: {error.strerror}.") from error


def _is_utf16(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(2) in (b"\xff\xfe", b"\xfe\xff")


def likeness(one: Reference, other: Reference) -> float:
    """Of their titles, from 0 to 1. It is 0 for works by different authors."""
    families = [{name.family.casefold() for name in work.authors} for work in (one, other)]
    if all(families) and families[0].isdisjoint(families[1]):
        return 0.0
    return SequenceMatcher(None, one.short_title.casefold(), other.short_title.casefold()).ratio()


def merged_fields(own: Reference, taken: Reference) -> dict[str, str]:
    """The taken reference's fields. If it has only its edition's year, the work keeps its earlier one."""
    fields = fields_of(taken)
    if own.year and taken.year and not taken.edition_year and own.year < taken.year:
        fields |= {"year": str(own.year), "edition_year": str(taken.year)}
    return {name: value for name, value in fields.items() if value}


def take_references(project: Project, references: Sequence[Reference]) -> list[str]:
    """Gives each text the reference that has its author and title. Returns the ids of those that got one."""
    taken = {}
    for id_, work in works_of(project, [summary.id for summary in list_documents(project)]).items():
        best = max(references, key=lambda reference: likeness(work, reference))
        if likeness(work, best) >= SAME_TITLE:
            taken[id_] = _changes(work, merged_fields(work, best))
    edit_each(project, taken)
    return list(taken)


def works_of(project: Project, ids: Sequence[str]) -> dict[str, Reference]:
    with project.reading() as db:
        return {id_: source.work for id_, source in sources_in(db, ids).items()}


def export_references(path: Path, references: Sequence[Reference]) -> None:
    if not (writer := exchange.WRITERS.get(path.suffix.lower())):
        raise LecternError(f"Can't tell which format {path.name} should have. End its name in .bib, .ris or .json.")
    with saving(path) as partial:
        partial.write_text(writer(references), encoding="utf-8")
