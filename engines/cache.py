"""Results that can be computed again, kept as safetensors files and named by what they were made from."""

import hashlib
import json
import os
import re
import time
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import numpy as np
import safetensors
import safetensors.numpy
from numpy.typing import NDArray

from engines.errors import NotCached
from engines.files import PARTIAL_NAME, cannot_write, replacing

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

T = TypeVar("T", bound="DataclassInstance")

# Raise this whenever the code that makes a cached result changes what it makes.
REVISION = 3
JSON_PREFIX = "json:"
CHECKSUM = ":checksum"
FILE_NAME = re.compile(rf".+-(?P<revision>\d+)\.safetensors|{PARTIAL_NAME.pattern}")

HOUR, DAY = 3_600, 86_400
STALE_AFTER = 90 * DAY
# A process checks the size at its first save, and again whenever it has saved this share of the limit.
CHECK_EVERY = 0.05
PROGRAM_STARTED = time.time() - 2  # some file systems round a file's time down by two seconds

_bytes_until_check: Counter[Path] = Counter()


def digest(*parts: object) -> str:
    """A name for JSON-serialisable content that is the same on every machine."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


@cache
def versions(*distributions: str) -> Mapping[str, str]:
    return {name: version(name) for name in distributions}


class _File(NamedTuple):
    used: float
    size: int
    path: Path
    is_readable: bool  # not half-written, and not of another revision


@dataclass(frozen=True)
class Cache:
    """Stores dataclasses whose fields are numpy arrays or JSON values. Loading one runs no code.

    A file's modification time is the time of its last use. The fields travel with the cache to engine processes.
    """

    folder: Path
    limit: int | None = field(default=None, compare=False)  # in bytes
    # A cache that can't be written, and is read for what this one lacks.
    read_only_folder: Path | None = None
    # What was used since then may be needed by work that is still running.
    in_use_since: float = field(default=PROGRAM_STARTED, compare=False)

    def holds(self, kind: type[T], key: str) -> bool:
        return self._find(kind, key) is not None

    def load(self, kind: type[T], key: str) -> T:
        """Raises NotCached if the entry is missing or damaged. A damaged one is deleted."""
        if not (path := self._find(kind, key)):
            raise NotCached(key)
        try:
            stored = safetensors.numpy.load(path.read_bytes())
            if stored.pop(CHECKSUM, None) != _checksum(stored):
                raise ValueError("the checksum is wrong")
            return kind(
                **{
                    name.removeprefix(JSON_PREFIX): json.loads(a.tobytes()) if name.startswith(JSON_PREFIX) else a
                    for name, a in stored.items()
                }
            )
        except OSError as error:
            raise NotCached(key) from error
        except (ValueError, TypeError, safetensors.SafetensorError) as error:
            if not _remove(path):
                self._hide(kind, key)
            raise NotCached(key) from error

    def load_all(self, kind: type[T], keys: Sequence[str]) -> list[T]:
        """Reads them all before it raises NotCached, so that all damaged ones are deleted at once."""
        loaded = []
        for key in keys:
            with suppress(NotCached):
                loaded.append(self.load(kind, key))
        if len(loaded) < len(keys):
            raise NotCached(kind.__name__)
        return loaded

    def load_or_make(self, kind: type[T], key: str, make: Callable[[], T]) -> T:
        try:
            return self.load(kind, key)
        except NotCached:
            self.save(key, made := make())
            return made

    def save(self, key: str, value: "DataclassInstance") -> None:
        arrays = {}
        for name in (described.name for described in fields(value)):
            content = getattr(value, name)
            if isinstance(content, np.ndarray):
                arrays[name] = np.ascontiguousarray(content)
            else:
                arrays[JSON_PREFIX + name] = np.frombuffer(json.dumps(content).encode(), np.uint8)
        arrays[CHECKSUM] = np.array([_checksum(arrays)], np.int64)
        path = self.folder / _name(type(value), key)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as partial:
                _bytes_until_check[self.folder] -= partial.write_bytes(safetensors.numpy.save(arrays))
        except OSError as error:
            raise cannot_write(f"to {self.folder}", error) from error
        if self.limit is not None and _bytes_until_check[self.folder] < 0:
            _bytes_until_check[self.folder] = int(CHECK_EVERY * self.limit)
            self._shrink(sorted(self._files()), spared_since=max(self.in_use_since, time.time() - DAY))

    def size(self) -> int:
        return sum(file.size for file in self._files())

    def has_grown(self) -> bool:
        """Whether any process has saved something since this program started."""
        with suppress(OSError):
            return any(kind.stat().st_mtime >= self.in_use_since for kind in self.folder.iterdir())
        return False

    def trim(self) -> None:
        """For when the work is over. Drops what is stale, and then the least recently used, down to the limit."""
        now, kept = time.time(), []
        for file in sorted(self._files()):
            # An unreadable file may be one that another program is writing just now.
            if now - file.used > (STALE_AFTER if file.is_readable else HOUR):
                _remove(file.path)
            else:
                kept.append(file)
        self._shrink(kept, spared_since=float("inf"))

    def _shrink(self, oldest_first: Sequence[_File], spared_since: float) -> None:
        excess = 0 if self.limit is None else sum(file.size for file in oldest_first) - self.limit
        for file in oldest_first:
            if excess <= 0 or file.used >= spared_since:
                return
            if file.path.suffix != ".partial" and _remove(file.path):
                excess -= file.size

    def _files(self) -> Iterator[_File]:
        """Only those that a cache makes, and none behind a link."""
        with suppress(OSError), os.scandir(self.folder) as kinds:
            for kind in [kind for kind in kinds if kind.is_dir(follow_symlinks=False)]:
                with suppress(OSError), os.scandir(kind) as entries:
                    for entry in entries:
                        if name := FILE_NAME.fullmatch(entry.name):
                            with suppress(OSError):  # another process has just dropped it
                                status, is_readable = entry.stat(), name["revision"] == str(REVISION)
                                yield _File(status.st_mtime, status.st_size, Path(entry), is_readable)

    def _find(self, kind: type, key: str) -> Path | None:
        """Also notes that the entry is in use."""
        path = self.folder / _name(kind, key)
        try:
            status = path.stat()
        except OSError:
            other = self.read_only_folder and self.read_only_folder / _name(kind, key)
            return other if other and os.access(other, os.R_OK) else None
        if status.st_mtime < max(self.in_use_since, time.time() - HOUR):
            with suppress(OSError):
                os.utime(path)
        return path if status.st_size else None

    def _hide(self, kind: type, key: str) -> None:
        """An empty file stands for a missing entry, in front of a damaged one in the read-only folder."""
        with suppress(OSError):
            path = self.folder / _name(kind, key)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()


def _name(kind: type, key: str) -> str:
    return f"{kind.__name__}/{key}-{REVISION}.safetensors"


def _remove(path: Path) -> bool:
    try:
        path.unlink(missing_ok=True)
    except OSError:
        return False
    return True


def _checksum(arrays: Mapping[str, NDArray[Any]]) -> int:
    return sum(zlib.crc32(f"{name}{a.dtype}{a.shape}".encode(), zlib.crc32(a.data)) for name, a in arrays.items())
