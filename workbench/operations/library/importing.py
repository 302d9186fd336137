"""Bringing files and folders into a project."""

import os
import re
import time
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from engines.errors import LecternError
from engines.readers.folders import LOOKING, gather, gathering
from engines.readers.formats import BATCH_CHARACTERS, COST_OF_A_DOCUMENT, Contents, read_documents, read_in_batches
from engines.readers.isolation import Failure, Step, failure_of, isolated
from engines.readers.name_fields import NameFields, fields_in, split_names
from engines.readers.neighbours import with_languages_settled
from engines.readers.preview import Preview, is_table, preview_table
from engines.readers.records import BODY_FIELDS, field_name, named
from engines.readers.source import STAGE, LeftOut, Options, Source
from engines.text.document import Document, batches
from engines.text.languages import language_code
from workbench.operations.library import unplaced
from workbench.operations.work import Work
from workbench.project import actions, decisions, documents, texts
from workbench.project.file import Project
from workbench.project.kinds import REMOVAL

# Small files share a transaction, but none waits longer than this to be stored.
SECONDS_UNSTORED = 1.0
MOST_READERS = 4
FILES_FOR_A_READER = 8
SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t"}

Gathered = tuple[list[Source], list[LeftOut]]


@dataclass
class ImportReport:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    left_out: list[LeftOut] = field(default_factory=list)
    conflicts: int = 0  # of those left out, how many an update would have taken
    described_anew: int = 0  # of those unchanged, how many came with other metadata or formatting
    unplaced: int = 0  # decisions on passages that the new texts no longer have
    removed: int = 0  # as their file now gives other documents
    guessed: dict[str, str] = field(default_factory=dict)  # from a file's name to the encoding that was guessed
    odd_names: list[str] = field(default_factory=list)  # with more or fewer parts than the others, so without fields

    @property
    def summary(self) -> str:
        parts = [f"Added {self.added:,} document{'' if self.added == 1 else 's'}"]
        counts = {
            "updated": self.updated,
            "replaced": self.removed,
            "already there": self.unchanged,
            "left out": len(self.left_out),
        }
        summary = ", ".join(parts + [f"{count:,} {what}" for what, count in counts.items() if count]) + "."
        if self.unplaced:
            summary += f" Decisions whose passage is gone from the new text: {self.unplaced:,}. They wait to be placed."
        hint = f" {self.described_anew:,} came with other metadata or formatting, which only an update takes."
        return summary + hint if self.described_anew else summary


def import_paths(
    path: Path,
    paths: Sequence[Path],
    options: Options,
    work: Work,
    update: bool = False,
    isolate: bool = False,
    name_fields: NameFields | None = None,
) -> ImportReport:
    """Import into the project at `path`, which is created once there is something to put in it.

    A bad file costs only itself; with `isolate`, also one that makes its reader crash or hang.
    If cancelled, whole documents remain, and importing again adds the rest.
    """
    options = checked_options(options)
    target = Project.open(path) if path.exists() else path  # refuses what is no project before any file is read
    sources, left_out = gather(paths, options, work.progress)
    if name_fields is None:
        return import_sources(target, (sources, left_out), work, update, isolate)
    report = import_sources(target, (with_name_fields(sources, name_fields), left_out), work, update, isolate)
    if name_fields.parts:
        split = split_names(telling_names(sources), name_fields.separator)
        report.odd_names = [source.name for source, parts in zip(sources, split.parts, strict=True) if not parts]
    return report


def telling_names(sources: Sequence[Source]) -> list[str]:
    """Each file's name with its subfolders. If several folders were chosen, their own names count too."""
    chosen = [source.path.parents[source.name.count("/")] for source in sources]
    if len(set(chosen)) < 2:
        return [source.name for source in sources]
    return [f"{folder.name or '-'}/{source.name}" for folder, source in zip(chosen, sources, strict=True)]


def with_name_fields(sources: Sequence[Source], meaning: NameFields) -> list[Source]:
    """What `metadata.csv` says of a file goes before what its name does."""
    found = fields_in(split_names(telling_names(sources), meaning.separator), meaning)
    return [
        replace(source, description={**fields, **named(source.description)})
        for source, fields in zip(sources, found, strict=True)
    ]


def find_sources(paths: Sequence[Path], work: Work) -> Gathered:
    """Finds the files in another process, since the window's own process reads none."""
    found: Gathered = only_result(gathering, (paths, Options()), LOOKING, work)
    return found


def preview(source: Source, work: Work) -> Preview:
    shown: Preview = only_result(preview_table, source, "Reading the table", work)
    return shown


