"""The manual, read from the Markdown pages that ship with Lectern."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path
from string import Template
from typing import Any

from markdown_it import MarkdownIt
from PySide6.QtCore import QRegularExpression, QSize, Qt, QTimer, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QKeySequence, QShortcut, QTextCursor, QTextDocument
from PySide6.QtWidgets import (
    QDialog,
    QListWidget,
    QListWidgetItem,
    QSplitter,
    QTextBrowser,
    QWidget,
)

from engines.text.keys import search_key
from widgets.parts.buttons import IconButton
from widgets.parts.layout import heading_font, search_field, toolbar
from widgets.parts.style import dialog_layout, plain_label, resize_within_screen
from widgets.parts.theme import THEME

STYLE = Template("""
p, li { line-height: 130%; }
h1, h2, h3 { font-weight: 600; }
h2 { margin-top: 22px; }
a { color: $accent; }
code, pre { background: $hover; }
table { border-collapse: collapse; margin: 8px 0; }
td, th { border-bottom: 1px solid $line; padding: 5px 10px 5px 0; }
th { text-align: left; color: $muted; }
pre { white-space: pre-wrap; margin-left: 16px; }
""")
MARGIN = 24
FILE = Qt.ItemDataRole.UserRole


def anchor(heading: str) -> str:
    """A heading's anchor as GitHub makes it, so that the same link works there and here."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def page_html(markdown: str) -> str:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = parser.parse(markdown)
    for token, content in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", anchor(content.content))
    return str(parser.renderer.render(tokens, parser.options, {}))


class Pages(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Page of the manual")
        self._restyle()
        THEME.changed.connect(self._restyle)
        self.document().setDocumentMargin(MARGIN)
        self.anchorClicked.connect(self._follow)

    def show_page(self, url: QUrl) -> None:
        self.setSource(url, QTextDocument.ResourceType.HtmlResource)

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        file = self.source().resolved(name).toLocalFile()
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return page_html(Path(file).read_text("utf-8"))
        image, ratio = QImage(file), self.devicePixelRatioF()
        # Scaled here, as the browser would drop pixels and make the picture's text illegible.
        width = min(image.width(), self.viewport().width() - 3 * MARGIN)
        image = image.scaledToWidth(round(width * ratio), Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(ratio)
        return image

    def _restyle(self) -> None:
        self.document().setDefaultStyleSheet(STYLE.substitute(asdict(THEME.tokens)))
        if not self.source().isEmpty():
            scrolled = self.verticalScrollBar().value()
            self.reload()
            self.verticalScrollBar().setValue(scrolled)

    def _follow(self, link: QUrl) -> None:
        url = self.source().resolved(link)
        if not url.isLocalFile():
            QDesktopServices.openUrl(url)
        elif url.fileName().endswith(".md") and Path(url.toLocalFile()).is_file():
            self.show_page(url)


class Manual(QDialog):
    def __init__(self, parent: QWidget, parts: Mapping[str, Sequence[Path]]) -> None:
        """`parts` has the pages under each heading of the contents, in order. A page begins with its title."""
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Lectern manual")
        self._texts = {file: file.read_text("utf-8") for files in parts.values() for file in files}
        self._shown: Path | None = None
        self.back_button = IconButton("arrow-left", "Back", "Alt+Left")
        self.back_button.setEnabled(False)
        self.search = search_field("Search the manual")
        self.found = plain_label(wrap=False)
        self.contents = QListWidget()
        self.contents.setWordWrap(True)
        self.contents.setProperty("bare", True)
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.contents.setAccessibleName("Contents")
        self._headings = [(self._add_part(title, files), files) for title, files in parts.items()]
        self.pages = Pages()

        self.back_button.clicked.connect(self.pages.backward)
        self.pages.backwardAvailable.connect(self.back_button.setEnabled)
        self.pages.sourceChanged.connect(self._select_shown)
        self.contents.currentItemChanged.connect(self._show_selected)
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self._find_next)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)

        splitter = QSplitter(childrenCollapsible=False)
        splitter.addWidget(self.contents)
        splitter.addWidget(self.pages)
        splitter.setStretchFactor(1, 1)
        splitter.setSizes([220, 820])
        layout = dialog_layout(self)
        layout.addLayout(toolbar(self.back_button, self.search, self.found, stretch=self.search))
        layout.addWidget(splitter, 1)
        resize_within_screen(self, 1060, 660)
        self.search.setFocus()

    def show_page(self, file: Path) -> None:
        self.show()
        self.raise_()
        self.activateWindow()
        # Later, when the page has its width, to which the pictures are fitted.
        QTimer.singleShot(0, self, lambda: self.pages.show_page(QUrl.fromLocalFile(file)))

    def _add_part(self, title: str, files: Sequence[Path]) -> QListWidgetItem:
        """Returns its heading, which the keys and the mouse pass over."""
        heading = QListWidgetItem(title, self.contents)
        heading.setFont(heading_font(self.contents.font()))
        heading.setSizeHint(QSize(0, 2 * self.fontMetrics().height()))
        heading.setFlags(Qt.ItemFlag.NoItemFlags)
        for file in files:
            QListWidgetItem(self._texts[file].partition("\n")[0].lstrip("# "), self.contents).setData(FILE, str(file))
        return heading

    @property
    def _items(self) -> list[QListWidgetItem]:
        """The entries of the pages, without the parts' headings."""
        return [item for item in map(self.contents.item, range(self.contents.count())) if item.data(FILE)]

    def _select_shown(self, url: QUrl) -> None:
        self._shown = Path(url.toLocalFile())  # the browser's own source() changes only after its signal
        rows = (self.contents.row(item) for item in self._items if Path(item.data(FILE)) == self._shown)
        self.contents.setCurrentRow(next(rows, -1))

    def _show_selected(self, item: QListWidgetItem | None) -> None:
        if item and Path(item.data(FILE)) != self._shown:
            self.pages.show_page(QUrl.fromLocalFile(item.data(FILE)))
            self._find_first()

    def _search(self) -> None:
        wanted = " ".join(search_key(self.search.text()).split())
        matching = [
            item
            for item, text in zip(self._items, self._texts.values(), strict=True)
            if wanted in " ".join(search_key(text).split())
        ]
        for item in self._items:
            item.setHidden(item not in matching)
        for heading, files in self._headings:
            heading.setHidden(not any(Path(item.data(FILE)) in files for item in matching))
        self.found.setText("" if not wanted else "Enter goes to the next place" if matching else "No page has that")
        if matching and self.contents.currentItem() not in matching:
            self.contents.setCurrentItem(matching[0])
        self._find_first()

    def _find_first(self) -> None:
        self.pages.moveCursor(QTextCursor.MoveOperation.Start)
        self._find()

    def _find(self) -> bool:
        """Each typed letter stands for all of the page's that have its key, as ' does for ’."""
        typed, letters = " ".join(search_key(self.search.text()).split()), set(self.pages.toPlainText())
        alike = (key + "".join(letter for letter in letters if search_key(letter) == key) for key in typed)
        pattern = "".join(f"[{QRegularExpression.escape(its)}]" for its in alike)
        return bool(typed) and self.pages.find(QRegularExpression(pattern))

    def _find_next(self) -> None:
        listed = [item for item in self._items if not item.isHidden()]
        if self.search.text().strip() and not self._find() and listed:
            later = [item for item in listed if self.contents.row(item) > self.contents.currentRow()]
            self.contents.setCurrentItem((later or listed)[0])
            self._find_first()
