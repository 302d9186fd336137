"""What a page is laid out with: its toolbar, cards, headings, and what it says while it is empty."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from widgets.parts.buttons import Button
from widgets.parts.icons import icon as themed_icon
from widgets.parts.notice import Notice
from widgets.parts.style import plain_label, restyle, scaled_font, strong_font
from widgets.parts.theme import THEME
from widgets.parts.tokens import GAP, MARGIN, SMALL_TYPE, TITLE_TYPE

# In a toolbar or a column, the room that is left over.
STRETCH = None
Item = QWidget | QLayout | None


def add_items(layout: QBoxLayout, items: tuple[Item, ...], stretch: Item) -> None:
    for item in items:
        share = 1 if item is stretch else 0
        if item is STRETCH:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, share)
        else:
            layout.addWidget(item, share)


def toolbar(*items: Item, stretch: Item = None) -> QHBoxLayout:
    """Controls side by side. `stretch` is the one that takes the spare room, unless `STRETCH` is among them."""
    layout = QHBoxLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(GAP)
    add_items(layout, items, stretch)
    return layout


def column(*items: Item, stretch: Item = None) -> QVBoxLayout:
    layout = QVBoxLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(GAP)
    add_items(layout, items, stretch)
    return layout


def label(text: str = "", tone: str = "", wrap: bool = False) -> QLabel:
    """Plain text. `tone` is "muted", "accent", "good", "warning" or "bad"."""
    made = plain_label(text, wrap)
    made.setProperty("tone", tone)
    return made


def strong_label(text: str = "", factor: float = 1, wrap: bool = False) -> QLabel:
    made = plain_label(text, wrap)
    made.setFont(strong_font(made.font(), factor))
    return made


def heading_font(font: QFont) -> QFont:
    """Of a section heading, for a delegate that paints one. Its colour is "muted"."""
    small = strong_font(font, SMALL_TYPE)
    small.setCapitalization(QFont.Capitalization.AllUppercase)
    small.setLetterSpacing(QFont.SpacingType.PercentageSpacing, 104)
    return small


def section_heading(text: str) -> QLabel:
    made = label(text, "muted")
    made.setFont(heading_font(made.font()))
    made.setContentsMargins(0, GAP, 0, 0)
    made.setIndent(0)
    return made


def search_field(prompt: str) -> QLineEdit:
    field = QLineEdit(placeholderText=prompt, clearButtonEnabled=True)
    field.setAccessibleName(prompt)
    field.addAction(themed_icon("search", "muted"), QLineEdit.ActionPosition.LeadingPosition)
    return field


def rule(vertical: bool = False) -> QFrame:
    line = QFrame()
    line.setObjectName("rule")
    if vertical:
        line.setFixedWidth(1)
    else:
        line.setFixedHeight(1)
    return line


def scrolling(content: QWidget) -> QScrollArea:
    """Lets content that is too tall scroll, and never sideways."""
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


class Card(QFrame):
    """Its items stand in a column, `body`."""

    def __init__(self, *items: Item, title: str = "", stretch: Item = None) -> None:
        super().__init__()
        self.setObjectName("card")
        self.title = strong_label(title, wrap=True)
        self.body = column(self.title, *items, stretch=stretch)
        self.setLayout(self.body)
        self.title.setVisible(bool(title))
        self.set_current(False)

    def set_current(self, is_current: bool) -> None:
        """Outlines the card. The thicker edge comes out of the margin, so that nothing moves."""
        less = 1 if is_current else 0
        self.body.setContentsMargins(14 - less, 12 - less, 14 - less, 12 - less)
        restyle(self, "current", is_current)


class EmptyState(QWidget):
    """One sentence on what a page is for, and the button that fills it. Connect to `button.clicked`."""

    def __init__(self, sentence: str, action: str = "", icon: str = "", key: str = "") -> None:
        super().__init__()
        self._icon, self._picture = icon, QLabel()
        self.sentence = label(sentence, "muted", wrap=True)
        self.sentence.setFont(scaled_font(self.font(), (1 + TITLE_TYPE) / 2))
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.sentence.setMaximumWidth(self.fontMetrics().averageCharWidth() * 70)
        self.button = Button(action, key=key, kind="primary")
        text = toolbar(STRETCH, self.sentence, STRETCH)
        text.setStretchFactor(self.sentence, 100)
        layout = column(STRETCH, toolbar(STRETCH, self._picture, STRETCH), text, toolbar(STRETCH, self.button, STRETCH))
        layout.addStretch(1)
        layout.setSpacing(MARGIN)
        self.setLayout(layout)
        self.setFocusProxy(self.button)
        self.tell(sentence, action)
        self._draw_icon()
        THEME.changed.connect(self._draw_icon)

    def tell(self, sentence: str, action: str = "") -> None:
        self.sentence.setText(sentence)
        self.button.set_title(action)
        self.button.setVisible(bool(action))

    def _draw_icon(self) -> None:
        if self._icon:
            self._picture.setPixmap(themed_icon(self._icon, "outline").pixmap(QSize(36, 36), self.devicePixelRatioF()))


class PageView(QWidget):
    """A page's margins, with its `tools` in a row, its `notice` beneath them, and then its `body`."""

    def __init__(self) -> None:
        super().__init__()
        self.tools, self.notice, self.body = toolbar(), Notice(), column()
        layout = column(self.tools, self.notice, self.body, stretch=self.body)
        layout.setContentsMargins(MARGIN, MARGIN - 2, MARGIN, MARGIN - 2)
        layout.setSpacing(GAP + 2)
        self.setLayout(layout)

    def add_tools(self, *items: Item, stretch: Item = None) -> None:
        add_items(self.tools, items, stretch)

    def add(self, *items: Item, stretch: Item = None) -> None:
        add_items(self.body, items, stretch)
