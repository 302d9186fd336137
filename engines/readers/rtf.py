"""Rich Text. striprtf finds the text, and knows nothing of styles, so those are written into it before it does."""

import re
from collections.abc import Iterator
from enum import IntFlag, auto
from typing import NamedTuple

from engines.errors import LecternError
from engines.readers import flow
from engines.readers.limits import LARGEST_MARKUP, TOO_DEEP, TOO_MUCH_MARKUP, check_length
from engines.readers.records import Record
from engines.readers.rtf_tokens import Control, rtf_tokens
from engines.readers.runs import Gap, Run, joined
from engines.readers.source import Source
from engines.readers.typescripts import typescript_records
from engines.readers.word_styles import Style, role_of_style
from engines.text.document import Kind, Piece, one_line


class Mark(IntFlag):
    ITALIC = auto()
    RAISED = auto()
    HIDDEN = auto()
    NOTE = auto()
    BOLD = auto()
    CELL = auto()


PLAIN = Mark(0)


class Look(NamedTuple):
    marks: Mark = PLAIN
    role: flow.Role = flow.BLOCK  # of the paragraph


RTF_OPENING = re.compile(r"\A\s*\{\\rtf")
DAMAGED = "Its RTF is damaged or incomplete. Open it in a word processor, and save it again."
SETS = {
    "i": Mark.ITALIC, "b": Mark.BOLD, "super": Mark.RAISED, "up": Mark.RAISED, "v": Mark.HIDDEN,
    "deleted": Mark.HIDDEN, "footnote": Mark.NOTE, "intbl": Mark.CELL,
}  # fmt: skip
CLEARS = {
    "plain": Mark.ITALIC | Mark.BOLD | Mark.RAISED | Mark.HIDDEN,
    "pard": Mark.CELL,
    "nosupersub": Mark.RAISED,
    "sub": Mark.RAISED,
}
# Without `field`, striprtf adds no address to a link's words. It would drop a `footnote`.
RESPELLED = {
    "field": "{}", "footnote": "{}", "line": "\u2028", "cell": " | ", "nestcell": " | ", "column": "\\par ",
    "zwnj": "\u200c", "zwj": "\u200d", "\\_": "-",
}  # fmt: skip
ESCAPES = str.maketrans({"\\": "\\\\", "{": "\\{", "}": "\\}"})
STARRED_NOTE = re.compile(r"\\\*\s*(?=\\footnote\b)")
# What is embedded, and a list's bullets and numbers, which are no text in a Word file either.
PASSED_OVER = frozenset({"pict", "objdata", "themedata", "datastore", "listtext"})
STYLE = re.compile(r"\{\\s(\d+)(\\[^;]{0,2000}?) ([^\\{};]+);")
PROPERTIES = frozenset({"title", "author", "keywords"})
# Each look is one character of the last plane for private use.
FIRST_SIGN = 0x10F000
SIGN = re.compile("([\U0010f000-\U0010fffd])")
BODY_TEXT_LEVEL, DEEPEST = 9, 256


def read_rtf(source: Source) -> Iterator[Record]:
    # Its letters are ASCII and escapes. Only a picture may be raw bytes.
    content = source.content(LARGEST_MARKUP, TOO_MUCH_MARKUP)
    rtf = content.decode("latin-1") if re.search(rb"\\bin\d", content) else source.text()
    if not RTF_OPENING.match(rtf):
        raise LecternError("It is not an RTF file. Give it the suffix of what it is.")
    marking = _Marking(rtf)
    marked = "".join(marking.with_looks(source))
    pieces, bold = _pieces(_decoded(marked), list(marking.signs))
    stated = {name: one_line(_whole(marking.properties.get(name, ""))) for name in PROPERTIES}
    created = re.search(r"\\creatim\\yr(\d+)\\mo(\d+)\\dy(\d+)", rtf)
    date = "-".join(created.groups()) if created else ""
    yield from typescript_records(
        pieces, bold, title=stated["title"], authors=[stated["author"]], date=date, keywords=stated["keywords"]
    )


def _decoded(rtf: str) -> str:
    from striprtf.striprtf import rtf_to_text

    try:
        return _whole(rtf_to_text(rtf))
    except (ValueError, LookupError, TypeError, OverflowError) as error:
        raise LecternError(DAMAGED) from error


