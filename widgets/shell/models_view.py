"""The page that lists the pretrained models."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressBar

from engines.text.models import Model
from widgets.parts.buttons import Button
from widgets.parts.layout import STRETCH, PageView, label
from widgets.parts.style import plain_tip
from widgets.parts.tables import Column, Table


class ModelRow(NamedTuple):
    model: Model
    state: str


COLUMNS: list[Column[ModelRow]] = [
    Column("Model", lambda r: f"{r.model.title[0].upper()}{r.model.title[1:]}\n{r.model.name}", 30),
    Column("What it is for", lambda r: r.model.purpose),
    Column("Size", lambda r: f"{r.model.megabytes} MB", 9),
    Column("Licence", lambda r: r.model.licence, 16, gives_way=True),
    Column("State", lambda r: r.state, 17),
]


class ModelsView(PageView):
    def __init__(self, folder: str) -> None:
        super().__init__()
        self.table: Table[ModelRow] = Table("Models", padding=self.fontMetrics().height() + 14)
        self.table.setWordWrap(True)
        self.table.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda row: plain_tip(row.model.purpose)
        self.download_button = Button("Download", "download", kind="primary", tip="Fetch this model from its makers")
        self.folder_button = Button("Take from a folder…", "folder-open", tip="Use a copy that you already have")
        self.remove_button = Button("Remove", "trash-2", tip="Free the space. Your projects stay as they are")
        self.stop_button = Button("Stop", "x", tip="Cancel this download or copy")
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Progress")
        purpose = "Lectern offers each model when it is first needed, and your texts are never sent anywhere."
        place = label(f"{purpose} Downloaded models are kept in {folder}.", "muted", wrap=True)
        place.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.add_tools(
            self.download_button, self.folder_button, self.remove_button, STRETCH, self.bar, self.stop_button
        )
        self.add(self.table, place, stretch=self.table)
        self.setFocusProxy(self.table)

    def show_rows(self, rows: Sequence[ModelRow]) -> None:
        if rows != self.table.rows:
            current = max(self.table.currentIndex().row(), 0)
            self.table.fill(rows, COLUMNS)
            self.table.move_to(current)

    def show_progress(self, is_busy: bool, fraction: float | None) -> None:
        self.bar.setVisible(is_busy)
        self.stop_button.setVisible(is_busy)
        self.bar.setMaximum(0 if fraction is None else 100)
        self.bar.setValue(round((fraction or 0) * 100))
