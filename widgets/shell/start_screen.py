"""What the window shows when no project is open. It asks what the user came to do."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEvent, QMimeData, QRect, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from widgets.parts.buttons import Button, paint_box
from widgets.parts.icons import paint_icon
from widgets.parts.layout import STRETCH, Card, column, label, scrolling, section_heading, strong_label, toolbar
from widgets.parts.notice import Notice
from widgets.parts.style import plain_tip
from widgets.parts.tables import Column, Table
from widgets.parts.theme import colour, serif_font
from widgets.parts.tokens import CARD_RADIUS, GAP, MARGIN, TIGHT, TITLE_TYPE

WIDEST = 1040
BADGE, BADGE_ICON = 36, 20
RECENT_ROWS = 4
RECENT_COLUMNS: list[Column[Path]] = [
    Column("Project", lambda path: path.stem, 40),
    Column("Folder", lambda path: str(path.parent)),
]


class Purpose(NamedTuple):
    workspace: str
    icon: str
    title: str
    promise: str
    texts: str  # what this user calls them
    sample: str


PURPOSES = (
    Purpose(
        "Keywords",
        "tags",
        "Tag articles",
        "Get tags for each article in your own vocabulary, and keep that vocabulary tidy.",
        "articles",
        "A local paper's archive",
    ),
    Purpose(
        "Concepts",
        "lightbulb",
        "Find a concept",
        "Find the passages that treat an idea, with or without its word, and compare authors.",
        "books",
        "Four short treatises",
    ),
    Purpose(
        "Contours",
        "chart-line",
        "Measure complexity",
        "Plot complexity along a text, and see how levels, genres or learners differ.",
        "texts",
        "Sixty learners' essays",
    ),
)


def dropped_paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class _Badge(QWidget):
    def __init__(self, icon: str) -> None:
        super().__init__()
        self._icon = icon
        self.setFixedSize(BADGE, BADGE)

    def paintEvent(self, event: QPaintEvent) -> None:
        inset = (BADGE - BADGE_ICON) // 2
        with QPainter(self) as painter:
            paint_box(painter, self.rect(), colour("accent_soft"), radius=CARD_RADIUS)
            paint_icon(painter, QRect(inset, inset, BADGE_ICON, BADGE_ICON), self._icon, colour("accent"))


class _DropZone(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_box(painter, self.rect(), colour("window"), QPen(colour("disabled"), 1, Qt.PenStyle.DashLine))


class PurposeCard(Card):
    dropped = Signal(list)  # paths

    def __init__(self, purpose: Purpose, sample_key: str) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.setAccessibleName(purpose.title)
        self.files_button = Button("Choose files…", kind="primary")
        self.folder_button = Button("A folder…")
        self.sample_button = Button("Try the sample", "play", sample_key, kind="flat")
        self.sample_button.setShortcut(sample_key)
        for button, name in (
            (self.files_button, "choose files"),
            (self.folder_button, "choose a folder"),
            (self.sample_button, "try the sample"),
        ):
            button.setAccessibleName(f"{purpose.title}: {name}")

        zone = _DropZone()
        invitation = label(f"Drop your {purpose.texts} here", "muted")
        credit = label(f"{purpose.sample}\n(model-written)", "muted")
        for centred in (invitation, credit):
            centred.setAlignment(Qt.AlignmentFlag.AlignCenter)
        within = column(invitation, toolbar(STRETCH, self.files_button, self.folder_button, STRETCH))
        within.setContentsMargins(GAP, MARGIN + GAP, GAP, MARGIN + GAP)
        within.setSpacing(GAP + TIGHT)
        zone.setLayout(within)
        title = strong_label(purpose.title, TITLE_TYPE)
        heading = toolbar(_Badge(purpose.icon), title, stretch=title)
        heading.setSpacing(GAP + TIGHT)
        promise = label(purpose.promise, wrap=True)
        promise.setAlignment(Qt.AlignmentFlag.AlignTop)
        sample = column(toolbar(STRETCH, self.sample_button, STRETCH), credit)
        sample.setSpacing(0)

        self.body.setSpacing(GAP + TIGHT)
        self.body.addLayout(heading)
        self.body.addWidget(promise, 1)
        self.body.addWidget(zone)
        self.body.addLayout(sample)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped_paths(event.mimeData()):
            event.acceptProposedAction()
            self.set_current(True)

    def dragLeaveEvent(self, event: QEvent) -> None:
        self.set_current(False)

    def dropEvent(self, event: QDropEvent) -> None:
        self.set_current(False)
        # As a copy, or a file manager may take the drop for a move and delete the files.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.dropped.emit(dropped_paths(event.mimeData()))


class StartScreen(QWidget):
    recent_chosen = Signal(Path)

    def __init__(self, projects_folder: Path) -> None:
        super().__init__()
        name = label("Lectern")
        face = serif_font(2.6)
        face.setBold(True)
        name.setFont(face)
        self.cards = {
            purpose.workspace: PurposeCard(purpose, f"Alt+{number}") for number, purpose in enumerate(PURPOSES, 1)
        }
        cards = toolbar()
        cards.setSpacing(MARGIN)
        for card in self.cards.values():
            cards.addWidget(card, 1)
        is_at_home = projects_folder.parent == Path.home()
        place = f"the folder “{projects_folder.name}” in your home folder" if is_at_home else projects_folder
        kept = f"Your texts stay on this computer. Your work is saved as you go, in {place}."
        self.notice = Notice()
        self.open_button = Button("Open a project…", "folder-open", "Ctrl+O")
        self.site_button = Button("From WordPress…", "globe", tip="Make a project of your site's posts")
        self.new_button = Button("Empty project…", "plus", "Ctrl+N")
        self._recent_heading = section_heading("Recent projects")
        self.recent: Table[Path] = Table("Recent projects", padding=12)
        self.recent.horizontalHeader().hide()
        self.recent.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda path: plain_tip(str(path))
        self.recent.clicked.connect(self._open_recent)
        self.recent.activated.connect(self._open_recent)

        question = strong_label("What did you come to do?", TITLE_TYPE)
        projects = toolbar(self._recent_heading, STRETCH, self.open_button, self.site_button, self.new_button)
        body = column(
            STRETCH, name, question, cards, label(kept, "muted", wrap=True), self.notice, projects, self.recent
        )
        body.addStretch(1)
        body.setSpacing(GAP + TIGHT)
        middle = QWidget(maximumWidth=WIDEST)
        middle.setLayout(body)
        centred = toolbar(STRETCH, middle, STRETCH)
        centred.setStretchFactor(middle, 100)
        centred.setContentsMargins(MARGIN, GAP, MARGIN, MARGIN)
        content = QWidget()
        content.setLayout(centred)
        self.setLayout(column(scrolling(content)))

    def show_recent(self, paths: Sequence[Path]) -> None:
        self.recent.fill(paths, RECENT_COLUMNS)
        self.recent.setVisible(bool(paths))
        self._recent_heading.setVisible(bool(paths))
        rows = min(len(paths), RECENT_ROWS)
        self.recent.setFixedHeight(rows * self.recent.verticalHeader().defaultSectionSize() + 2 * TIGHT + 2)

    def _open_recent(self) -> None:
        if path := self.recent.current:
            self.recent_chosen.emit(path)
