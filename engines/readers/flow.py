"""From a tree of markup to blocks. Each format only says what role its elements play."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import NamedTuple

from engines.readers.limits import check_length
from engines.readers.markup import Element
from engines.text.document import Kind, Piece, one_line

LINE_ENDS_TO_SPACES = str.maketrans("\r\n", "  ")
CELL_SEPARATOR = " | "
JOIN = "\ue000"  # private use: marks a line break within a word until the spaces around it are known


class Shape(Enum):
    INLINE = auto()
    SKIPPED = auto()
    WORD = auto()  # inline, but set off by spaces
    JOINT = auto()  # takes away the spaces around it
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


INLINE, SKIPPED, WORD, JOINT = Role(Shape.INLINE), Role(Shape.SKIPPED), Role(Shape.WORD), Role(Shape.JOINT)
BREAK, LINE, BLOCK, NOTE = Role(Shape.BREAK), Role(Shape.LINE), Role(Shape.BLOCK), Role(Shape.NOTE, Kind.NOTE)
TABLE, ROW, CELL = Role(Shape.TABLE, Kind.TABLE), Role(Shape.ROW), Role(Shape.CELL)
QUOTATION, ABSTRACT = Role(Shape.BLOCK, Kind.QUOTATION), Role(Shape.BLOCK, Kind.ABSTRACT)
TITLE, CODE, CAPTION = Role(Shape.BLOCK, Kind.TITLE), Role(Shape.VERBATIM, Kind.TABLE), Role(Shape.BLOCK, Kind.NOTE)

RoleOf = Callable[[Element], Role]

# A cell this long holds prose, and its table only lays out a page.
LONGEST_CELL = 600


def heading(level: int) -> Role:
    return Role(Shape.BLOCK, Kind.HEADING, max(1, level))


def roles(tags: dict[Role, str]) -> dict[str, Role]:
    return {tag: role for role, names in tags.items() for tag in names.split()}


def flow(elements: Iterable[Element], role_of: RoleOf, kind: Kind = Kind.PARAGRAPH) -> list[Piece]:
    """The blocks of the elements. A note follows the block that cites it."""
    made = _Flow(role_of)
    for element in elements:
        made.visit(element, Role(Shape.BLOCK, kind))
        made.end_block(Role(Shape.BLOCK, kind))
    return made.pieces


def line_of(element: Element | None, role_of: RoleOf) -> str:
    """A title or a name, without its notes."""
    pieces = [] if element is None else _within(element, role_of, Kind.PARAGRAPH)
    return one_line(" ".join(piece.text for piece in pieces if piece.kind != Kind.NOTE))


def _within(element: Element, role_of: RoleOf, kind: Kind) -> list[Piece]:
    made, context = _Flow(role_of), Role(Shape.BLOCK, kind)
    made.contents(element, context)
    made.end_block(context)
    return made.pieces


class _Flow:
    def __init__(self, role_of: RoleOf) -> None:
        self.pieces: list[Piece] = []
        self._role_of = role_of
        self._parts: list[str] = []
        self._notes: list[Piece] = []
        self._length = 0

    def visit(self, element: Element, context: Role) -> None:
        role = self._role_of(element)
        match role.shape:
            case Shape.INLINE:
                self.contents(element, context)
            case Shape.WORD | Shape.LINE | Shape.ROW | Shape.CELL:
                edge = " " if role.shape in (Shape.WORD, Shape.CELL) else "\n"
                # Punctuation that an encoder left after a line's end belongs to that line.
                is_trailed = role.shape == Shape.LINE and (element.tail or "").strip()
                self._parts.append(edge)
                self.contents(element, context)
                self._parts.append("" if is_trailed else edge)
            case Shape.BREAK:
                self._parts.append("\n")
            case Shape.JOINT:
                self._parts.append(JOIN)
            case Shape.NOTE:
                self._notes += [Piece(Kind.NOTE, piece.text) for piece in _within(element, self._role_of, Kind.NOTE)]
            case Shape.TABLE:
                self.end_block(context)
                self._table(element)
            case Shape.BLOCK | Shape.VERBATIM:
                keeps_kind = role.kind is None or context.kind in (Kind.NOTE, Kind.ABSTRACT)
                inner = context._replace(shape=role.shape) if keeps_kind else role
                self.end_block(context)
                self.contents(element, inner)
                self.end_block(inner)

    def contents(self, element: Element, context: Role) -> None:
        self._add(element.text, context)
        for child in element:
            self.visit(child, context)
            self._add(child.tail, context)

    def end_block(self, context: Role) -> None:
        if self._parts:
            text, self._parts = "".join(self._parts), []
            if JOIN in text:
                *broken, last = text.split(JOIN)
                text = "".join([*(part.strip().rstrip("-¬") for part in broken), last.lstrip()])
            if text := text.strip():
                self._length += len(text)
                check_length(self._length)
                is_name = context.kind in (Kind.HEADING, Kind.TITLE)
                kind = context.kind or Kind.PARAGRAPH
                self.pieces.append(Piece(kind, one_line(text) if is_name else text, context.level))
        self.pieces += self._notes
        self._notes = []

    def _add(self, text: str | None, context: Role) -> None:
        if text:
            self._parts.append(text if context.shape == Shape.VERBATIM else text.translate(LINE_ENDS_TO_SPACES))

    def _table(self, table: Element) -> None:
        rows: list[list[list[Piece]]] = []
        beside: list[Piece] = []

        def collect(element: Element) -> None:
            for child in element:
                shape = self._role_of(child).shape
                if shape == Shape.ROW or (shape == Shape.CELL and not rows):
                    rows.append([])
                if shape == Shape.CELL:
                    rows[-1].append(_within(child, self._role_of, Kind.PARAGRAPH))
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
        self.pieces += [*beside, *[Piece(Kind.TABLE, text)] * bool(text), *(p for p in within if p.kind == Kind.NOTE)]
