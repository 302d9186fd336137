"""Colours, and the small pieces that all views are built from."""

import html
from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QColor, QFont, QKeyEvent, QPaintEvent, QPalette, QShortcut
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QComboBox,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QVBoxLayout,
    QWidget,
)

from widgets.parts.keys import sequences
from widgets.parts.tokens import GAP, MARGIN

# Okabe and Ito's palette, which people with any common colour blindness can tell apart.
ORANGE, BLUE, VERMILION = "#E69F00", "#0072B2", "#D55E00"
GREY = "#999999"
AROUND_A_WINDOW = QSize(40, 80)  # its frame and title bar, in pixels


def tint(colour: str, opacity: float) -> QColor:
    """A translucent colour, which suits both light and dark backgrounds."""
    tinted = QColor(colour)
    tinted.setAlphaF(opacity)
    return tinted


def muted(palette: QPalette) -> QColor:
    return palette.placeholderText().color()


def scaled_font(font: QFont, factor: float, bold: bool = False) -> QFont:
    scaled = QFont(font)
    scaled.setPointSizeF(font.pointSizeF() * factor)
    scaled.setBold(bold)
    return scaled


def strong_font(font: QFont, factor: float = 1) -> QFont:
    strong = scaled_font(font, factor)
    strong.setWeight(QFont.Weight.DemiBold)
    return strong


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Sets a property by which the style sheet selects, and has the widget styled again."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.update()


def plain_label(text: str = "", wrap: bool = True) -> QLabel:
    """A label that never takes a user's text for HTML."""
    label = QLabel(text)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setWordWrap(wrap)
    return label


def plain_tip(text: str) -> str:
    """Tooltips can't be set to plain text, so the text is escaped."""
    return "<qt>" + html.escape(text).replace("\n", "<br>") + "</qt>"


def literal(text: str) -> str:
    """Escapes "&", which buttons and menus would read as the mark of a shortcut."""
    return text.replace("&", "&&")


def button(text: str, tip: str = "") -> QPushButton:
    made = QPushButton(text)
    made.setToolTip(tip)
    return made


class _ElidingBox(QComboBox):
    """A combo box that elides a long entry. Qt's own cuts it off in the middle of a letter."""

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.currentIndex() < 0:
            super().paintEvent(event)
            return
        option, box = QStyleOptionComboBox(), QStyle.ComplexControl.CC_ComboBox
        self.initStyleOption(option)
        room = self.style().subControlRect(box, option, QStyle.SubControl.SC_ComboBoxEditField, self).width() - 2
        option.currentText = self.fontMetrics().elidedText(self.currentText(), Qt.TextElideMode.ElideRight, room)
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(box, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)


def chooser(name: str, entries: Iterable[tuple[str, str, str]] = ()) -> QComboBox:
    """A drop-down list of (value, title, tooltip), which doesn't force its panel to be wide."""
    box = _ElidingBox()
    box.setAccessibleName(name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(8)
    box.setMaxVisibleItems(20)
    for value, title, tip in entries:
        box.addItem(title, value)
        box.setItemData(box.count() - 1, plain_tip(tip) if tip else None, Qt.ItemDataRole.ToolTipRole)
    return box


def choose(box: QComboBox, value: object) -> None:
    """Select the entry with this value, if there is one."""
    if (index := box.findData(value)) >= 0:
        box.setCurrentIndex(index)


def on_key(widget: QWidget, key: str, act: Callable[[], object]) -> None:
    """Binds a key that works only while the widget has the focus. "Delete" is also Backspace, and "Return" Enter."""
    bind(widget, key, act, Qt.ShortcutContext.WidgetShortcut)


def bind(widget: QWidget, key: str, act: Callable[[], object], context: Qt.ShortcutContext) -> QShortcut:
    def press() -> None:
        # An open menu leaves the focus where it was, so Qt would hand the menu's letters to the list behind it.
        menu = QApplication.activePopupWidget()
        if menu and menu is not widget.window():
            pressed = shortcut.key()[0]  # type: ignore[index]
            typed = key.lower() if len(key) == 1 else ""
            menu.event(QKeyEvent(QEvent.Type.KeyPress, pressed.key(), pressed.keyboardModifiers(), typed))
        else:
            act()

    shortcut = QShortcut(widget)
    shortcut.setKeys(sequences(key))
    shortcut.setContext(context)
    shortcut.activated.connect(press)
    return shortcut


def resize_within_screen(window: QWidget, width: int, height: int) -> None:
    """Resizes the window, but not beyond the screen, so that its buttons stay reachable."""
    window.resize(QSize(width, height).boundedTo(window.screen().availableSize() - AROUND_A_WINDOW))


def dialog_layout(dialog: QWidget) -> QVBoxLayout:
    """A column with a page's margins."""
    layout = QVBoxLayout(dialog)
    layout.setContentsMargins(MARGIN, MARGIN, MARGIN, MARGIN)
    layout.setSpacing(GAP + 2)
    return layout


def row(*widgets: QWidget, stretch: QWidget | None = None) -> QBoxLayout:
    layout = QHBoxLayout()
    for widget in widgets:
        layout.addWidget(widget, int(widget is stretch))
    return layout


def field_title(name: str) -> str:
    return name.replace("_", " ").capitalize()


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
