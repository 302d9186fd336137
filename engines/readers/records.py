"""What every reader yields, and how named fields (columns, JSON keys, front matter) map onto it."""

import json
import math
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from engines.errors import LecternError
from engines.readers.prose import prose_pieces
from engines.text.document import Kind, Piece, normalise, one_line

BODY_FIELDS = ("text", "abstract", "sections")
# The first of these that a list of keywords holds is its separator.
KEYWORD_SEPARATORS = ("\n", ";", "|", ",")
NO_LANGUAGE = frozenset({"", "-", "?", "n/a", "na", "none", "null", "und", "unknown"})
SECTION_NUMBER = re.compile(r"\d+(?:\.\d+)*")


@dataclass(frozen=True)
class Record:
    pieces: list[Piece]
    row: int | None = None  # counts the records of a file that holds several
    id: str = ""
    title: str = ""
    language: str = ""
    keywords: tuple[str, ...] = ()
    metadata: Mapping[str, Any] = field(default_factory=dict)
    fault: str = ""  # why it makes no document

    def described(self, fields: Mapping[str, Any]) -> "Record":
        """The record with these fields laid over its own. Empty ones change nothing."""
        fields = named(fields)
        rest = {name: value for name, value in fields.items() if name not in BODY_FIELDS}
        language = _line(rest.pop("language", ""))
        return replace(
            self,
            pieces=_with_abstract(self.pieces, one_line(_prose(fields, "abstract"))),
            id=_line(rest.pop("id", self.id)),
            title=_line(rest.pop("title", self.title)),
            language=self.language if language.lower() in NO_LANGUAGE else language,
            keywords=keyword_list(rest.pop("keywords")) if "keywords" in rest else self.keywords,
            metadata={**self.metadata, **{name: _cleaned(value) for name, value in rest.items()}},
        )


def field_name(typed: str) -> str:
    return one_line(typed).lower()


def named(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Fields under their lower-case names, without the empty ones."""
    return {
        field_name(name): value
        for name, value in fields.items()
        if value is not None and value == value and (_is_filled(value) if isinstance(value, str) else value != [])
    }


def record_from_fields(fields: Mapping[str, Any], row: int, sentence_per_line: bool) -> Record:
    try:
        fields = named(fields)
        abstract = _prose(fields, "abstract")
        body = _section_pieces(fields.get("sections", []), sentence_per_line)
        if all(piece.kind == Kind.HEADING for piece in body):
            if body and "text" not in fields:
                raise LecternError("None of its sections has a “text”.")
            body = prose_pieces(_after(abstract, _prose(fields, "text")), sentence_per_line)
        opening = [Piece(Kind.ABSTRACT, piece.text) for piece in prose_pieces(abstract, sentence_per_line)]
        return Record(opening + body, row).described(fields)
    except LecternError as error:
        return Record([], row, fault=str(error))


def keyword_list(value: Any) -> tuple[str, ...]:
    """From a list, from separated text, or from a list that a script wrote into a cell."""
    if isinstance(value, str):
        if value.lstrip().startswith("[") and (quoted := re.findall(r"""[\[,]\s*(['"])(.*?)\1(?=\s*[,\]])""", value)):
            value = [keyword for _, keyword in quoted]
        else:
            text = normalise(value).strip().removeprefix("[]")
            value = text.split(next((separator for separator in KEYWORD_SEPARATORS if separator in text), ","))
    items = value if isinstance(value, list) else [value]
    return tuple(dict.fromkeys(filter(None, (_line(item) for item in items if item is not None))))


def _after(abstract: str, text: str) -> str:
    """The text less the abstract, if it begins with it."""
    position = 0
    for word in abstract.split():
        while text[position : position + 1].isspace():
            position += 1
        if not text.startswith(word, position):
            return text
        position += len(word)
    return text if position and text[position : position + 1].isalnum() else text[position:]


def _section_pieces(sections: Any, sentence_per_line: bool) -> list[Piece]:
    if isinstance(sections, str):
        with suppress(ValueError, RecursionError):
            sections = json.loads(sections)
    if not isinstance(sections, list) or not all(isinstance(section, dict) for section in sections):
        raise LecternError("“sections” must be a list of objects with “heading” and “text”.")
    pieces = []
    for section in map(named, sections):
        heading = one_line(_prose(section, "heading"))
        number = SECTION_NUMBER.match(heading)
        pieces.append(Piece(Kind.HEADING, heading, number[0].count(".") + 1 if number else 1))
        pieces.extend(Piece(Kind.PARAGRAPH, p.text) for p in prose_pieces(_prose(section, "text"), sentence_per_line))
    return pieces


def _prose(fields: Mapping[str, Any], name: str) -> str:
    value = fields.get(name, "")
    parts: Iterable[Any] = value if isinstance(value, list) else [value]
    if any(isinstance(part, dict | list) for part in parts):
        raise LecternError(f"“{name}” must be text, or a list of paragraphs.")
    return normalise("\n\n".join(str(part) for part in parts if part is not None))


def _line(value: Any) -> str:
    if isinstance(value, dict | list):
        raise LecternError("An id, title, language or keyword must be text, not a list or an object.")
    return one_line(str(value))


def _is_filled(text: str) -> bool:
    return bool(normalise(text).strip())


def _with_abstract(pieces: list[Piece], abstract: str) -> list[Piece]:
    if not abstract or any(piece.kind == Kind.ABSTRACT for piece in pieces):
        return pieces
    return [Piece(Kind.ABSTRACT, abstract), *(piece for piece in pieces if one_line(piece.text) != abstract)]


def _cleaned(value: Any) -> Any:
    """Metadata that can be written as UTF-8 and as JSON."""
    if isinstance(value, dict):
        return {normalise(name): _cleaned(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_cleaned(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return normalise(value).strip() if isinstance(value, str) else value
