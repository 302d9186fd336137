"""From a tree of markup to blocks. Each format only says what role its elements play."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import NamedTuple

from engines.readers.limits import check_length
from engines.readers.markup import Element
from engines.readers.runs import Gap, Hyphenation, Run, joined
from engines.text.document import Kind, Milestone, Piece, one_line, visible_length

LINE_ENDS_TO_SPACES = str.maketrans("\r\n", "  ")
CELL_SEPARATOR = " | "


class Shape(Enum):
    INLINE = auto()
    SKIPPED = auto()
    WORD = auto()  # inline, but set off by spaces
    RAISED = auto()
    MARK = auto()  # of a note or a citation: no text, but the words on either side stay apart
    JOINT = auto()  # takes away the spaces around it
    LINE_END = auto()  # of the printed line, where a hyphen may break a word
    PAGE_END = auto()
    BREAK = auto()
    LINE = auto()  # of verse
    BLOCK = auto()
    VERBATIM = auto()  # a block that keeps its line ends
    NOTE = auto()
    TABLE = auto()
    ROW = auto()
    CELL = auto()


class Role(NamedTuple):
    shape: Shape
    kind: Kind | None = None  # of the blocks within; None keeps that of the surroundings
    level: int = 0
    italic: bool | None = None  # None keeps the slant of the surroundings
    speaker: str = ""
    milestone: tuple[str, str] | None = None  # the unit and the label of one that begins here


INLINE, SKIPPED, WORD, JOINT = Role(Shape.INLINE), Role(Shape.SKIPPED), Role(Shape.WORD), Role(Shape.JOINT)
BREAK, LINE, BLOCK, NOTE = Role(Shape.BREAK), Role(Shape.LINE), Role(Shape.BLOCK), Role(Shape.NOTE, Kind.NOTE)
TABLE, ROW, CELL = Role(Shape.TABLE, Kind.TABLE), Role(Shape.ROW), Role(Shape.CELL)
QUOTATION, ABSTRACT = Role(Shape.BLOCK, Kind.QUOTATION), Role(Shape.BLOCK, Kind.ABSTRACT)
TITLE, CODE, CAPTION = Role(Shape.BLOCK, Kind.TITLE), Role(Shape.VERBATIM, Kind.TABLE), Role(Shape.BLOCK, Kind.NOTE)
ITALIC, RAISED, MARK = Role(Shape.INLINE, italic=True), Role(Shape.RAISED), Role(Shape.MARK)
LINE_END, PAGE_END = Role(Shape.LINE_END), Role(Shape.PAGE_END)
GAPS = {Shape.MARK: Gap.MARK, Shape.JOINT: Gap.JOINT, Shape.LINE_END: Gap.LINE_END, Shape.PAGE_END: Gap.PAGE_END}
SPACE, NEW_LINE = Run(" "), Run("\n")

RoleOf = Callable[[Element], Role]

# A cell this long holds prose, and its table only lays out a page.
LONGEST_CELL = 600


def heading(level: int) -> Role:
    return Role(Shape.BLOCK, Kind.HEADING, max(1, level))


def roles(tags: dict[Role, str]) -> dict[str, Role]:
    return {tag: role for role, names in tags.items() for tag in names.split()}


def flow(
    elements: Iterable[Element], role_of: RoleOf, kind: Kind = Kind.PARAGRAPH, hyphenation: Hyphenation | None = None
) -> list[Piece]:
    """The blocks of the elements. A note follows the block that cites it."""
    made = _Flow(role_of, hyphenation)
    for element in elements:
        made.visit(element, Role(Shape.BLOCK, kind))
        made.end_block(Role(Shape.BLOCK, kind))
    return made.pieces


def line_of(element: Element | None, role_of: RoleOf) -> str:
    """A title or a name, without its notes."""
    pieces = [] if element is None else _Flow(role_of).within(element, Kind.PARAGRAPH)
    return one_line(" ".join(piece.text for piece in pieces if piece.kind != Kind.NOTE))


class _Flow:
    def __init__(self, role_of: RoleOf, hyphenation: Hyphenation | None = None) -> None:
        self.pieces: list[Piece] = []
        self._role_of, self._hyphenation = role_of, hyphenation
        self._parts: list[Run | Gap] = []
        self._notes: list[Piece] = []
        self._milestones: list[Milestone] = []
        self._length = 0
        self._is_italic = self._is_raised = False

    def within(self, element: Element, kind: Kind) -> list[Piece]:
        """The blocks of a note or a cell, which stand apart from the text in hand."""
        made, context = _Flow(self._role_of, self._hyphenation), Role(Shape.BLOCK, kind)
        made.contents(element, context)
        made.end_block(context)
        return made.pieces

    def visit(self, element: Element, context: Role) -> None:
        role = self._role_of(element)
        around = self._is_italic, self._is_raised
        if role.italic is not None:
            self._is_italic = role.italic
        if role.milestone:
            before = sum(visible_length(part.text) for part in self._parts if isinstance(part, Run))
            self._milestones.append(Milestone(before, *role.milestone))
        match role.shape:
            case Shape.INLINE | Shape.RAISED:
                self._is_raised |= role.shape == Shape.RAISED
                self.contents(element, context)
            case Shape.WORD | Shape.LINE | Shape.ROW | Shape.CELL:
                edge = SPACE if role.shape in (Shape.WORD, Shape.CELL) else NEW_LINE
                self._parts.append(edge)
                self.contents(element, context)
                # Punctuation that an encoder left after a line's end belongs to that line.
                if role.shape != Shape.LINE or not (element.tail or "").strip():
                    self._parts.append(edge)
            case Shape.BREAK:
                self._parts.append(NEW_LINE)
            case Shape.MARK | Shape.JOINT | Shape.LINE_END | Shape.PAGE_END:
                self._parts.append(GAPS[role.shape])
            case Shape.NOTE:
                self._parts.append(Gap.MARK)
                notes = self.within(element, Kind.NOTE)
                self._notes += [Piece(Kind.NOTE, note.text, italics=note.italics) for note in notes]
            case Shape.TABLE:
                self.end_block(context)
                self._table(element)
            case Shape.BLOCK | Shape.VERBATIM:
                keeps_kind = role.kind is None or context.kind in (Kind.NOTE, Kind.ABSTRACT)
                inner = context._replace(shape=role.shape) if keeps_kind else role
                inner = inner._replace(speaker=role.speaker or context.speaker)
                self.end_block(context)
                self.contents(element, inner)
                self.end_block(inner)
        self._is_italic, self._is_raised = around

    def contents(self, element: Element, context: Role) -> None:
        self._add(element.text, context)
        for child in element:
            self.visit(child, context)
            self._add(child.tail, context)

    def end_block(self, context: Role) -> None:
        if self._parts:
            (text, italics), self._parts = joined(self._parts, self._hyphenation), []
            if text.strip():
                self._length += len(text.strip())
                check_length(self._length)
                kind = context.kind or Kind.PARAGRAPH
                piece = Piece(kind, text, context.level, speaker=context.speaker, italics=italics)
                piece, self._milestones = piece._replace(milestones=tuple(self._milestones)), []
                is_name = kind in (Kind.HEADING, Kind.TITLE)
                self.pieces.append(piece.respaced(one_line(text)) if is_name else piece.stripped())
        self.pieces += self._notes
        self._notes = []

    def _add(self, text: str | None, context: Role) -> None:
        if text:
            text = text if context.shape == Shape.VERBATIM else text.translate(LINE_ENDS_TO_SPACES)
            self._parts.append(Run(text, self._is_italic, self._is_raised))

    def _table(self, table: Element) -> None:
        rows: list[list[list[Piece]]] = []
        beside: list[Piece] = []

        def collect(element: Element) -> None:
            for child in element:
                shape = self._role_of(child).shape
                if shape == Shape.ROW or (shape == Shape.CELL and not rows):
                    rows.append([])
                if shape == Shape.CELL:
                    rows[-1].append(self.within(child, Kind.PARAGRAPH))
                elif shape in (Shape.ROW, Shape.INLINE):
                    collect(child)
                else:
                    beside.extend(flow([child], self._role_of))

        collect(table)
        cells = [cell for row in rows for cell in row]
        within = [piece for cell in cells for piece in cell]
        if len(cells) == 1 or any(sum(len(piece.text) for piece in cell) > LONGEST_CELL for cell in cells):
            self.pieces += beside + within
            return
        texts = [[one_line(" ".join(p.text for p in cell if p.kind != Kind.NOTE)) for cell in row] for row in rows]
        text = "\n".join(CELL_SEPARATOR.join(filter(None, row)) for row in texts).strip()
        self.pieces += [*beside, Piece(Kind.TABLE, text)] if text else beside
        self.pieces += [piece for piece in within if piece.kind == Kind.NOTE]
