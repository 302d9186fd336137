"""The page that lists the pretrained models and names the device."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QHeaderView, QProgressBar, QVBoxLayout, QWidget

from engines.text.models import Model
from widgets.parts.notice import Notice
from widgets.parts.style import button, chooser, plain_label, resize_within_screen, row
from widgets.parts.tables import Column, Table


class ModelRow(NamedTuple):
    model: Model
    state: str


COLUMNS: list[Column[ModelRow]] = [
    Column("Model", lambda r: f"{r.model.title[0].upper()}{r.model.title[1:]}\n{r.model.name}", 38),
    Column("What it is for", lambda r: r.model.purpose),
    Column("Size", lambda r: f"{r.model.megabytes} MB", 9),
    Column("Licence", lambda r: r.model.licence, 13),
    Column("State", lambda r: r.state, 17),
]


class ModelsDialog(QDialog):
    def __init__(self, parent: QWidget, folder: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Models and device")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.table: Table[ModelRow] = Table("Models", padding=self.fontMetrics().height() + 12)
        self.table.setWordWrap(True)
        self.table.verticalHeader().setMinimumSectionSize(self.table.verticalHeader().defaultSectionSize())
        self.table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.download_button = button("&Download", "Fetch this model from its makers")
        self.folder_button = button("Take from a &folder…", "Use a copy that you already have, with no internet")
        self.remove_button = button("&Remove", "Free the space. Your projects stay as they are")
        self.stop_button = button("&Stop", "Cancel this download or copy")
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Progress")
        self.notice = Notice()
        self.devices = chooser("Run models on")
        self.devices.setMinimumContentsLength(14)
        self.in_use = plain_label()
        self.advice = Notice()

        purpose = plain_label(
            "Lectern offers each model when it is first needed, and your texts are never sent anywhere. "
            f"Downloaded models are kept in {folder}."
        )
        purpose.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        devices_label = plain_label("Run &models on", wrap=False)
        devices_label.setBuddy(self.devices)
        box = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        box.rejected.connect(self.reject)
        buttons = self.download_button, self.folder_button, self.remove_button, self.stop_button
        for each in buttons:
            each.setAutoDefault(False)
        actions = row(*buttons[:3])
        actions.addStretch()
        actions.addWidget(self.bar)
        actions.addWidget(self.stop_button)

        layout = QVBoxLayout(self)
        layout.addWidget(purpose)
        layout.addWidget(self.table, 1)
        layout.addLayout(actions)
        layout.addWidget(self.notice)
        layout.addSpacing(10)
        layout.addLayout(row(devices_label, self.devices, self.in_use, stretch=self.in_use))
        layout.addWidget(self.advice)
        layout.addWidget(box)
        resize_within_screen(self, 920, 500)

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
