"""A file to be read, with what the user said about it."""

import codecs
import gzip
import io
import zlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import IO, Any, NamedTuple, cast

from engines.errors import LecternError
from engines.progress import Progress, silent
from engines.readers.archives import open_member
from engines.readers.limits import LARGEST_FILE, LARGEST_TEXT, LONGEST_LINE, TOO_LARGE, TOO_LONG, check_length
from engines.text.document import Decoding

STAGE = "Importing"
BINARY = "It is a binary file, not text. Save it as plain text first."
EMPTY = "It is empty."
CHUNK = 1 << 16
ENCODING_SAMPLE = 1 << 20
CHAT_BULLET = b"\x15"  # a control character that transcripts are full of, and no sign of a binary file


class LeftOut(NamedTuple):
    source: str
    reason: str


@dataclass(frozen=True)
class Options:
    language: str | None = None
    fields: Mapping[str, Any] = field(default_factory=dict)
    encoding: str | None = None
    sentence_per_line: bool = False
    columns: Mapping[str, str] = field(default_factory=dict)  # from a column's lower-case name to the field it holds
    separator: str | None = None
    keyword_separator: str | None = None


@dataclass(frozen=True)
class Source:
    path: Path  # for a member of an archive, as if the archive were a folder
    name: str  # relative to what was imported
    options: Options = field(default_factory=Options)
    description: Mapping[str, Any] = field(default_factory=dict)  # its row of metadata.csv
    member: tuple[Path, str] | None = None  # the archive, and its name there
    progress: Progress = silent
    parts: Mapping[str, "Source"] = field(default_factory=dict)  # of a book that is a folder, by their names within it
    former_names: tuple[str, ...] = ()  # what earlier releases called it, or its parts
    chosen_encoding: str = ""  # by the user, at an earlier import. It serves in place of a guess
    _decodings: list[str] = field(default_factory=list, init=False, compare=False, repr=False)  # those used so far

    @property
    def is_compressed(self) -> bool:
        return self.path.suffix.lower() == ".gz"

    @property
    def plain_path(self) -> Path:
        """The path without `.gz`."""
        return self.path.with_suffix("") if self.is_compressed else self.path

    def keep_alive(self) -> None:
        """Readers call this at each page or part. One that doesn't is assumed to hang."""
        self.progress(STAGE, 0, 0)

    @contextmanager
    def stream(self) -> Iterator[IO[bytes]]:
        """The unpacked bytes."""
        try:
            with ExitStack() as stack:
                if not self.member and self.path.stat().st_size > LARGEST_FILE:
                    raise LecternError(TOO_LARGE)
                file = stack.enter_context(open_member(*self.member) if self.member else self.path.open("rb"))
                yield cast(IO[bytes], stack.enter_context(gzip.open(file))) if self.is_compressed else file
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise LecternError("It is damaged, or not a whole gzip file. Download or compress it again.") from error
        except OSError as error:
            raise LecternError(f"It can't be read: {error.strerror or error}.") from error

    @contextmanager
    def seekable(self) -> Iterator[IO[bytes]]:
        """For formats that are read out of order."""
        with io.BytesIO(self.content()) if self.member or self.is_compressed else self.stream() as file:
            yield file

    def size(self, largest: int = LARGEST_FILE, too_large: str = TOO_LARGE) -> int:
        """Unpacked, and found without holding the file in memory."""
        with self.stream() as file:
            if self.member or self.is_compressed:
                size = 0
                while size <= largest and (chunk := file.read(16 * CHUNK)):
                    size += len(chunk)
                    self.keep_alive()
            else:
                size = self.path.stat().st_size
        if size > largest:
            raise LecternError(too_large)
        if not size:
            raise LecternError(EMPTY)
        return size

    def content(self, largest: int = LARGEST_FILE, too_large: str = TOO_LARGE) -> bytes:
        self.size(largest, too_large)
        with self.stream() as file:
            return file.read()

    def opening(self) -> str:
        """Enough to know a format by, in whatever encoding: only its ASCII can be relied on."""
        with self.stream() as file:
            return io.TextIOWrapper(io.BytesIO(file.read(CHUNK).replace(b"\0", b"")), "ascii", "ignore").read()

    def encoding(self) -> str:
        if self.options.encoding:
            return self.options.encoding
        detected = self._detected_encoding
        return self.chosen_encoding if self.chosen_encoding and not _is_unicode(detected) else detected

    def decoding(self) -> Decoding | None:
        """Once the file has been read. None if it is not text, or if it is Unicode, which leaves nothing to guess."""
        if not self._decodings:
            return None
        encoding = codecs.lookup(self._decodings[-1]).name
        if not self.options.encoding and _is_unicode(encoding):
            return None
        return Decoding(encoding, not (self.options.encoding or self.chosen_encoding), self.as_json())

    def as_json(self) -> dict[str, Any]:
        return {
            "path": str(self.path),
            "name": self.name,
            "options": {name: value for name, value in asdict(self.options).items() if value},
            "description": dict(self.description),
            "member": list(map(str, self.member)) if self.member else None,
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Source":
        member = (Path(stored["member"][0]), stored["member"][1]) if stored["member"] else None
        return cls(Path(stored["path"]), stored["name"], Options(**stored["options"]), stored["description"], member)

    @cached_property
    def _detected_encoding(self) -> str:
        import chardet

        # The opening, and the stretches that are not plain ASCII: the first accent may come very late.
        sample = b""
        with self.stream() as file:
            while len(sample) < ENCODING_SAMPLE and (chunk := file.read(CHUNK) + file.readline(ENCODING_SAMPLE)):
                self.keep_alive()
                if not sample or not chunk.isascii():
                    sample += chunk
        sample = sample.replace(CHAT_BULLET, b" ")
        era = chardet.EncodingEra.MODERN_WEB
        found = chardet.detect(sample, max_bytes=len(sample) or 1, encoding_era=era, prefer_superset=True)["encoding"]
        if found is None:
            raise LecternError(BINARY)
        return "ascii" if sample.isascii() and codecs.lookup(found).name == "cp1252" else found

    def text(self, largest: int = LARGEST_FILE, too_large: str = TOO_LARGE) -> str:
        self.size(largest, too_large)
        with self._decoded() as file:
            text = _without_zeros(file.read()).removeprefix("\ufeff")
        if not text or text.isspace():
            raise LecternError(EMPTY)
        return text

    def document_text(self) -> str:
        """The text of a file that is one document, refused before any work is spent on it if it is too long."""
        text = self.text(LARGEST_TEXT, TOO_LONG)
        check_length(len(text))
        return text

    def lines(self) -> Iterator[str]:
        """Each ends in \\n, whatever it ended in. The file is never in memory whole."""
        with self._decoded() as file:
            while line := file.readline(LONGEST_LINE):
                if len(line) == LONGEST_LINE:
                    raise LecternError(TOO_LONG)
                self.keep_alive()
                yield _without_zeros(line).removeprefix("\ufeff")

    @contextmanager
    def _decoded(self) -> Iterator[IO[str]]:
        self._decodings.append(encoding := self.encoding())
        try:
            with self.stream() as file, io.TextIOWrapper(file, encoding) as decoded:
                yield decoded
        except UnicodeError as error:
            raise LecternError(f"It is not valid {encoding} text. Name its encoding, or save it as UTF-8.") from error


def _is_unicode(encoding: str) -> bool:
    return codecs.lookup(encoding).name.startswith(("utf", "ascii"))


def _without_zeros(text: str) -> str:
    if "\0" in text:
        raise LecternError(BINARY)
    return text
