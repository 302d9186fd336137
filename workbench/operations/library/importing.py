"""Bringing files and folders into a project."""

import os
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from engines.errors import LecternError
from engines.readers.folders import LOOKING, gather, gathering
from engines.readers.formats import Contents, read_documents, read_in_batches
from engines.readers.isolation import Failure, Step, failure_of, isolated
from engines.readers.name_fields import NameFields, fields_in, split_names
from engines.readers.neighbours import with_languages_settled
from engines.readers.preview import Preview, is_table, preview_table
from engines.readers.records import BODY_FIELDS, named
from engines.readers.source import STAGE, LeftOut, Options, Source
from engines.text.document import field_name
from engines.text.languages import language_code
from workbench.operations.library.storing import DocumentWriter, ImportReport
from workbench.operations.work import Work
from workbench.project import texts
from workbench.project.file import Project

MOST_READERS = 4
FILES_FOR_A_READER = 8
SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t"}

Gathered = tuple[list[Source], list[LeftOut]]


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
    writer = DocumentWriter(target, ImportReport(left_out=list(left_out)), update)
    done = 0.0

    def report_progress() -> None:
        work.progress(STAGE, done, len(sources))
        writer.flush(only_if_due=True)

    readers = max(1, min(MOST_READERS, os.cpu_count() or 1, len(sources) // FILES_FOR_A_READER))
    results = isolated(read_in_batches, sources, report_progress, readers) if isolate else _through_work(sources, work)
    try:
        with closing(results):
            for place, result in with_languages_settled(results):
                if isinstance(result, Failure):
                    writer.report.left_out.append(LeftOut(str(sources[place].path), result.reason))
                else:
                    writer.add(result)
                done = place + (1 if isinstance(result, Failure) else result.share)
                report_progress()
    finally:
        writer.flush()  # what was read before a cancel is kept
    writer.count_unplaced()
    return writer.report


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
