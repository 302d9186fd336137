"""What every reader yields, and how named fields (columns, JSON keys, front matter) map onto it."""

import json
import math
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import dropwhile, islice
from typing import Any

from engines.errors import LecternError
from engines.readers.fragments import cell_pieces, cell_text, has_html_blocks
from engines.readers.limits import TOO_DEEP, check_length
from engines.readers.prose import prose_pieces
from engines.readers.source import Options
from engines.readers.transcripts import names_roles, with_speakers
from engines.text.document import BLOCK_SEPARATOR, GivenParse, Kind, Piece, as_texts, field_name, normalise, one_line

BODY_FIELDS = ("text", "abstract", "sections")
# The first of these that a list of keywords holds is its separator.
KEYWORD_SEPARATORS = ("\n", ";", "|", "；", "、", "，", ",")
HTML_FIELDS = ("title", "abstract", "text", "keywords")
SKIP = "skip"  # what a column is mapped to, to leave it out
JOINERS = {"text": "\n\n", "abstract": "\n\n", "title": " ", "keywords": "\n"}
EXPORTED_FIELDS = {"id", "title", "language", "text", "keywords", "headings", "metadata"}
FORMULA_GUARD = re.compile(r"^'(?='*[=+@-])")
NO_LANGUAGE = frozenset({"", "-", "?", "n/a", "na", "none", "null", "und", "unk", "unknown", "mis", "mul", "zxx"})
# pandas writes a column of whole numbers so, if one of its cells is empty.
WHOLE_NUMBER = re.compile(r"(\d+)[.,]0+")
COUNTED_FIELDS = frozenset({"year", "publication year", "volume", "issue", "pmid", "month", "day"})
# What databases, R and pandas write for a missing value.
NO_VALUE = re.compile(
    r"(?i)\s*(?:\[?no (?:abstract|author name)(?: (?:is )?available)?\]?\.?|#?n/a|(?-i:NA|NULL|nan|NaN))\s*"
)
MAY_BE_MISSING = ("abstract", "keywords", "author", "year", "date")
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
    likely_language: str = ""  # what a program wrote unasked, which serves only a text too short to tell
    parse: GivenParse = ()  # of the last pieces
    is_exact: bool = False  # its first paragraph stays, even if it repeats the title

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
            metadata={**self.metadata, **{name: _cleaned(_counted(name, value)) for name, value in rest.items()}},
        )


