"""The texts behind a figure or a number."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt

from engines.text.document import Summary
from widgets.parts.style import plain_tip
from widgets.parts.tables import Column, Table


class Listed(NamedTuple):
    text: Summary
    cells: Sequence[str]  # those after its title


class TextList(Table[Listed]):
    def __init__(self, name: str) -> None:
        super().__init__(name, padding=9)
        self.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda row: plain_tip(
            "\n".join([row.text.title, *row.cells])
        )

    def show_texts(self, rows: Sequence[Listed], columns: Sequence[tuple[str, int]]) -> None:
        """Each column after the title has a heading and a width in digits."""

        def column(index: int) -> Column[Listed]:
            return Column(columns[index][0], lambda row: row.cells[index], columns[index][1])

        self.fill(rows, [Column("Text", lambda row: row.text.title), *map(column, range(len(columns)))])
