"""Downloads from Nexis Uni and the older LexisNexis, which put many articles in one Word, RTF or text file."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from engines.errors import LecternError
from engines.readers.fragments import unescaped
from engines.readers.imprint import iso_date, record_of
from engines.readers.prose import BLANK_LINES, unwrapped
from engines.readers.records import Record
from engines.readers.source import Source
from engines.text.document import Kind, Piece, normalise, one_line

COUNTER = r"\d+ (?:of|von|de|van|sur) \d+ DO[CK]UMENT\w*|Do[ck]ument \d+ (?:of|von|de|van|sur) \d+"
COUNTER_LINE = rf"^[ \t]*+(?:{COUNTER})[ \t]*$"
NEXIS_OPENING = re.compile(rf"(?m){COUNTER_LINE}|^Length:.{{0,3}}?\d+ words *$(?s:.){{0,2000}}?^Body *$")
STARTS = re.compile(COUNTER)
ENDS = frozenset(
    {"End of Document", "Ende des Dokuments", "Fin du document", "Einde van document", "Fin del documento"}
)
# From the label of a field to its name as metadata. Those without one are dropped.
FIELDS = {
    "byline": "author", "autor": "author", "auteur": "author", "section": "section", "rubrik": "section",
    "rubrique": "section", "dateline": "dateline", "highlight": "highlight", "language": "language",
    "sprache": "language", "langue": "language", "publication-type": "type", "publikationstyp": "type",
    "type-publication": "type", "subject": "subject", "industry": "industry", "geographic": "geographic",
    "person": "person", "company": "company", "organization": "organization", "url": "url", "graphic": "caption",
    "grafik": "caption",
} | dict.fromkeys(
    "length länge longueur load-date update date-chargement journal-code zeitungs-code code-revue document-type "
    "dokument-typ ticker country state city distribution edition source series name correction-date correction".split(),
    "",
)  # fmt: skip
FIELD = re.compile(r"([\w -]{3,20}): ?(.*)", re.DOTALL)
NEXT_FIELD = re.compile(r"\n(?=[\w-]{3,20}:)")
COPYRIGHT = re.compile(r"(?i)(?:copyright|©) .{0,300}", re.DOTALL)
AFTER_BODY = ("Graphic", "Notes", "Classification")
NO_BODY = "Nexis gave no text for this article. Download it again."
LONGEST_HEAD = 15  # paragraphs


def read_nexis(source: Source) -> Iterator[Record]:
    text = normalise(source.text())
    is_wrapped = re.search(COUNTER_LINE, text, re.MULTILINE)
    chunks = BLANK_LINES.split(text) if is_wrapped else text.split("\n")
    pieces = [Piece(Kind.PARAGRAPH, paragraph) for chunk in chunks for paragraph in unwrapped(chunk)]
    if not (articles := nexis_articles(pieces)):
        raise LecternError("It begins as a Nexis download does, but holds no whole article. Download it again.")
    return iter(articles)


def nexis_articles(pieces: Sequence[Piece]) -> list[Record]:
    """None unless the paragraphs are such a download."""
    starts = [place for place, piece in enumerate(pieces) if STARTS.fullmatch(piece.text)]
    ends = [place for place, piece in enumerate(pieces) if piece.text in ENDS]
    bounds = [*starts, len(pieces)] if starts else [-1, *ends, len(pieces)]
    parts = [pieces[start + 1 : end] for start, end in pairwise(bounds)] if starts or ends else []
    parts = [list(map(_unescaped, part)) for part in parts]
    if starts:
        return [_older_article(part, row if len(parts) > 1 else None) for row, part in enumerate(parts, 1)]
    if not any(map(_has_body, parts)) or not any(_field(piece) for part in parts for piece in part):
        return []
    parts = parts if _has_body(parts[-1]) else parts[:-1]  # what follows the last article
    return [
        _article(part, row if len(parts) > 1 else None) if _has_body(part) else Record([], row, fault=NO_BODY)
        for row, part in enumerate(parts, 1)
    ]


def _has_body(pieces: Sequence[Piece]) -> bool:
    return any(piece.text == "Body" for piece in pieces)


def _unescaped(piece: Piece) -> Piece:
    """Nexis leaves entities such as &quot; in its texts."""
    text = unescaped(piece.text)
    return piece if text == piece.text else piece._replace(text=text, italics=())


def _article(pieces: Sequence[Piece], row: int | None) -> Record:
    """The headline, the publication, the date, fields, "Body", the text, and more fields."""
    start = next(place for place, piece in enumerate(pieces) if piece.text == "Body")
    head, rest = pieces[max(0, start - LONGEST_HEAD) : start], pieces[start + 1 :]
    names = [one_line(piece.text) for piece in head]
    # Sought from below, as the cover's list stands above the first article.
    end = next(
        (n for n, name in enumerate(names) if COPYRIGHT.fullmatch(name) or name.startswith("Length:")), len(names)
    )
    dated = next((n for n in reversed(range(2, end)) if iso_date(names[n]) and not _field(head[n])), min(2, end))
    title, publication, date = [*names[max(0, dated - 2) : dated + 1], "", "", ""][:3]
    body_end = next((place for place, piece in enumerate(rest) if piece.text in AFTER_BODY), len(rest))
    body, foot = _body_and_foot(rest[:body_end])
    after = [piece for piece in rest[body_end:] if piece.text not in AFTER_BODY]
    notes = [piece._replace(kind=Kind.NOTE, level=0) for piece in after if not _field(piece)]
    return _record(title, publication, date, body + notes, [*head[dated:], *foot, *after], row)


def _older_article(pieces: Sequence[Piece], row: int | None) -> Record:
    """The publication, the date, the headline, fields, the text, and more fields."""
    first = next((place for place, piece in enumerate(pieces[:LONGEST_HEAD]) if _field(piece)), 3)
    start = next((place for place in range(first, len(pieces)) if not _field(pieces[place])), len(pieces))
    names = [one_line(piece.text) for piece in pieces[:first]]
    dated = next((place for place in range(1, len(names)) if iso_date(names[place])), 0)
    body, foot = _body_and_foot(pieces[start:])
    date, title = "".join(names[dated : dated + 1]), " ".join(names[dated + 1 :])
    return _record(title, " ".join(names[:dated]), date, body, [*pieces[first:start], *foot], row)


def _body_and_foot(pieces: Sequence[Piece]) -> tuple[list[Piece], Sequence[Piece]]:
    end = next((n for n, piece in enumerate(pieces) if piece.text.lower().startswith("load-date:")), len(pieces))
    while end and (_field(pieces[end - 1]) or COPYRIGHT.fullmatch(pieces[end - 1].text)):
        end -= 1
    return list(pieces[:end]), pieces[end:]


def _field(piece: Piece) -> tuple[str, str] | None:
    found = FIELD.fullmatch(piece.text.replace("\xa0", " "))
    label = found[1].lower().replace(" ", "-") if found else ""
    return (FIELDS[label], one_line(found[2])) if found and label in FIELDS else None


def _record(title: str, publication: str, date: str, body: list[Piece], around: list[Piece], row: int | None) -> Record:
    lines = [piece._replace(text=line) for piece in around for line in NEXT_FIELD.split(piece.text)]
    fields = {name: value for name, value in filter(None, map(_field, lines)) if name}
    if caption := fields.pop("caption", ""):
        body = [*body, Piece(Kind.NOTE, caption)]
    return record_of(
        body or [Piece(Kind.PARAGRAPH, title)],
        row=row,
        title=title,
        authors=[re.sub(r"(?i)^by ", "", fields.pop("author", ""))],
        date=date,
        likely_language=fields.pop("language", "").partition(";")[0],
        abstract=fields.pop("highlight", ""),
        publication=publication,
        **dict[str, Any](fields),
    )