def named(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Fields under their lower-case names, without the empty ones."""
    return {
        field_name(name): value
        for name, value in fields.items()
        if value is not None and value == value and (_is_filled(value) if isinstance(value, str) else value != [])
    }


def renamed(fields: Mapping[str, Any], columns: Mapping[str, str]) -> dict[str, Any]:
    """Fields under the names that the user mapped them to. Several columns may make one text, or its keywords."""
    result: dict[str, Any] = {}
    for typed, value in fields.items():
        column = field_name(typed)
        name = columns.get(column, f"{column} column" if column in columns.values() else column)
        if name in result and name in JOINERS and column in columns:
            value = JOINERS[name].join(str(part) for part in (result[name], value) if part)
        if not (column in columns and name == SKIP):
            result[name] = value
    return result


def no_text_field(what: str, names: Iterable[str]) -> str:
    listed = ", ".join(name[:40] for name in islice(filter(None, names), 12))
    return f"It has no {what} named “text”, only: {listed}. Rename the one with the texts, or name it as you import."


def record_from_fields(
    fields: Mapping[str, Any],
    row: int | None,
    options: Options,
    keyword_separator: str | None = None,
    are_cells: bool = False,
) -> Record:
    """`keyword_separator` is the one detected in the file. The user's own choice overrides it."""
    try:
        given = renamed(fields, options.columns)
        if given.keys().isdisjoint(BODY_FIELDS):
            raise LecternError(no_text_field("field", given))
        check_length(max((len(value) for value in given.values() if isinstance(value, str)), default=0))
        if given.keys() == EXPORTED_FIELDS:
            return _exported(named(given), row, is_sheet=isinstance(given["headings"], str))
        fields = named(given)
        if are_cells:
            fields = {n: cell for n, cell in fields.items() if n not in MAY_BE_MISSING or not _is_missing(cell)}
        # A program that writes JSON means its characters, unless the whole body is markup.
        if are_cells or any(has_html_blocks(str(fields.get(name))) for name in ("abstract", "text")):
            fields |= _without_html(fields, options.sentence_per_line)
        if isinstance(written := fields.get("keywords"), str):
            lines = written if options.keyword_separator else written.replace("\n", keyword_separator or "\n")
            fields["keywords"] = list(keyword_list(lines, options.keyword_separator or keyword_separator))
        abstract, by_line = _prose(fields, "abstract"), options.sentence_per_line
        body = _section_pieces(fields.get("sections", []), by_line)
        if all(piece.kind == Kind.HEADING for piece in body):
            if body and "text" not in fields:
                raise LecternError("None of its sections has a “text”.")
            text = _prose(fields, "text")
            body = _body_pieces(text, abstract, by_line, may_be_speech=are_cells or names_roles(text))
        opening = [Piece(Kind.ABSTRACT, piece.text) for piece in prose_pieces(abstract, by_line)]
        if not (opening or body) and "abstract" in given and "title" in fields:
            body = [Piece(Kind.PARAGRAPH, _line(fields["title"]))]  # a reference is a document by its title alone
        return Record(opening + body, row).described(fields)
    except LecternError as error:
        return Record([], row, fault=str(error))
    except RecursionError:
        return Record([], row, fault=TOO_DEEP)


def _is_missing(cell: Any) -> bool:
    return isinstance(cell, str) and bool(NO_VALUE.fullmatch(cell))


def _without_html(fields: Mapping[str, Any], sentence_per_line: bool) -> dict[str, str]:
    """A text with blocks is left for `_body_pieces`, which keeps its headings and notes."""
    written = {name: value for name in HTML_FIELDS if isinstance(value := fields.get(name), str)}
    if sentence_per_line or has_html_blocks(written.get("text", "")):
        written.pop("text", None)
    return {name: cell_text(normalise(value)) for name, value in written.items()}


def _body_pieces(text: str, abstract: str, sentence_per_line: bool, may_be_speech: bool) -> list[Piece]:
    """Less the abstract, if the text begins with it."""
    if sentence_per_line or not has_html_blocks(text):
        return prose_pieces(_after(abstract, text), sentence_per_line, may_be_speech and "\n" in text)
    told = set(map(one_line, abstract.split("\n\n")))
    pieces = list(dropwhile(lambda piece: one_line(piece.text) in told, cell_pieces(text)))
    return with_speakers(pieces) if may_be_speech else pieces


def _exported(fields: dict[str, Any], row: int | None, is_sheet: bool) -> Record:
    """A row of `lectern documents`. Its paragraphs are already what they should be, so nothing is guessed."""
    metadata = fields.pop("metadata", {})
    if is_sheet:
        fields = {name: FORMULA_GUARD.sub("", v) if isinstance(v, str) else v for name, v in fields.items()}
    if isinstance(metadata, str):
        with suppress(ValueError):
            metadata = json.loads(metadata)
    headings = f"; {'; '.join(as_texts(fields.pop('headings', [])))}; "
    pieces = [
        Piece(Kind.HEADING, text, 1) if f"; {text}; " in headings else Piece(Kind.PARAGRAPH, text)
        for text in _prose(fields, "text").split(BLOCK_SEPARATOR)
    ]
    fields["keywords"] = list(keyword_list(fields.get("keywords", []), ";"))
    return Record(pieces, row, is_exact=True).described(
        {**(metadata if isinstance(metadata, dict) else {"metadata": metadata}), **fields}
    )


def keyword_list(value: Any, separator: str | None = None) -> tuple[str, ...]:
    """From a list, from separated text, or from a list that a script wrote into a cell."""
    if isinstance(value, str):
        if value.lstrip().startswith("[") and (quoted := re.findall(r"""[\[,]\s*(['"])(.*?)\1(?=\s*[,\]])""", value)):
            value = [keyword for _, keyword in quoted]
        else:
            text = normalise(value).strip().removeprefix("[]")
            value = text.split(separator or next((mark for mark in KEYWORD_SEPARATORS if mark in text), ","))
    items = value if isinstance(value, list) else [value]
    return tuple(dict.fromkeys(filter(None, (_line(item) for item in items if item is not None))))


def _after(abstract: str, text: str) -> str:
    """The text without the abstract, if it begins with that."""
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
    return text[:1].isalnum() or bool(normalise(text).strip())


def _with_abstract(pieces: list[Piece], abstract: str) -> list[Piece]:
    if not abstract or any(piece.kind == Kind.ABSTRACT for piece in pieces):
        return pieces
    return [Piece(Kind.ABSTRACT, abstract), *(piece for piece in pieces if one_line(piece.text) != abstract)]


def _counted(name: str, value: Any) -> Any:
    if (
        name in COUNTED_FIELDS
        and isinstance(value, str | float)
        and (whole := WHOLE_NUMBER.fullmatch(str(value).strip()))
    ):
        return whole[1] if isinstance(value, str) else int(value)
    return value


def _cleaned(value: Any) -> Any:
    """Metadata that can be written as UTF-8 and as JSON."""
    if isinstance(value, dict):
        return {normalise(name): _cleaned(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_cleaned(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return normalise(value).strip() if isinstance(value, str) else value
