"""Markdown, with YAML front matter."""

import html
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from engines.errors import LecternError
from engines.readers.imprint import iso_date, with_labelled_parts
from engines.readers.limits import TOO_DEEP
from engines.readers.records import Record, named
from engines.readers.source import Source
from engines.text.document import Kind, Piece, normalise

if TYPE_CHECKING:
    from markdown_it.token import Token

FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n([\w-]+ *:.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
FIELD_ALIASES = {"tags": "keywords", "lang": "language"}
HTML_MARKUP = re.compile(r"<!--.*?-->|<(script|style)\b.*?</\1>|<[^<>]*>", re.DOTALL)
HTML_BREAK = re.compile(r"(?i)<br\b")
FOOTNOTE = re.compile(r"(?m)^\[\^([^\]\s]+)\]: ")
FOOTNOTE_MARK = re.compile(r"\[\^[^\]\s]+\]")
DEEPEST = 40
NOTE_SIGN = "\ue000"  # private use: carries "this is a footnote" through the parser


def read_markdown(source: Source) -> Iterator[Record]:
    text = normalise(source.document_text())
    fields: dict[str, Any] = {}
    if front := FRONT_MATTER.match(text):
        fields, text = _front_matter(front[1]), text[front.end() :]
    pieces = list(_pieces(text, "\n" if source.options.sentence_per_line else " "))
    top_headings = [piece for piece in pieces if piece.level == 1]
    if "title" not in fields and len(pieces) > 1 and top_headings == pieces[:1]:
        fields["title"] = pieces.pop(0).text
    if isinstance(date := fields.get("date"), str):
        fields.setdefault("year", iso_date(date)[:4])
    record = Record(pieces).described(fields)
    yield record if source.options.sentence_per_line else with_labelled_parts(record)


def _front_matter(text: str) -> dict[str, Any]:
    import yaml

    try:
        fields = yaml.load(text, yaml.BaseLoader)  # every value stays text
    except (yaml.YAMLError, RecursionError) as error:
        raise LecternError(
            "The lines between its opening “---” marks are not valid YAML. Put quotes around values that hold a colon."
        ) from error
    return {
        FIELD_ALIASES.get(name, name): value
        for name, value in named(fields if isinstance(fields, dict) else {}).items()
        if all(isinstance(item, str) for item in (value if isinstance(value, list) else [value]))
    }


def _pieces(text: str, soft_break: str) -> Iterator[Piece]:
    from markdown_it import MarkdownIt

    text = FOOTNOTE_MARK.sub("", FOOTNOTE.sub(f"\n{NOTE_SIGN}", text))
    inside: list[Token] = []
    rows: list[list[str]] = []
    for token in MarkdownIt("commonmark", {"maxNesting": DEEPEST}).enable(["table", "strikethrough"]).parse(text):
        if token.nesting > 0:
            if token.level >= DEEPEST - 1:  # the parser would lose what is deeper, in silence
                raise LecternError(TOO_DEEP)
            inside.append(token)
            if token.type == "tr_open":
                rows.append([])
        elif token.nesting < 0:
            inside.pop()
            if token.type == "table_close":
                yield Piece(Kind.TABLE, "\n".join(" | ".join(row) for row in rows))
                rows = []
        elif token.type in ("fence", "code_block"):
            yield Piece(Kind.TABLE, token.content)
        elif token.type == "html_block":
            yield Piece(Kind.PARAGRAPH, " ".join(html.unescape(HTML_MARKUP.sub(" ", token.content)).split()))
        elif token.type == "inline" and rows:
            rows[-1].append(_inline_text(token, soft_break).replace("\n", " "))
        elif token.type == "inline":
            yield _piece(_inline_text(token, soft_break), inside)


def _piece(text: str, inside: list["Token"]) -> Piece:
    if inside[-1].type == "heading_open":
        return Piece(Kind.HEADING, text, int(inside[-1].tag[1]))
    if text.startswith(NOTE_SIGN):
        return Piece(Kind.NOTE, text[1:])
    return Piece(Kind.QUOTATION if any(outer.tag == "blockquote" for outer in inside) else Kind.PARAGRAPH, text)


def _inline_text(token: "Token", soft_break: str) -> str:
    parts = []
    for child in token.children or []:
        if child.type in ("text", "code_inline"):
            parts.append(child.content)
        elif child.type == "softbreak":
            parts.append(soft_break)
        elif child.type == "hardbreak" or HTML_BREAK.match(child.content):
            parts.append("\n")
    return "".join(parts)
