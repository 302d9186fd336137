"""A file to be read, with what the user said about it."""

import gzip
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from engines.errors import LecternError

LARGEST_FILE = 2 * 1024**3
TOO_LARGE = "It is larger than 2 GB. Split it into smaller files."
BINARY = "It is a binary file, not text. Save it as plain text first."


@dataclass(frozen=True)
class Options:
    language: str | None = None
    fields: Mapping[str, Any] = field(default_factory=dict)
    encoding: str | None = None
    sentence_per_line: bool = False


@dataclass(frozen=True)
class Source:
    path: Path
    name: str  # relative to what was imported
    options: Options = field(default_factory=Options)
    description: Mapping[str, Any] = field(default_factory=dict)  # its row of metadata.csv

    @property
    def is_compressed(self) -> bool:
        return self.path.suffix.lower() == ".gz"

    @property
    def plain_path(self) -> Path:
        """The path without `.gz`."""
        return self.path.with_suffix("") if self.is_compressed else self.path

    def content(self) -> bytes:
        try:
            if self.path.stat().st_size > LARGEST_FILE:
                raise LecternError(TOO_LARGE)
            with gzip.open(self.path) if self.is_compressed else self.path.open("rb") as file:
                content = bytearray()
                while chunk := file.read(1 << 24):
                    content += chunk
                    if len(content) > LARGEST_FILE:
                        raise LecternError(TOO_LARGE)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise LecternError("It is not a whole gzip file. Download or compress it again.") from error
        except OSError as error:
            raise LecternError(f"It can't be read: {error.strerror}.") from error
        return bytes(content)

    def text(self) -> str:
        import chardet

        content = self.content()
        encoding = (
            self.options.encoding
            or chardet.detect(
                content, max_bytes=len(content) or 1, encoding_era=chardet.EncodingEra.MODERN_WEB, prefer_superset=True
            )["encoding"]
        )
        if encoding is None:
            raise LecternError(BINARY)
        try:
            text = content.decode(encoding).removeprefix("\ufeff")
        except UnicodeError as error:
            raise LecternError(f"It is not valid {encoding} text. Name its encoding, or save it as UTF-8.") from error
        if "\0" in text:
            raise LecternError(BINARY)
        if not text.strip():
            raise LecternError("It is empty.")
        return text
