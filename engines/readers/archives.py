"""Zip archives, which DOCX, ODT, EPUB and xlsx files are too. Nothing is ever unpacked to disk."""

import errno
import io
import lzma
import os
import re
import stat
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import IO, Any
from zipfile import BadZipFile, ZipFile, ZipInfo

from engines.errors import LecternError
from engines.readers.limits import LARGEST_ARCHIVE, LARGEST_FILE, LARGEST_MARKUP, TOO_LARGE, TOO_MUCH_MARKUP
from engines.text.document import normalise

DAMAGED = "It is damaged or incomplete. Download or save it again."
DAMAGE = (BadZipFile, zlib.error, lzma.LZMAError, struct.error, EOFError, NotImplementedError, UnicodeError)
OUTSIDE = re.compile(r"^[/\\]|^[A-Za-z]:[/\\]|(?:^|[/\\])\.\.(?:[/\\]|$)")
OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"  # which also opens a new Office file that has a password
ENCRYPTED, UTF8_NAME = 0x1, 0x800
UNICODE_PATH = 0x7075  # an extra field: a version, a checksum and the name in UTF-8
# Those that Windows gives to the names in an archive.
CODE_PAGES = ("cp850", "cp852", "cp857", "cp866", "cp737", "cp775", "cp862", "cp932", "gb18030", "cp949", "big5")
WESTERN = re.compile(r"(?:[ -~]|(?<![À-ÿ]{2})[À-Öß-öø-ÿ])*")


def checked_archive(file: IO[bytes] | Path) -> ZipFile:
    """Checks the sizes in the archive's table of contents. zipfile never reads more of a member than is declared."""
    try:
        archive = ZipFile(file)
    except (*DAMAGE, ValueError) as error:
        raise LecternError(DAMAGED) from error
    if refusal := _refusal(archive.infolist()):
        archive.close()
        raise LecternError(refusal)
    return archive


def _refusal(members: list[ZipInfo]) -> str:
    if sum(member.file_size for member in members) > LARGEST_ARCHIVE:
        return "It would expand to more than 4 GB. Split it into smaller archives."
    for member in members:
        if OUTSIDE.search(member.filename) or stat.S_ISLNK(member.external_attr >> 16):
            return f"Its entry {member.filename!r} points outside the archive. Pack the files again without it."
        if member.flag_bits & ENCRYPTED:
            return "It is protected by a password. Unpack it first."
    return ""


def members_of(path: Path) -> dict[str, str]:
    """From each file's path as its owner saw it to its name in the archive."""
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise LecternError(TOO_LARGE)
        with checked_archive(path) as archive:
            names = {seen: member.filename for seen, member in _spellings(archive).items()}
    except OSError as error:
        raise LecternError(f"It can't be read: {error.strerror}.") from error
    return {seen: name for seen, name in sorted(names.items()) if seen and not seen.endswith("/")}


def _spellings(archive: ZipFile) -> dict[str, ZipInfo]:
    """Each member by its name. One that is not marked as UTF-8 is in the code page of the computer that packed it."""
    members = archive.infolist()
    names = {member: _unicode_name(member) for member in members}
    if legacy := {member: member.filename.encode("cp437") for member, name in names.items() if name is None}:
        # The format's own code page, 437, holds wherever it gives the usual accents.
        encoding = "cp437"
        if not all(WESTERN.fullmatch(member.filename) for member in legacy):
            import chardet

            stems = b" ".join(name.rpartition(b".")[0] or name for name in legacy.values())
            encoding = (
                chardet.detect(stems, include_encodings=CODE_PAGES, no_match_encoding="cp850")["encoding"] or encoding
            )
        with suppress(UnicodeError):
            names |= {member: name.decode(encoding) for member, name in legacy.items()}
    return {(name or member.filename).replace("\\", "/"): member for member, name in names.items()}


def _unicode_name(member: ZipInfo) -> str | None:
    if member.flag_bits & UTF8_NAME or member.filename.isascii():
        return member.filename
    with suppress(UnicodeError, struct.error):
        extra = member.extra
        while extra:
            kind, size = struct.unpack("<HH", extra[:4])
            if kind == UNICODE_PATH and not OUTSIDE.search(name := extra[9 : 4 + size].decode()):
                return name
            extra = extra[4 + size :]
    with suppress(UnicodeError):  # macOS and Linux write UTF-8 without saying so
        return member.filename.encode("cp437").decode()
    return None


@contextmanager
def open_member(path: Path, name: str) -> Iterator[IO[bytes]]:
    archive = _remembered(path, path.stat().st_mtime_ns)
    if archive.getinfo(name).file_size > LARGEST_FILE:
        raise LecternError(TOO_LARGE)
    try:
        with archive.open(name) as file:
            yield file
    except (BadZipFile, lzma.LZMAError, NotImplementedError) as error:
        raise LecternError("It can't be unpacked. Unpack the archive yourself, or make it again.") from error


@lru_cache(1)
def _remembered(path: Path, modified: int) -> ZipFile:
    """Rereading the table of contents for each member would take quadratic time."""
    return checked_archive(io.BufferedReader(_OpenOnlyToRead(path), 1 << 18))


class _OpenOnlyToRead(io.RawIOBase):
    """Windows would not let the user delete or replace a file that Lectern kept open."""

    def __init__(self, path: Path) -> None:
        self._path, self._size, self._position = path, path.stat().st_size, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        position = offset + {io.SEEK_SET: 0, io.SEEK_CUR: self._position, io.SEEK_END: self._size}[whence]
        if position < 0:
            raise OSError(errno.EINVAL, os.strerror(errno.EINVAL))
        self._position = position
        return position

    def readinto(self, buffer: Any) -> int:
        with self._path.open("rb") as file:
            file.seek(self._position)
            count = file.readinto(buffer)
        self._position += count
        return count


def _key(name: str) -> str:
    """Packers change letter case, and macOS takes accents apart."""
    return normalise(name).lower()


class Package:
    """The parts of a document that is a zip archive."""

    def __init__(self, file: IO[bytes]) -> None:
        if file.read(4) == OLD_OFFICE_MARK:
            raise LecternError("It has a password, or is in an older Office format. Save a copy in today's format.")
        self._archive = checked_archive(file)
        self._members = {_key(seen): member for seen, member in _spellings(self._archive).items()}

    def __contains__(self, name: str) -> bool:
        return _key(name) in self._members

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def opening(self, name: str) -> bytes:
        return self._read(name, 1 << 16)

    def part(self, name: str) -> bytes:
        if name in self and self._members[_key(name)].file_size > LARGEST_MARKUP:
            raise LecternError(TOO_MUCH_MARKUP)
        return self._read(name, LARGEST_MARKUP)

    def _read(self, name: str, most: int) -> bytes:
        try:
            with self._archive.open(self._members[_key(name)]) as file:
                return file.read(most)
        except (*DAMAGE, KeyError, OSError, ValueError) as error:
            raise LecternError(DAMAGED) from error
