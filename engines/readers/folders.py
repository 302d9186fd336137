"""From the paths that a user gave to the files that will be read, each with its row of `metadata.csv`."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from engines.errors import LecternError
from engines.progress import Progress, silent
from engines.readers.formats import LeftOut
from engines.readers.source import Options, Source
from engines.readers.tables import table_rows
from engines.text.document import one_line

METADATA_FILE = "metadata.csv"
SYSTEM_NAMES = frozenset({"thumbs.db", "desktop.ini", "__macosx", "icon\r"})
SYSTEM_PREFIXES = (".", "~$")


class Description(NamedTuple):
    table: Path
    file: str
    fields: dict[str, str]


Descriptions = dict[str, Description]


def gather(paths: Sequence[Path], options: Options, progress: Progress = silent) -> tuple[list[Source], list[LeftOut]]:
    left_out: list[LeftOut] = []
    names: dict[Path, str] = {}
    folders = []
    for path in (Path(os.path.normpath(path.absolute())) for path in paths):
        if path.is_dir():
            folders.append(path)
            files = list(_walk(path, left_out, progress))
            names |= {file: file.relative_to(path).as_posix() for file in files if file not in names}
            if not files:
                left_out.append(LeftOut(str(path), "The folder holds no files."))
        elif path.is_file():
            names.setdefault(path, path.name)
        else:
            left_out.append(LeftOut(str(path), "There is no such file or folder."))

    descriptions: Descriptions = {}
    for table in sorted({file.parent / METADATA_FILE for file in names} | set(filter(_is_metadata, names))):
        try:
            described = _describe(table) if table.is_file() else None
        except LecternError as error:
            described = {}
            left_out.append(LeftOut(str(table), str(error)))
        if described is not None:
            descriptions |= described
            if names.pop(table, None) and not names:
                left_out.append(LeftOut(str(table), "It only describes other files. Import its folder."))

    sources = [Source(file, one_line(name), options, _description(file, descriptions)) for file, name in names.items()]
    unclaimed = descriptions.keys() - {key for source in sources for key in _keys(source.path)}
    for key in sorted(unclaimed):
        table, name, _ = descriptions[key]
        if any(table.is_relative_to(folder) for folder in folders):
            left_out.append(LeftOut(str(table), f"It describes “{name}”, which is not there."))
    return sources, left_out


def _walk(folder: Path, left_out: list[LeftOut], progress: Progress) -> Iterator[Path]:
    progress("Looking for files", 0, 0)
    try:
        entries = sorted(folder.iterdir())
    except OSError as error:
        left_out.append(LeftOut(str(folder), f"The folder can't be read: {error.strerror}."))
        return
    for entry in entries:
        name = entry.name.lower()
        is_lecterns_own = entry.suffix.startswith(".lectern")
        if name.startswith(SYSTEM_PREFIXES) or name in SYSTEM_NAMES or is_lecterns_own:
            continue
        if entry.is_file():
            yield entry
        elif entry.is_dir() and not entry.is_symlink():
            yield from _walk(entry, left_out, progress)
        else:
            left_out.append(LeftOut(str(entry), "It is a link or a special file. Import what it stands for."))


def _is_metadata(file: Path) -> bool:
    return file.name.lower() == METADATA_FILE


def _describe(table: Path) -> Descriptions | None:
    """None if the table has no `file` column, and so is an ordinary table of texts."""
    rows = table_rows(Source(table, table.name).text(), ["file"])
    if rows is None:
        return None
    described: Descriptions = {}
    for row in rows:
        if name := row.pop("file", "").strip():
            key = _key(table.parent / name.replace("\\", "/"))
            if key in described and described[key].fields != row:
                raise LecternError(f"It describes “{name}” twice. Keep one of the rows.")
            described[key] = Description(table, name, row)
    return described


def _description(file: Path, descriptions: Descriptions) -> dict[str, str]:
    return next((descriptions[key].fields for key in _keys(file) if key in descriptions), {})


def _keys(file: Path) -> tuple[str, str]:
    """People leave the suffix out, as their file manager does."""
    return _key(file), _key(file.with_suffix(""))


def _key(file: Path) -> str:
    return one_line(os.path.normpath(file)).casefold()
