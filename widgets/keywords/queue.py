"""The review queue: each document's state, and how far the work has come."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QVBoxLayout, QWidget

from engines.text.document import Summary
from widgets.parts.style import button, chooser, on_key, plain_label, plain_tip, row
from widgets.parts.tables import Column, Table


class QueuePage(QWidget):
    review_wanted = Signal()
    toggle_wanted = Signal()

    def __init__(self, filters: Iterable[str]) -> None:
        super().__init__()
        self._place = 0
        self.shown = chooser("Which documents to queue", ((title, title, "") for title in filters))
        self.untagged = QCheckBox("Leave out the archive")
        self.untagged.setToolTip("The documents that came with keywords")
        self.counts = plain_label()
        self.table: Table[Summary] = Table("Review queue")
        self.table.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda summary: plain_tip(summary.title)
        self.table.set_placeholder("Nothing is in this queue.\nImport articles, or change the filters above.")
        self.review_button = button("Review", "Tag the selected document")
        self.toggle_button = button("Done", "Mark the selected document done, or open it again")
        self.export_button = button("Export…", "Save the accepted keywords as a spreadsheet ")
        self.review_button.clicked.connect(self.review_wanted)
        self.toggle_button.clicked.connect(self.toggle_wanted)
        self.table.doubleClicked.connect(self.review_wanted)
        for key, signal in (("Return", self.review_wanted), ("D", self.toggle_wanted)):
            on_key(self.table, key, signal.emit)

        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 6, 0, 0)
        layout.addWidget(self.shown)
        layout.addWidget(self.untagged)
        layout.addWidget(self.counts)
        layout.addWidget(self.table, 1)
        layout.addLayout(row(self.review_button, self.toggle_button, self.export_button))
        self.setFocusProxy(self.table)

    def select(self, document_id: str | None) -> None:
        """Selects the document or, if it has left the queue, the one that took its place."""
        rows = self.table.rows
        self._place = next((i for i, summary in enumerate(rows) if summary.id == document_id), self._place)
        self.table.move_to(min(self._place, len(rows) - 1) if rows else None)

    def show_queue(
        self, queue: Sequence[Summary], state: Callable[[Summary], str], accepted: Callable[[Summary], str]
    ) -> None:
        scrolled = self.table.verticalScrollBar().value()
        columns = [Column("State", state, 12), Column("Accepted", accepted, 18, gives_way=True)]
        self.table.fill(queue, [Column("Title", lambda summary: summary.title), *columns])
        self.table.verticalScrollBar().setValue(scrolled)
        self.review_button.setEnabled(bool(queue))
        self.toggle_button.setEnabled(bool(queue))
