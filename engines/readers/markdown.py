"""Markdown, with YAML front matter."""

import html
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from engines.errors import LecternError
from engines.readers.imprint import iso_date, with_labelled_parts
from engines.readers.limits import TOO_DEEP
from engines.readers.records import Record, named
from engines.readers.runs import Run, joined
from engines.readers.source import Source
from engines.readers.transcripts import label_of, split_turns, with_turns_continued
from engines.text.document import Kind, Piece, normalise

if TYPE_CHECKING:
    from markdown_it.token import Token

FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n([\w-]+ *:.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
FIELD_ALIASES = {"tags": "keywords", "lang": "language"}
HTML_MARKUP = re.compile(r"<!--.*?-->|<(script|style)\b.*?</\1>|<[^<>]*>", re.DOTALL)
HTML_BREAK = re.compile(r"(?i)<br\b")
HTML_SLANT = re.compile(r"(?i)<(/?)(?:i|em|cite)(?:\s[^>]*)?>")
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
    if not source.options.sentence_per_line:
        pieces = _as_transcript(text, pieces)
    top_headings = [piece for piece in pieces if piece.level == 1]
    if "title" not in fields and len(pieces) > 1 and top_headings == pieces[:1]:
        fields["title"] = pieces.pop(0).text
    if isinstance(date := fields.get("date"), str):
        fields.setdefault("year", iso_date(date)[:4])
    record = Record(pieces).described(fields)
    yield record if source.options.sentence_per_line else with_labelled_parts(record)


def markdown_pieces(text: str) -> list[Piece]:
    return list(_pieces(normalise(text), " "))


def _as_transcript(text: str, pieces: list[Piece]) -> list[Piece]:
    """Turns may follow each other without a blank line, and Markdown would make one paragraph of them."""
    if not any(label_of(piece.text) for piece in pieces):
        return pieces
    turns = split_turns(list(_pieces(text, "\n")))
    if not any(turn.speaker for turn in turns):
        return pieces
    unwrapped = (
        turn if turn.kind == Kind.TABLE else turn._replace(text=turn.text.replace("\n", " ")) for turn in turns
    )
    return with_turns_continued(list(unwrapped))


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
            rows[-1].append(_inline(token, soft_break).text.replace("\n", " "))
        elif token.type == "inline":
            yield _piece(_inline(token, soft_break), inside)


def _piece(piece: Piece, inside: list["Token"]) -> Piece:
    if inside[-1].type == "heading_open":
        return piece._replace(kind=Kind.HEADING, level=int(inside[-1].tag[1]))
    if piece.text.startswith(NOTE_SIGN):
        return piece.cut(1)._replace(kind=Kind.NOTE)
    return piece._replace(kind=Kind.QUOTATION) if any(outer.tag == "blockquote" for outer in inside) else piece


def _inline(token: "Token", soft_break: str) -> Piece:
    runs, emphases = [], 0
    for child in token.children or []:
        if child.type in ("text", "code_inline"):
            runs.append(Run(child.content, emphases > 0))
        elif child.type == "softbreak":
            runs.append(Run(soft_break))
        elif child.type == "hardbreak" or HTML_BREAK.match(child.content):
            runs.append(Run("\n"))
        elif child.tag == "em":
            emphases += child.nesting
        elif tag := HTML_SLANT.fullmatch(child.content):
            emphases += -1 if tag[1] else 1
    text, italics = joined(runs)
    return Piece(Kind.PARAGRAPH, text, italics=italics)
