"""From the paths that a user gave to the files that will be read, each with its row of `metadata.csv`."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path, PurePosixPath
from stat import FILE_ATTRIBUTE_HIDDEN, FILE_ATTRIBUTE_SYSTEM
from typing import NamedTuple

from engines.errors import LecternError
from engines.progress import Progress, silent
from engines.readers.archives import members_of
from engines.readers.source import LeftOut, Options, Source
from engines.readers.tables import table_rows
from engines.text.document import one_line

LOOKING = "Looking for files"
METADATA_FILE = "metadata.csv"
SYSTEM_NAMES = frozenset(
    {"thumbs.db", "desktop.ini", "ehthumbs.db", "$recycle.bin", "system volume information", "__macosx", "icon\r"}
)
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
        with _or_left_out(path, left_out):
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

    members: dict[Path, tuple[Path, str]] = {}
    for archive in [file for file in names if file.suffix.lower() == ".zip"]:
        progress(LOOKING, 0, 0)
        # An archive that the user chose is treated like a folder that they chose.
        name = names.pop(archive)
        prefix = f"{name}/" if any(archive.is_relative_to(folder) for folder in folders) else ""
        try:
            for inner, stored in _unpacked(archive):
                names[archive / inner], members[archive / inner] = prefix + inner, (archive, stored)
            folders.append(archive)
        except LecternError as error:
            left_out.append(LeftOut(str(archive), str(error)))

    books = _unpacked_books(names, members)
    descriptions: Descriptions = {}
    tables = set(filter(_is_metadata, names))
    # On Windows and macOS, any spelling would find a table that is listed already.
    others = {file.parent for file in names} - {table.parent for table in tables}
    for table in sorted(tables | {folder / METADATA_FILE for folder in others}):
        try:
            described = _describe(table, members.get(table)) if table in members or table.is_file() else None
        except LecternError as error:
            described = {}
            left_out.append(LeftOut(str(table), str(error)))
        if described is not None:
            descriptions |= described
            if names.pop(table, None) and not names:
                left_out.append(LeftOut(str(table), "It only describes other files. Import its folder."))

    sources = [
        replace(
            books.get(file) or _source(file, name, members.get(file)),
            options=options,
            description=_description(file, descriptions),
        )
        for file, name in names.items()
    ]
    unclaimed = descriptions.keys() - {key for source in sources if descriptions for key in _keys(source.path)}
    for key in sorted(unclaimed):
        table, name, _ = descriptions[key]
        if any(table.is_relative_to(folder) for folder in folders):
            left_out.append(LeftOut(str(table), f"It describes “{name}”, which is not there."))
    return sources, left_out


def _source(file: Path, name: str, member: tuple[Path, str] | None) -> Source:
    if member is None or file == member[0] / member[1]:
        return Source(file, one_line(name), member=member)
    # The first release read every old code page as number 437.
    former = name.removesuffix(file.relative_to(member[0]).as_posix()) + member[1].replace("\\", "/")
    return Source(file, one_line(name), member=member, former_names=(one_line(former),))


def _unpacked_books(names: dict[Path, str], members: dict[Path, tuple[Path, str]]) -> dict[Path, Source]:
    """Apple Books keeps an EPUB as a folder. In `names`, each such folder takes the place of its files."""
    folders = {file.parents[1] for file in names if file.name == "container.xml" and file.parent.name == "META-INF"}
    folders = {folder for folder in folders if folder / "mimetype" in names or folder.suffix.lower() == ".epub"}
    if not folders:
        return {}
    parts: dict[Path, dict[str, Source]] = {}
    for file, name in list(names.items()):
        del names[file]
        if folder := next((parent for parent in file.parents if parent in folders), None):
            inner = file.relative_to(folder).as_posix()
            parts.setdefault(folder, {})[inner] = Source(file, one_line(name), member=members.get(file))
            names.setdefault(folder, name.removesuffix(inner).rstrip("/") or folder.name)
        else:
            names[file] = name
    return {
        folder: Source(folder, one_line(names[folder]), parts=its, former_names=tuple(p.name for p in its.values()))
        for folder, its in parts.items()
    }


def gathering(
    request: tuple[Sequence[Path], Options], progress: Progress
) -> Iterator[tuple[list[Source], list[LeftOut]]]:
    """`gather`, in the form that a reader process runs."""
    yield gather(*request, progress)


@contextmanager
def _or_left_out(path: Path, left_out: list[LeftOut]) -> Iterator[None]:
    """Even asking whether a path is a file fails, within a folder that the user may not enter."""
    try:
        yield
    except OSError as error:
        left_out.append(LeftOut(str(path), f"It can't be read: {error.strerror}."))


def _walk(folder: Path, left_out: list[LeftOut], progress: Progress) -> Iterator[Path]:
    progress(LOOKING, 0, 0)
    for entry in sorted(folder.iterdir()):
        with _or_left_out(entry, left_out):
            if _is_system(entry.name) or _is_hidden(entry):
                continue
            if entry.is_file():
                yield entry
            elif entry.is_dir() and not entry.is_symlink():
                yield from _walk(entry, left_out, progress)
            else:
                left_out.append(LeftOut(str(entry), "It is a link or a special file. Import what it stands for."))


def _unpacked(archive: Path) -> list[tuple[str, str]]:
    members = members_of(archive).items()
    if shown := [member for member in members if not any(map(_is_system, PurePosixPath(member[0]).parts))]:
        return shown
    raise LecternError("The archive holds no files.")


def _is_system(name: str) -> bool:
    name = name.lower()
    is_lecterns_own = name.rpartition(".")[2].startswith("lectern") and "." in name
    return name.startswith(SYSTEM_PREFIXES) or name in SYSTEM_NAMES or is_lecterns_own


def _is_hidden(entry: Path) -> bool:
    """Whether Windows marks it hidden, or it holds the pictures and scripts that a browser saved with a page."""
    page = entry.name.removesuffix("_files")
    if page != entry.name and any(entry.with_name(page + suffix).is_file() for suffix in (".html", ".htm")):
        return True
    return bool(getattr(entry.lstat(), "st_file_attributes", 0) & (FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM))


def _is_metadata(file: Path) -> bool:
    return file.name.lower() == METADATA_FILE


def _describe(table: Path, member: tuple[Path, str] | None) -> Descriptions | None:
    """None if the table has no `file` column, and so is an ordinary table of texts."""
    rows = table_rows(Source(table, table.name, member=member).text(), ["file"])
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
    return next((descriptions[key].fields for key in _keys(file) if key in descriptions), {}) if descriptions else {}


def _keys(file: Path) -> tuple[str, str]:
    """The names by which a row may refer to the file. People leave the suffix out, as their file manager does."""
    return _key(file), _key(file.with_suffix(""))


def _key(file: Path) -> str:
    return one_line(os.path.normpath(file)).casefold()
