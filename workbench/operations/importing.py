"""Bringing files and folders into a project."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from sqlite_utils import Database

from engines.errors import LecternError
from engines.readers.folders import gather
from engines.readers.formats import LeftOut, read_documents
from engines.readers.records import BODY_FIELDS, field_name
from engines.readers.source import Options
from engines.text.document import Document, batches
from engines.text.languages import language_code
from workbench.operations.work import Work
from workbench.project import documents
from workbench.project.file import Project

# Transactions stay this short, so that a decision never waits long for an import.
BATCH_CHARACTERS = 300_000
COST_OF_A_DOCUMENT = 1_000


@dataclass
class ImportReport:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    left_out: list[LeftOut] = field(default_factory=list)
    conflicts: int = 0  # of those left out, how many an update would have taken

    @property
    def summary(self) -> str:
        parts = [f"Added {self.added:,} document{'' if self.added == 1 else 's'}"]
        counts = {"updated": self.updated, "already there": self.unchanged, "left out": len(self.left_out)}
        return ", ".join(parts + [f"{count:,} {what}" for what, count in counts.items() if count]) + "."


def import_paths(path: Path, paths: Sequence[Path], options: Options, work: Work, update: bool = False) -> ImportReport:
    """Import into the project at `path`, which is created once there is something to put in it.

    A bad file costs only itself. If cancelled, whole documents remain, and importing again adds the rest.
    """
    options = _checked(options)
    project = Project.open(path) if path.exists() else None
    sources, left_out = gather(paths, options, work.progress)
    report = ImportReport(left_out=left_out)
    seen: set[str] = set()
    for done, source in enumerate(sources):
        work.progress("Importing", done, len(sources))
        try:
            read, bad_records = work.run(read_documents, source, long=True)
        except LecternError as error:
            report.left_out.append(LeftOut(str(source.path), str(error)))
            continue
        report.left_out += bad_records
        for batch in batches([len(document.text) + COST_OF_A_DOCUMENT for document in read], BATCH_CHARACTERS):
            project = project or Project.create(path)
            with project.writing() as db:
                work.progress("Importing", done + batch.start / len(read), len(sources))
                for document in read[batch]:
                    _store(db, document, report, update, is_repeat=document.id in seen)
                    seen.add(document.id)
    return report


def wait_for_writers(project: Project) -> None:
    """Returns once a batch that a cancelled import was writing is on disk."""
    with project.writing():
        pass


def _store(db: Database, document: Document, report: ImportReport, update: bool, is_repeat: bool) -> None:
    stored = next(iter(documents.load(db, [document.id])), None)
    if stored is None:
        documents.store(db, document)
        report.added += 1
    elif update and not is_repeat and replace(stored, source=document.source) != document:
        documents.store(db, document)
        report.updated += 1
    elif stored.body == document.body:
        report.unchanged += 1
    else:
        remedy = "Give it another id." if is_repeat else "Give it another id, or import it as an update (--update)."
        reason = f"Its id “{document.id}” belongs to a different text, from {stored.source}. {remedy}"
        report.left_out.append(LeftOut(document.source, reason))
        report.conflicts += not is_repeat


def _checked(options: Options) -> Options:
    if options.encoding:
        try:
            "".encode(options.encoding)
        except LookupError as error:
            raise LecternError(
                f"“{options.encoding}” is not an encoding. Use a name such as utf-8 or cp1252."
            ) from error
    if fixed := {field_name(name) for name in options.fields} & {"id", *BODY_FIELDS}:
        raise LecternError(f"The field “{min(fixed)}” can't be set for a whole import. Choose another name.")
    return replace(options, language=options.language and language_code(options.language))