def _whole(text: str) -> str:
    """A character beyond the first plane comes as two surrogates."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


class _Marking:
    def __init__(self, rtf: str) -> None:
        self._rtf = STARRED_NOTE.sub("", rtf)
        self._styles = {
            number: Style(name.strip(), based[1] if (based := re.search(r"\\sbasedon(\d+)", rest)) else "")
            for number, rest, name in STYLE.findall(rtf.partition("\\stylesheet")[2][:500_000])
        }
        self.signs = {Look(): chr(FIRST_SIGN)}
        self.properties: dict[str, str] = {}

    def with_looks(self, source: Source) -> Iterator[str]:
        """The RTF less what is passed over, with a sign wherever the look changes."""
        look, property_name = Look(), ""
        outer: list[Look] = []
        passed_at = length = 0  # the first is the depth of the group that is being passed over
        for token in rtf_tokens(self._rtf):
            if isinstance(token, str):
                if property_name:
                    self.properties[property_name] += token
                elif not passed_at:
                    check_length(length := length + len(token))
                    yield SIGN.sub("", token).translate(ESCAPES)
                continue
            before = look
            if token.word == "{":
                source.keep_alive()
                outer.append(look)
                if len(outer) > DEEPEST:
                    raise LecternError(TOO_DEEP)
            elif token.word == "}":
                passed_at = 0 if len(outer) == passed_at else passed_at
                look, property_name = outer.pop(), ""
            elif token.word in PASSED_OVER:
                passed_at = passed_at or len(outer)
            elif token.word in PROPERTIES:  # the second of two is the one in Unicode
                property_name = token.word
                self.properties[property_name] = ""
            else:
                look = self._changed(look, token)
            if not passed_at:
                yield _written(token, look)
            if not outer:
                return
            if look != before and not passed_at:
                yield self.signs.setdefault(look, chr(FIRST_SIGN + len(self.signs)))
        raise LecternError(DAMAGED)

    def _changed(self, look: Look, control: Control) -> Look:
        marks, role = look
        word, value = control
        if word in SETS:
            marks = marks & ~SETS[word] if value == 0 else marks | SETS[word]
        elif word in CLEARS:
            marks, role = marks & ~CLEARS[word], flow.BLOCK if word == "pard" else role
        elif word == "s":
            role = role_of_style(self._styles, str(value))
            role = role._replace(level=min(role.level, BODY_TEXT_LEVEL))
        elif word == "outlinelevel" and (value or 0) < BODY_TEXT_LEVEL and role == flow.BLOCK:
            role = flow.heading((value or 0) + 1)
        return Look(marks, role)


def _written(control: Control, look: Look) -> str:
    word, value = control
    if word == "par" and Mark.CELL in look.marks:
        return " "
    if word in RESPELLED or not word.isalpha():
        return RESPELLED.get(word, word)
    return f"\\{word}{'' if value is None else value} "


def _pieces(text: str, looks: list[Look]) -> tuple[list[Piece], set[str]]:
    """The blocks, each followed by its notes, and the texts of those that are all bold."""
    pieces: list[Piece] = []
    bold = set()
    for (marks, role), is_bold, parts, notes in _paragraphs(text, looks):
        line, italics = joined(parts)
        if Mark.CELL in marks:
            row = flow.CELL_SEPARATOR.join(filter(None, map(one_line, line.split(flow.CELL_SEPARATOR))))
            above = [pieces.pop().text] if pieces and pieces[-1].kind == Kind.TABLE else []
            pieces.append(Piece(Kind.TABLE, "\n".join([*above, row])))
        elif line.strip() and role != flow.SKIPPED:
            piece = Piece(role.kind or Kind.PARAGRAPH, line, role.level, italics=italics)
            pieces.append(piece.respaced(one_line(line)) if role.level or role == flow.TITLE else piece.stripped())
            if is_bold:
                bold.add(line.strip())
        for note in notes:
            line, italics = joined(note)
            pieces += [Piece(Kind.NOTE, line, italics=italics)] if line.strip() else []
    return pieces, bold


def _paragraphs(text: str, looks: list[Look]) -> Iterator[tuple[Look, bool, list[Run | Gap], list[list[Run]]]]:
    """For each: the look of its last words, whether all are bold, its runs, and those of its notes."""
    parts: list[Run | Gap] = []
    notes: list[list[Run]] = []
    last, is_bold, in_note = Look(), True, False
    stretches = SIGN.split(f"{chr(FIRST_SIGN)}{text}{chr(FIRST_SIGN)}\n")
    for sign, stretch in zip(stretches[1::2], stretches[2::2], strict=True):
        look = looks[ord(sign) - FIRST_SIGN]
        if Mark.NOTE in look.marks and not in_note:
            parts.append(Gap.MARK)
            notes.append([])
        in_note = Mark.NOTE in look.marks
        if Mark.HIDDEN in look.marks:
            continue
        for number, line in enumerate([stretch] if in_note else stretch.split("\n")):
            if number:
                yield last, is_bold, parts, notes
                parts, notes, last, is_bold = [], [], Look(), True
            run = Run(line.replace("\u2028", "\n"), Mark.ITALIC in look.marks, Mark.RAISED in look.marks)
            if line and in_note:
                notes[-1].append(run)
            elif line:
                parts.append(run)
                if line.strip():
                    last, is_bold = look, is_bold and Mark.BOLD in look.marks
