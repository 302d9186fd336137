"""Results that can be computed again, kept as safetensors files and named by what they were made from."""

import hashlib
import json
import zlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
import safetensors
import safetensors.numpy
from numpy.typing import NDArray

from engines.errors import LecternError, NotCached
from engines.files import replacing

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

T = TypeVar("T", bound="DataclassInstance")

# Raise this whenever the code that makes a cached result changes what it makes.
REVISION = 3
JSON_PREFIX = "json:"
CHECKSUM = ":checksum"


def digest(*parts: object) -> str:
    """A name for JSON-serialisable content that is the same on every machine."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


@cache
def versions(*distributions: str) -> Mapping[str, str]:
    return {name: version(name) for name in distributions}


@dataclass(frozen=True)
class Cache:
    """Stores dataclasses whose fields are numpy arrays or JSON values. Loading one runs no code."""

    folder: Path

    def holds(self, kind: type[T], key: str) -> bool:
        return self._path(kind, key).exists()

    def load(self, kind: type[T], key: str) -> T:
        """Raises NotCached if the entry is missing or damaged. A damaged one is deleted."""
        try:
            stored = safetensors.numpy.load(self._path(kind, key).read_bytes())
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
            with suppress(OSError):
                self._path(kind, key).unlink()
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
        for field in fields(value):
            content = getattr(value, field.name)
            if isinstance(content, np.ndarray):
                arrays[field.name] = np.ascontiguousarray(content)
            else:
                arrays[JSON_PREFIX + field.name] = np.frombuffer(json.dumps(content).encode(), np.uint8)
        arrays[CHECKSUM] = np.array([_checksum(arrays)], np.int64)
        path = self._path(type(value), key)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as partial:
                partial.write_bytes(safetensors.numpy.save(arrays))
        except OSError as error:
            raise LecternError(
                f"Can't write to {self.folder} ({error.strerror}). Free some space, or move the project to a "
                "folder that you can write to."
            ) from error

    def _path(self, kind: type, key: str) -> Path:
        return self.folder / kind.__name__ / f"{key}-{REVISION}.safetensors"


def _checksum(arrays: Mapping[str, NDArray[Any]]) -> int:
    return sum(zlib.crc32(f"{name}{a.dtype}{a.shape}".encode(), zlib.crc32(a.data)) for name, a in arrays.items())
