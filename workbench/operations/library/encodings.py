"""The files that were not in Unicode, and reading one again with another encoding."""

from dataclasses import replace
from typing import NamedTuple

from engines.errors import LecternError
from engines.readers.preview import telling_lines
from engines.readers.source import Source
from workbench.operations.library.corpus import no_such_document
from workbench.operations.library.importing import checked_options, import_sources, only_result
from workbench.operations.library.storing import ImportReport
from workbench.operations.work import Work
from workbench.project import documents, texts
from workbench.project.file import Project


class DecodedFile(NamedTuple):
    source: Source
    encoding: str
    is_guess: bool
    ids: list[str]  # of its documents


def decoded_files(project: Project) -> list[DecodedFile]:
    """In the order of import."""
    files: dict[str, DecodedFile] = {}
    with project.reading() as db:
        present = {summary.id for summary in documents.summaries(db)}
        for id_, (encoding, is_guess, file) in texts.decodings(db).items():
            if id_ in present:
                if file["path"] not in files:
                    files[file["path"]] = DecodedFile(Source.from_json(file), encoding, is_guess, [])
                files[file["path"]].ids.append(id_)
    return list(files.values())


def file_of(project: Project, document_id: str) -> DecodedFile:
    if found := next((f for f in decoded_files(project) if document_id in (*f.ids, f.source.name)), None):
        return found
    with project.reading() as db:
        if not documents.exists(db, document_id):
            raise no_such_document(document_id)
    raise LecternError(f"No encoding was guessed for “{document_id}”. To name one, import it with --encoding --update.")


def sample(file: DecodedFile, encoding: str, work: Work) -> str:
    """The first lines that are not plain ASCII, as this encoding reads them."""
    lines: str = only_result(telling_lines, _source(file, encoding), "Reading the file", work)
    return lines


def read_again(project: Project, file: DecodedFile, encoding: str, work: Work) -> ImportReport:
    """An update from the same file, with the options that it was imported with."""
    source = replace(_source(file, encoding), former_names=tuple(file.ids))
    report = import_sources(project, ([source], []), work, update=True)
    if report.left_out and not (report.added or report.updated or report.unchanged):
        raise LecternError(f"Can't read {source.name} again. {report.left_out[0].reason}")
    return report


def _source(file: DecodedFile, encoding: str) -> Source:
    source = file.source
    if not (source.member[0] if source.member else source.path).is_file():
        raise LecternError(f"{source.path} is no longer there. Put it back, or import it from where it is now.")
    return replace(source, options=checked_options(replace(source.options, encoding=encoding)))