def tables_among(sources: Sequence[Source]) -> list[Source]:
    return list(filter(is_table, sources))


def tables_like(columns: Sequence[str], tables: Sequence[Source], options: Options, work: Work) -> list[Source]:
    """The tables that have these columns when read with these options. Each is returned with those options."""
    trials = [replace(table, options=replace(options, columns={})) for table in tables]
    return [
        replace(tables[place], options=options)
        for place, found in isolated(preview_table, trials, lambda: work.progress("Reading the tables", 0, 0))
        if isinstance(found, Preview) and set(found.columns) == set(columns)
    ]


def import_sources(
    target: Project | Path, gathered: Gathered, work: Work, update: bool, isolate: bool = True
) -> ImportReport:
    """Only a path is created. An open project whose file has gone is an error."""
    if isinstance(target, Path) and target.exists():
        target = Project.open(target)
    sources, left_out = gathered
    if isinstance(target, Project):
        sources = _with_chosen_encodings(target, sources)
    store = _Store(target, ImportReport(left_out=list(left_out)), update)
    done = 0.0

    def waiting() -> None:
        work.progress(STAGE, done, len(sources))
        store.flush(only_if_due=True)

    readers = max(1, min(MOST_READERS, os.cpu_count() or 1, len(sources) // FILES_FOR_A_READER))
    results = isolated(read_in_batches, sources, waiting, readers) if isolate else _through_work(sources, work)
    try:
        with closing(results):
            for place, result in with_languages_settled(results):
                if isinstance(result, Failure):
                    store.report.left_out.append(LeftOut(str(sources[place].path), result.reason))
                else:
                    store.add(result)
                done = place + (1 if isinstance(result, Failure) else result.share)
                waiting()
    finally:
        store.flush()  # what was read before a cancel is kept
    store.count_unplaced()
    return store.report


def _with_chosen_encodings(project: Project, sources: list[Source]) -> list[Source]:
    """Importing a folder again must not bring back a guess that the user has corrected."""
    with project.reading() as db:
        chosen = {its.file["path"]: its.encoding for its in texts.decodings(db).values() if not its.is_guess}
    return (
        [replace(source, chosen_encoding=chosen.get(str(source.path), "")) for source in sources] if chosen else sources
    )


def wait_for_writers(project: Project) -> None:
    """Returns once a batch that a cancelled import was writing is on disk."""
    with project.writing():
        pass


def only_result(step: Step[Any, Any], item: object, stage: str, work: Work) -> Any:
    ((_, result),) = isolated(step, [item], lambda: work.progress(stage, 0, 0))
    if isinstance(result, Failure):
        raise LecternError(result.reason)
    return result


def _through_work(sources: Sequence[Source], work: Work) -> Generator[tuple[int, Contents | Failure], None, None]:
    for place, source in enumerate(sources):
        try:
            yield place, work.run(read_documents, source, long=True)
        except Exception as error:
            yield place, failure_of(error)


class _Store:
    """Writes whole documents, in transactions so short that a decision never waits long for an import."""

    def __init__(self, target: Project | Path, report: ImportReport, update: bool) -> None:
        self.report = report
        self._target, self._update = target, update
        self._action: int | None = None
        self._replaced: set[str] = set()
        self._seen: set[str] = set()
        self._unstored: list[tuple[Document, bool]] = []  # with whether its language is a guess
        self._size, self._since = 0, 0.0

    def add(self, contents: Contents) -> None:
        self.report.left_out += contents.left_out
        contents = self._in_place_of_former(contents)
        if contents.documents and (decoding := contents.documents[0].decoding) and decoding.is_guess:
            self.report.guessed[decoding.file["name"]] = decoding.encoding
        self._since = self._since if self._unstored else time.monotonic()
        self._unstored += [(document, document.id in contents.detected) for document in contents.documents]
        self._size += sum(map(_cost, contents.documents))

    def _in_place_of_former(self, contents: Contents) -> Contents:
        """What one reading of a file made one document of, another may make many of, or name otherwise."""
        project = self._target
        if not contents.replaces or isinstance(project, Path):
            return contents
        waiting = {document.id for document, _ in self._unstored}
        with project.reading() as db:
            former = sorted(id_ for id_ in contents.replaces - self._seen - waiting if documents.exists(db, id_))
        if not former:
            return contents
        if len(former) == len(contents.documents) == 1 and contents.share == 1:
            detected = set(former) if contents.detected else set()
            return contents._replace(documents=[replace(contents.documents[0], id=former[0])], detected=detected)
        if self._update:
            with project.writing() as db:
                self._action = actions.resume(db, self._action)
                for id_ in former:
                    decisions.record(db, REMOVAL, id_, "", True)
            self.report.removed += len(former)
            return contents
        if contents.share == 1:
            reason = f"An earlier import read it otherwise, as “{former[0]}”. Import it as an update."
            self.report.left_out.append(LeftOut(re.sub(r", record \d+$", "", contents.documents[0].source), reason))
            self.report.conflicts += 1
        return contents._replace(documents=[])

    def flush(self, only_if_due: bool = False) -> None:
        if only_if_due and self._size < BATCH_CHARACTERS and time.monotonic() - self._since < SECONDS_UNSTORED:
            return
        unstored, self._unstored, self._size = self._unstored, [], 0
        for batch in batches([_cost(document) for document, _ in unstored], BATCH_CHARACTERS):
            if isinstance(self._target, Path):
                self._target = Project.open(self._target) if self._target.exists() else Project.create(self._target)
            with self._target.writing() as db:
                self._action = actions.resume(db, self._action)  # all updates of one import are undone together
                ids = [document.id for document, _ in unstored[batch]]
                known = {document.id: document for document in documents.load(db, ids, edited=False)}
                for document, is_detected in unstored[batch]:
                    self._store(db, document, known.get(document.id), is_detected)
                    known.setdefault(document.id, document)
                    self._seen.add(document.id)

    def count_unplaced(self) -> None:
        if isinstance(self._target, Project) and self._replaced:
            lost = [passage for passage in unplaced.listed(self._target) if passage.document in self._replaced]
            self.report.unplaced = sum(len(passage.decisions) for passage in lost)

    def _store(self, db: Database, document: Document, stored: Document | None, is_detected: bool) -> None:
        report, repeats = self.report, document.id in self._seen
        if stored and stored.text != document.text:
            self._replaced.add(document.id)
        if stored is None or documents.bring_back(db, document.id):
            documents.store(db, document)
            report.added += 1
            return
        if document.decoding and document.decoding != stored.decoding and document.text == stored.text and not repeats:
            texts.note_decoding(db, document.id, document.decoding)
        stored = _without_misreadings(stored, document)
        # An update overwrites the fields that it gives, and keeps those that it does not mention.
        updated = replace(
            document,
            language=stored.language if is_detected else document.language,
            metadata={**stored.metadata, **document.metadata},
            keywords=document.keywords or stored.keywords,
        )
        differs = not repeats and replace(stored, source=document.source, decoding=document.decoding) != updated
        if self._update and differs:
            documents.store(db, updated)
            report.updated += 1
        elif stored.body == document.body:
            report.unchanged += 1
            report.described_anew += differs
        else:
            remedy = "Give it another id." if repeats else "Give it another id, or import it as an update."
            reason = f"Its id “{document.id}” belongs to a different text, from {stored.source}. {remedy}"
            if stored.source == document.source and not repeats:
                reason = "It has changed, or Lectern now reads it otherwise. Import it as an update."
            report.left_out.append(LeftOut(document.source, reason))
            report.conflicts += differs


def _without_misreadings(stored: Document, new: Document) -> Document:
    """What a wrong encoding made of the language and of the fields' names is not worth keeping."""
    if (
        not (stored.decoding and new.decoding)
        or stored.decoding.encoding == new.decoding.encoding
        or stored.text == new.text
    ):
        return stored
    was_named = stored.decoding.file["options"].get("language") or stored.decoding.file["description"].get("language")
    metadata = {name: value for name, value in stored.metadata.items() if name.isascii()}
    return replace(stored, language=stored.language if was_named else new.language, metadata=metadata)


def _cost(document: Document) -> int:
    return len(document.text) + COST_OF_A_DOCUMENT


def checked_options(options: Options) -> Options:
    if options.encoding:
        try:
            "".encode(options.encoding)
        except (LookupError, UnicodeError) as error:
            raise LecternError(
                f"“{options.encoding}” is not an encoding. Use a name such as utf-8 or cp1252."
            ) from error
    if fixed := {field_name(name) for name in options.fields} & {"id", *BODY_FIELDS}:
        raise LecternError(f"The field “{min(fixed)}” can't be set for a whole import. Choose another name.")
    separator = SEPARATOR_NAMES.get(options.separator.lower(), options.separator) if options.separator else None
    if separator and (len(separator) > 1 or separator in '"\r\n'):
        raise LecternError(f"“{separator}” can't separate columns. Give one character, such as ; or the word tab.")
    return replace(
        options,
        language=language_code(options.language) if options.language else None,
        columns={field_name(column): field_name(name) for column, name in options.columns.items()},
        separator=separator,
    )
