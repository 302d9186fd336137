"""Rich Text. striprtf decodes it, and knows nothing of styles, so those are written into the text before it does."""

import re
from collections.abc import Iterator
from enum import IntFlag, auto

from engines.errors import LecternError
from engines.readers.limits import LARGEST_MARKUP, TOO_DEEP, TOO_MUCH_MARKUP, check_length
from engines.readers.records import Record
from engines.readers.runs import Gap, Run, joined
from engines.readers.source import Source
from engines.readers.typescripts import typescript_records
from engines.text.document import Kind, Piece, one_line


class Look(IntFlag):
    ITALIC = auto()
    RAISED = auto()
    HIDDEN = auto()
    NOTE = auto()
    HEADING = auto()
    BOLD = auto()
    CELL = auto()


RTF_OPENING = re.compile(r"\A\s*\{\\rtf")
DAMAGED = "Its RTF is damaged or incomplete. Open it in a word processor, and save it again."
CONTROL = re.compile(r"\\([a-zA-Z]+)(-?\d{1,10})? ?|\\[^a-zA-Z]|[{}]")
SETS = {
    "i": Look.ITALIC, "b": Look.BOLD, "super": Look.RAISED, "v": Look.HIDDEN, "deleted": Look.HIDDEN,
    "footnote": Look.NOTE, "intbl": Look.CELL,
}  # fmt: skip
CLEARS = {
    "plain": Look.ITALIC | Look.BOLD | Look.RAISED | Look.HIDDEN,
    "pard": Look.HEADING | Look.CELL,
    "nosupersub": Look.RAISED,
    "sub": Look.RAISED,
}
# Without `field`, striprtf adds no address to a link's words. It would drop a `footnote`.
RESPELLED = {"field": "{}", "footnote": "{}", "line": "\u2028", "cell": " | ", "nestcell": " | "}
STARRED_NOTE = re.compile(r"\\\*\s*(?=\\footnote\b)")
EMBEDDED = frozenset({"pict", "objdata", "themedata", "datastore"})
# Each look is one character of the last plane for private use.
FIRST_SIGN = 0x10FF00
SIGN = re.compile("([\U0010ff00-\U0010ff7f])")
BODY_TEXT_LEVEL, DEEPEST = 9, 256


def read_rtf(source: Source) -> Iterator[Record]:
    # Its letters are ASCII and escapes. Only a picture may be raw bytes.
    content = source.content(LARGEST_MARKUP, TOO_MUCH_MARKUP)
    rtf = content.decode("latin-1") if re.search(rb"\\bin\d", content) else source.text()
    if not RTF_OPENING.match(rtf):
        raise LecternError("It is not an RTF file. Give it the suffix of what it is.")
    marked = "".join(_with_looks(STARRED_NOTE.sub("", rtf), source))
    check_length(len(marked) // 6)  # an escape takes up to that many characters
    pieces, bold = _pieces(_decoded(marked))
    page = re.search(r"\\ansicpg\d+", rtf)

    def stated(name: str) -> str:
        found = re.search(rf"\{{\\{name} ?([^{{}}]*)\}}", rtf.partition("{\\info")[2][:10_000])
        return one_line(_decoded(f"{{{page[0] if page else ''} {found[1]}}}")) if found else ""

    created = re.search(r"\\creatim\\yr(\d+)\\mo(\d+)\\dy(\d+)", rtf)
    date = "-".join(created.groups()) if created else ""
    yield from typescript_records(
        pieces, bold, title=stated("title"), authors=[stated("author")], date=date, keywords=stated("keywords")
    )


def _decoded(rtf: str) -> str:
    from striprtf.striprtf import rtf_to_text

    try:
        text: str = rtf_to_text(rtf)
        # A character beyond the first plane comes as two surrogates.
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
    except (ValueError, LookupError, TypeError, OverflowError) as error:
        raise LecternError(DAMAGED) from error


def _with_looks(rtf: str, source: Source) -> Iterator[str]:
    """The RTF less what is embedded, with a sign wherever the look may have changed."""
    look = Look(0)
    outer: list[Look] = []
    embedded_at = position = 0  # the first is the depth of the group that is being passed over
    while control := CONTROL.search(rtf, position):
        before, word, value = look, control[1], control[2]
        if not embedded_at:
            yield rtf[position : control.start()]
        position = control.end() + (max(0, int(value or 0)) if word == "bin" else 0)
        if control[0] == "{":
            source.keep_alive()
            outer.append(look)
            if len(outer) > DEEPEST:
                raise LecternError(TOO_DEEP)
        elif control[0] == "}":
            embedded_at = 0 if len(outer) == embedded_at else embedded_at
            look = outer.pop()
        elif word in EMBEDDED:
            embedded_at = embedded_at or len(outer)
        elif word:
            look = _changed(look, word, value)
        if not embedded_at:
            yield RESPELLED.get(word, control[0])
        if not outer:
            return
        if look != before and not embedded_at:
            yield chr(FIRST_SIGN + look)
    raise LecternError(DAMAGED)


def _changed(look: Look, word: str, value: str | None) -> Look:
    if word == "outlinelevel" and int(value or 0) < BODY_TEXT_LEVEL:
        return look | Look.HEADING
    if word in SETS:
        return look & ~SETS[word] if value == "0" else look | SETS[word]
    return look & ~CLEARS[word] if word in CLEARS else look


def _pieces(text: str) -> tuple[list[Piece], set[str]]:
    """The blocks, each followed by its notes, and the texts of those that are all bold."""
    pieces: list[Piece] = []
    bold = set()
    for look, is_bold, parts, notes in _paragraphs(text):
        line, italics = joined(parts)
        if Look.CELL in look:
            row = line.strip().removesuffix("|").strip()
            above = [pieces.pop().text] if pieces and pieces[-1].kind == Kind.TABLE else []
            pieces.append(Piece(Kind.TABLE, "\n".join([*above, row])))
        elif line.strip():
            kind, level = (Kind.HEADING, 1) if Look.HEADING in look else (Kind.PARAGRAPH, 0)
            piece = Piece(kind, line, level, italics=italics)
            pieces.append(piece.respaced(one_line(line)) if level else piece.stripped())
            if is_bold:
                bold.add(line.strip())
        for note in notes:
            line, italics = joined(note)
            pieces += [Piece(Kind.NOTE, line, italics=italics)] if line.strip() else []
    return pieces, bold


def _paragraphs(text: str) -> Iterator[tuple[Look, bool, list[Run | Gap], list[list[Run]]]]:
    """For each: the look of its last words, whether all are bold, its runs, and those of its notes."""
    parts: list[Run | Gap] = []
    notes: list[list[Run]] = []
    last, is_bold, in_note = Look(0), True, False
    stretches = SIGN.split(f"{chr(FIRST_SIGN)}{text}{chr(FIRST_SIGN)}\n")
    for sign, stretch in zip(stretches[1::2], stretches[2::2], strict=True):
        look = Look(ord(sign) - FIRST_SIGN)
        if Look.NOTE in look and not in_note:
            parts.append(Gap.MARK)
            notes.append([])
        in_note = Look.NOTE in look
        if Look.HIDDEN in look:
            continue
        for number, line in enumerate([stretch] if in_note else stretch.split("\n")):
            if number:
                yield last, is_bold, parts, notes
                parts, notes, last, is_bold = [], [], Look(0), True
            run = Run(line.replace("\u2028", "\n"), Look.ITALIC in look, Look.RAISED in look)
            if line and in_note:
                notes[-1].append(run)
            elif line:
                parts.append(run)
                if line.strip():
                    last, is_bold = look, is_bold and Look.BOLD in look
