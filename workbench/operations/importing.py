"""Bringing files and folders into a project."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from sqlite_utils import Database

from engines.errors import LecternError
from engines.readers.folders import gather
from engines.readers.formats import STAGE, LeftOut, read_documents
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
    described_anew: int = 0  # of those unchanged, how many came with other metadata

    @property
    def summary(self) -> str:
        parts = [f"Added {self.added:,} document{'' if self.added == 1 else 's'}"]
        counts = {"updated": self.updated, "already there": self.unchanged, "left out": len(self.left_out)}
        summary = ", ".join(parts + [f"{count:,} {what}" for what, count in counts.items() if count]) + "."
        hint = f" {self.described_anew:,} came with other metadata, which only an update (--update) takes."
        return summary + hint * bool(self.described_anew)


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
        work.progress(STAGE, done, len(sources))
        try:
            read, bad_records, detected = work.run(read_documents, source, long=True)
        except Exception as error:  # even a bug in a reader costs only its file
            cause = f"Lectern failed on it: {(str(error).strip() or repr(error)).splitlines()[-1]}"
            report.left_out.append(LeftOut(str(source.path), str(error) if isinstance(error, LecternError) else cause))
            continue
        report.left_out += bad_records
        for batch in batches([len(document.text) + COST_OF_A_DOCUMENT for document in read], BATCH_CHARACTERS):
            project = project or Project.create(path)
            with project.writing() as db:
                work.progress(STAGE, done + batch.start / len(read), len(sources))
                for document in read[batch]:
                    _store(db, document, report, update, document.id in seen, document.id in detected)
                    seen.add(document.id)
    return report


def wait_for_writers(project: Project) -> None:
    """Returns once a batch that a cancelled import was writing is on disk."""
    with project.writing():
        pass


def _store(db: Database, document: Document, report: ImportReport, update: bool, repeats: bool, detected: bool) -> None:
    """`repeats` says that this import has had the id already, and `detected` that the language is a guess."""
    stored = next(iter(documents.load(db, [document.id])), None)
    if stored is None:
        documents.store(db, document)
        report.added += 1
        return
    # An update lays what is given over what is known, and erases nothing that it is silent about.
    updated = replace(
        document,
        language=stored.language if detected else document.language,
        metadata={**stored.metadata, **document.metadata},
        keywords=document.keywords or stored.keywords,
    )
    differs = not repeats and replace(stored, source=document.source) != updated
    if update and differs:
        documents.store(db, updated)
        report.updated += 1
    elif stored.body == document.body:
        report.unchanged += 1
        report.described_anew += differs
    else:
        remedy = "Give it another id." if repeats else "Give it another id, or import it as an update (--update)."
        reason = f"Its id “{document.id}” belongs to a different text, from {stored.source}. {remedy}"
        report.left_out.append(LeftOut(document.source, reason))
        report.conflicts += differs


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
