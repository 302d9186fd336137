"""The Keywords workspace's view: a list to accept and reject from, all by keyboard."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QFont
from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from engines.keywords.verdicts import Verdict
from engines.text.document import Span
from widgets.notice import Notice
from widgets.style import GREEN, button, chooser, muted, on_key, plain_label, row, tint
from widgets.tables import Column, Table

VERDICT_TEXTS = {None: "", Verdict.ACCEPTED: "✓ Accepted", Verdict.REJECTED: "✕ Rejected"}
KEY_HELP = "Keys: A accept · R reject · U undo · K add your own · N next document · P previous · F find in the text"
LONGEST_GIVEN = 300


@dataclass
class KeywordRow:
    phrase: str
    spans: Sequence[Span] | None = None  # None until it has been looked for
    verdict: Verdict | None = None
    suggested_by: str | None = None


COLUMNS: list[Column[KeywordRow]] = [
    Column("Keyword", lambda entry: entry.phrase),
    Column(
        "In text", lambda entry: "" if entry.spans is None else f"{len(entry.spans):,}×" if entry.spans else "no", 8
    ),
    Column("Decision", lambda entry: VERDICT_TEXTS[entry.verdict], 13),
]


class KeywordPanel(QWidget):
    accepted = Signal()
    rejected = Signal()
    added = Signal(str)
    undo_wanted = Signal()
    step_wanted = Signal(int)  # through the documents
    find_wanted = Signal()

    def __init__(self, methods: Iterable[tuple[str, str, str]]) -> None:
        super().__init__()
        self.method = chooser("Keyword method", methods)
        self.notice = Notice()
        self.table: Table[KeywordRow] = Table("Keywords", padding=14)
        self.table.contents.roles[Qt.ItemDataRole.FontRole] = self._font
        self.table.contents.roles[Qt.ItemDataRole.BackgroundRole] = self._background
        self.table.contents.roles[Qt.ItemDataRole.ForegroundRole] = self._foreground
        self.given = plain_label()
        self.entry = QLineEdit(placeholderText="Add your own keyword, then press Enter")
        self.entry.setAccessibleName("Your own keyword")
        self.entry.returnPressed.connect(self._add)
        self.accept_button = button("Accept", "Accept the selected keyword (A or Enter)")
        self.reject_button = button("Reject", "Reject the selected keyword (R or Delete)")
        self.undo_button = button("Undo", "Take back the last decision (U)")
        self.next_button = button("Next document", "Go to the next document in the list (N)")
        self._connect()

        layout = QVBoxLayout(self)
        layout.addLayout(row(plain_label("Suggest", wrap=False), self.method, stretch=self.method))
        layout.addWidget(self.notice)
        layout.addWidget(self.table, 1)
        layout.addWidget(self.given)
        layout.addWidget(self.entry)
        layout.addLayout(row(self.accept_button, self.reject_button, self.undo_button, self.next_button))
        layout.addWidget(plain_label(KEY_HELP))
        self.setFocusProxy(self.table)
        self.show_rows([], None)
        self.show_given([])

    def show_rows(self, rows: Sequence[KeywordRow], current: int | None) -> None:
        scrolled = self.table.verticalScrollBar().value()
        self.table.fill(rows, COLUMNS)
        self.table.verticalScrollBar().setValue(scrolled)
        self.table.move_to(current)
        self.accept_button.setEnabled(bool(rows))
        self.reject_button.setEnabled(bool(rows))

    def show_given(self, keywords: Sequence[str]) -> None:
        text = "; ".join(keywords)
        self.given.setText(f"Came with the document: {text[:LONGEST_GIVEN]}{'…' * (len(text) > LONGEST_GIVEN)}")
        self.given.setVisible(bool(keywords))

    def _connect(self) -> None:
        for widget, keys, act in [
            (self.accept_button, ["A", "Return", "Enter"], self.accepted.emit),
            (self.reject_button, ["R", "Delete", "Backspace"], self.rejected.emit),
            (self.undo_button, ["U"], self.undo_wanted.emit),
            (self.next_button, ["N"], lambda: self.step_wanted.emit(1)),
            (None, ["P"], lambda: self.step_wanted.emit(-1)),
            (None, ["K", "+"], self.entry.setFocus),
            (None, ["F"], self.find_wanted.emit),
        ]:
            for key in keys:
                on_key(self.table, key, act)
            if widget:
                # The list keeps the focus, so that mouse and keys can be mixed.
                widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
                widget.clicked.connect(lambda _=False, act=act: act())
        on_key(self.entry, "Escape", self.table.setFocus)

    def _add(self) -> None:
        if self.entry.text().strip():
            self.added.emit(self.entry.text())
        self.table.setFocus()

    def _font(self, entry: KeywordRow) -> QFont:
        font = QFont(self.font())
        font.setBold(entry.verdict == Verdict.ACCEPTED)
        return font

    def _background(self, entry: KeywordRow) -> QColor | None:
        return tint(GREEN, 0.18) if entry.verdict == Verdict.ACCEPTED else None

    def _foreground(self, entry: KeywordRow) -> QColor | None:
        return muted(self.palette()) if entry.verdict == Verdict.REJECTED else None
