"""What the window shows when no project is open."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from widgets.parts.notice import Notice
from widgets.parts.style import button, plain_label, plain_tip, row, scaled_font
from widgets.parts.tables import Column, Table

WIDTH = 600
RECENT_COLUMNS: list[Column[Path]] = [
    Column("Recent project", lambda path: path.stem, 28),
    Column("Folder", lambda path: str(path.parent)),
]


class StartScreen(QWidget):
    recent_chosen = Signal(Path)

    def __init__(self) -> None:
        super().__init__()
        title = plain_label("Lectern")
        title.setFont(scaled_font(self.font(), 2.6, bold=True))
        purpose = plain_label(
            "Choose keywords, find the passages where a concept is present, see how complexity moves along a text, "
            "and check a paper's keywords against its structure. Your texts stay on this computer."
        )
        purpose.setFont(scaled_font(self.font(), 1.15))
        self.new_button = button("&New project…", "Start an empty project")
        self.open_button = button("&Open project…", "Open a .lectern file")
        self.sample_button = button("Try the &sample", "Six short texts, written by a language model")
        for big in (self.new_button, self.open_button, self.sample_button):
            big.setMinimumHeight(3 * self.fontMetrics().height())
        self.notice = Notice()
        self.recent: Table[Path] = Table("Recent projects", padding=12)
        self.recent.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda path: plain_tip(str(path))
        self.recent.clicked.connect(self._open_recent)
        self.recent.activated.connect(self._open_recent)

        column = QWidget(maximumWidth=WIDTH)
        layout = QVBoxLayout(column)
        layout.setSpacing(14)
        layout.addStretch(2)
        layout.addWidget(title)
        layout.addWidget(purpose)
        layout.addLayout(row(self.new_button, self.open_button, self.sample_button))
        layout.addWidget(plain_label("Or drop a folder of texts here. The sample's texts are model-written."))
        layout.addWidget(self.notice)
        layout.addWidget(self.recent)
        layout.addStretch(3)
        QHBoxLayout(self).addWidget(column)

    def show_recent(self, paths: Sequence[Path]) -> None:
        self.recent.fill(paths, RECENT_COLUMNS)
        self.recent.setVisible(bool(paths))

    def _open_recent(self) -> None:
        if path := self.recent.current:
            self.recent_chosen.emit(path)
