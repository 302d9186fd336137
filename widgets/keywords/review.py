"""The page on which a document is tagged: a list to accept and reject from, all by keyboard."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QFont, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QProgressBar, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from engines.keywords.verdicts import Verdict
from engines.text.document import Span
from widgets.keywords.entry import KeywordEntry
from widgets.parts.notice import Notice
from widgets.parts.style import GREEN, button, chooser, muted, on_key, plain_label, plain_tip, row, tint
from widgets.parts.tables import Column, Table

VERDICT_TEXTS = {None: "", Verdict.ACCEPTED: "✓ Accepted", Verdict.REJECTED: "✕ Rejected"}
ADDING = "Add your own (K), or select words in the text (T)"
RELATED_IN_VIEW, LINES_FOR_EVERYTHING = 3, 39


@dataclass
class KeywordRow:
    phrase: str
    spans: Sequence[Span] | None = None  # None until it has been looked for
    verdict: Verdict | None = None
    suggested_by: str | None = None
    score: float | None = None
    use: str = ""  # how often other documents use it


class Article(NamedTuple):
    id: str
    title: str
    detail: str


COLUMNS: list[Column[KeywordRow]] = [
    Column("Keyword", lambda entry: entry.phrase),
    Column(
        "In text", lambda entry: "" if entry.spans is None else f"{len(entry.spans):,}×" if entry.spans else "no", 7
    ),
    Column("Decision", lambda entry: VERDICT_TEXTS[entry.verdict], 12),
    Column("Used", lambda entry: entry.use, 8),
]


class ArticleList(Table[Article]):
    """A few lines of articles. A click or Enter opens one."""

    wanted = Signal(str)

    def __init__(self, name: str, lines: int) -> None:
        super().__init__(name, padding=4)
        self.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda entry: plain_tip(f"{entry.title}\n{entry.detail}")
        self.setFixedHeight((lines + 1) * self.verticalHeader().defaultSectionSize() + 2 * self.frameWidth())
        self.clicked.connect(self._open)
        on_key(self, "Return", self._open)

    def show_articles(self, articles: Sequence[Article], heading: str, detail: str = "") -> None:
        columns: list[Column[Article]] = [Column(heading, lambda entry: entry.title)]
        self.fill(articles, [*columns, Column(detail, lambda entry: entry.detail, 20)] if detail else columns)

    def enter(self) -> None:
        if self.rows:
            self.setFocus()
            self.move_to(0)

    def _open(self) -> None:
        if self.current:
            self.wanted.emit(self.current.id)


class ReviewPage(QWidget):
    accepted = Signal()
    rejected = Signal()
    added = Signal(str)
    corrected = Signal(object, str)  # a KeywordRow, and its new spelling
    block_wanted = Signal()
    undo_wanted = Signal()
    more_wanted = Signal()
    again_wanted = Signal()
    copy_wanted = Signal()
    done_wanted = Signal()
    step_wanted = Signal(int)  # through the queue
    find_wanted = Signal()
    reader_wanted = Signal()
    paste_wanted = Signal()
    write_wanted = Signal()
    back_wanted = Signal()  # from a related article

    def __init__(self) -> None:
        super().__init__()
        self._correcting: KeywordRow | None = None
        self._could_be_related, self._given = False, ""
        self.notice = Notice()
        self.method = chooser("Keyword method")
        self.progress = QProgressBar()
        self.progress.setAccessibleName("Progress through the queue")
        self.progress.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.new_button = button("New article", "Paste or type an article. In the list, Ctrl+V does it in one step")
        self.table: Table[KeywordRow] = Table("Keywords")
        self.table.contents.roles[Qt.ItemDataRole.FontRole] = self._font
        self.table.contents.roles[Qt.ItemDataRole.BackgroundRole] = self._background
        self.table.contents.roles[Qt.ItemDataRole.ForegroundRole] = self._foreground
        self.table.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda entry: plain_tip(entry.phrase)
        self.why = plain_label()
        self.why.setAccessibleName("Why this keyword")
        self.why.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.why.setMinimumSize(1, 2 * self.fontMetrics().lineSpacing())
        self.given = plain_label(wrap=False)
        self.given.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.related = ArticleList("Related articles", RELATED_IN_VIEW)
        self.entry = KeywordEntry("Your own keyword", ADDING)
        self.add_button = button("Add", "Accept what is in the box (Enter)")
        self.buttons: dict[str, QPushButton] = {}

        top = row(self.method, self.progress, self.new_button)
        top.setStretch(0, 2)
        top.setStretch(1, 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 6, 0, 0)
        layout.addWidget(self.notice)
        layout.setSpacing(4)
        layout.addLayout(top)
        layout.addWidget(self.table, 1)
        layout.addWidget(self.why)
        layout.addWidget(self.given)
        layout.addLayout(row(self.entry, self.add_button, stretch=self.entry))
        layout.addLayout(self._actions())
        layout.addWidget(self.related)
        self.setFocusProxy(self.table)
        self.entry.entered.connect(self._enter)
        self.entry.left.connect(self.leave_entry)
        self.add_button.clicked.connect(lambda: self._enter(self.entry.text()))
        self.table.doubleClicked.connect(lambda: self.accepted.emit())
        on_key(self.related, "Escape", self._leave_related)
        self.related.wanted.connect(self._leave_related)
        self.show_rows([], None)
        self.show_given([])
        self.related.set_placeholder("No other article shares its tags.")
        self.show_related([], False)

    def show_methods(self, methods: Sequence[tuple[str, str, str]], chosen: str) -> None:
        if [name for name, _, _ in methods] == [self.method.itemData(i) for i in range(self.method.count())]:
            return  # its list may be open
        self.method.clear()
        for name, title, tip in methods:
            self.method.addItem(title, name)
            self.method.setItemData(self.method.count() - 1, plain_tip(tip), Qt.ItemDataRole.ToolTipRole)
        self.method.setCurrentIndex(max(self.method.findData(chosen), 0))

    def show_rows(self, rows: Sequence[KeywordRow], current: int | None) -> None:
        scrolled = self.table.verticalScrollBar().value()
        self.table.fill(rows, COLUMNS)
        self.table.verticalScrollBar().setValue(scrolled)
        self.table.move_to(current)
        for key in "AREMC":
            self.buttons[key].setEnabled(bool(rows))

    def show_answering(self, title: str, provenance: str) -> None:
        """Shows in the first entry, "Automatic", which method it currently stands for."""
        self.method.setItemText(0, f"Automatic: {title}" if self.method.currentIndex() == 0 else "Automatic")
        self.method.setToolTip(plain_tip(provenance))

    def show_given(self, keywords: Sequence[str]) -> None:
        self._given = f"Came with: {'; '.join(keywords)}"
        self.given.setToolTip(plain_tip(self._given))
        self._make_room()
        self.given.setVisible(bool(keywords))

    def show_related(self, articles: Sequence[Article], could_be_any: bool) -> None:
        if articles != self.related.rows or not self.related.contents.columns:
            self.related.show_articles(articles, "Related articles (L)", "Shared tags")
        self._could_be_related = could_be_any
        self._make_room()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._make_room()

    def show_progress(self, done: int, total: int, is_this_done: bool) -> None:
        self.progress.setEnabled(bool(total))
        self.progress.setRange(0, max(total, 1))
        self.progress.setValue(done)
        self.progress.setFormat(f"{done:,} of {total:,} done")
        for key in "ND":
            self.buttons[key].setEnabled(bool(total))
        self.buttons["D"].setText("✓ Done (D)" if is_this_done else "Done (D)")

    def start_adding(self, text: str) -> None:
        self._correcting = None
        self.add_button.setText("Add")
        self.entry.setText(text)

    def leave_entry(self) -> None:
        self.start_adding("")
        self.table.setFocus()

    def _make_room(self) -> None:
        """In a low window the keywords come first, and the related articles appear when they are asked for."""
        self.given.setText(self.fontMetrics().elidedText(self._given, Qt.TextElideMode.ElideRight, self.width()))
        is_roomy = self.height() >= LINES_FOR_EVERYTHING * self.fontMetrics().lineSpacing()
        self.related.setVisible(self._could_be_related and (is_roomy or self.related.hasFocus()))

    def _enter_related(self) -> None:
        self.related.setVisible(self._could_be_related)
        self.related.enter()

    def _leave_related(self) -> None:
        self.table.setFocus()
        self._make_room()

    def _actions(self) -> QGridLayout:
        grid = QGridLayout()
        for title, tip, keys, act in [
            ("Accept", "Accept the selected keyword", ["A", "Return"], self.accepted.emit),
            ("Reject", "Reject it for this document", ["R", "Delete", "Backspace"], self.rejected.emit),
            ("Correct", "Change its spelling, and accept that", ["E"], self._start_correcting),
            ("Undo", "Take back the last decision", ["U"], self.undo_wanted.emit),
            ("Ten more", "Suggest ten more keywords", ["M"], self.more_wanted.emit),
            ("Copy", "Copy the accepted keywords", ["C", "Ctrl+C"], self.copy_wanted.emit),
            ("Next", "Go to the next document, and leave this one open", ["N"], lambda: self.step_wanted.emit(1)),
            ("Done", "Mark this document done, and go to the next that is not", ["D"], self.done_wanted.emit),
            ("", "", ["P"], lambda: self.step_wanted.emit(-1)),
            ("", "", ["K", "+"], self.entry.setFocus),
            ("", "", ["F"], self.find_wanted.emit),
            ("", "", ["T"], self.reader_wanted.emit),
            ("", "", ["L"], self._enter_related),
            ("", "", ["B"], self.block_wanted.emit),
            ("", "", ["S", "F5"], self.again_wanted.emit),
            ("", "", ["W"], self.write_wanted.emit),
            ("", "", ["Escape"], self.back_wanted.emit),
            ("", "", ["Ctrl+V"], self.paste_wanted.emit),
        ]:
            for key in keys:
                on_key(self.table, key, act)
            if title:
                made = button(f"{title} ({keys[0]})", tip)
                # The list keeps the focus, so that mouse and keys can be mixed.
                made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
                made.clicked.connect(lambda _=False, act=act: act())
                grid.addWidget(made, *divmod(len(self.buttons), 4))
                self.buttons[keys[0]] = made
        return grid

    def _start_correcting(self) -> None:
        if current := self.table.current:
            self._correcting = current
            self.add_button.setText("Accept")
            self.entry.setText(current.phrase)
            self.entry.setFocus()
            self.entry.selectAll()

    def _enter(self, text: str) -> None:
        correcting = self._correcting
        self.leave_entry()
        if text.strip() and correcting:
            self.corrected.emit(correcting, text)
        elif text.strip():
            self.added.emit(text)

    def _font(self, entry: KeywordRow) -> QFont:
        font = QFont(self.font())
        font.setBold(entry.verdict == Verdict.ACCEPTED)
        return font

    def _background(self, entry: KeywordRow) -> QColor | None:
        return tint(GREEN, 0.18) if entry.verdict == Verdict.ACCEPTED else None

    def _foreground(self, entry: KeywordRow) -> QColor | None:
        return muted(self.palette()) if entry.verdict == Verdict.REJECTED else None
