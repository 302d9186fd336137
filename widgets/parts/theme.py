"""Light or dark: the application's palette, fonts and style sheet, all made from the tokens."""

import sys
from dataclasses import asdict
from functools import cache
from string import Template

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontInfo, QPalette
from PySide6.QtWidgets import QApplication, QLabel

from resources import FONT_FOLDER, ICON_FOLDER, STYLE_SHEET
from widgets.parts.tokens import CARD_RADIUS, CONTROL_RADIUS, DARK, LIGHT, READING_TYPE, Tokens

SCHEMES = {"system": Qt.ColorScheme.Unknown, "light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
SMALLEST_POINTS = 10  # Windows and bare Linux ask for 9, which is small for a day's reading
Role = QPalette.ColorRole
ROLES = {
    "window": [Role.Window],
    "surface": [Role.Base, Role.Button, Role.ToolTipBase, Role.Light],
    "hover": [Role.AlternateBase, Role.Midlight],
    "line": [Role.Mid],
    "outline": [Role.Dark, Role.Shadow],
    "text": [Role.WindowText, Role.Text, Role.ButtonText, Role.ToolTipText, Role.BrightText],
    "muted": [Role.PlaceholderText],
    "accent": [Role.Highlight, Role.Accent, Role.Link, Role.LinkVisited],
    "on_accent": [Role.HighlightedText],
}


class Theme(QObject):
    """A widget that reads `tokens` as it paints follows a change unasked. One that stores colours follows `changed`."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.tokens = LIGHT
        self.choice = "system"
        self._is_installed = False

    def choose(self, choice: str) -> None:
        """Styles the application. `choice` is one of `SCHEMES`."""
        self.choice = choice
        hints = QApplication.styleHints()
        if not self._is_installed:
            self._is_installed = True
            QApplication.setStyle("Fusion")
            QApplication.setFont(_interface_font())
            hints.colorSchemeChanged.connect(self._apply)
        hints.setColorScheme(SCHEMES[choice])  # for the title bar and the system's own dialogs
        self._apply()

    def _apply(self) -> None:
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
        tokens = DARK if self.choice == "dark" or (self.choice == "system" and system_is_dark) else LIGHT
        if tokens is self.tokens and application.styleSheet():
            return
        self.tokens = tokens
        application.setPalette(_palette(tokens))
        labels = [
            (label, label.font()) for window in application.topLevelWidgets() for label in window.findChildren(QLabel)
        ]
        application.setStyleSheet(_style_sheet(tokens))
        for label, font in labels:
            _restore(label, font)
        self.changed.emit()


THEME = Theme()


def _restore(label: QLabel, font: QFont) -> None:
    """A new style sheet takes back a font that was set after the label was shown, and leaves links as they were."""
    if label.font() != font:
        label.setFont(font)
    if label.textFormat() == Qt.TextFormat.RichText:
        text = label.text()
        label.clear()
        label.setText(text)


def colour(token: str) -> QColor:
    """The present colour of a token, such as "accent"."""
    return QColor(getattr(THEME.tokens, token))


def serif_font(factor: float = READING_TYPE) -> QFont:
    """The face of the user's texts, in the reader and wherever they are quoted."""
    _load_fonts("Literata")
    font = QFont(["Literata", "Georgia", "Noto Serif", "DejaVu Serif"])
    font.setStyleHint(QFont.StyleHint.Serif)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    font.setPointSizeF(QApplication.font().pointSizeF() * factor)
    return font


@cache
def _load_fonts(family: str) -> None:
    for file in sorted(FONT_FOLDER.glob(f"{family}_*.ttf")):
        QFontDatabase.addApplicationFont(str(file))


def _interface_font() -> QFont:
    """The system's, unless it is missing, or only Linux's last resort, which is too wide for a dense window."""
    font = QApplication.font()
    is_missing = sys.platform == "win32" and not QFontDatabase.hasFamily(font.family())  # elsewhere it is an alias
    if is_missing or QFontInfo(font).family() == "DejaVu Sans":
        _load_fonts("Inter")
        font.setFamilies(["Inter", "DejaVu Sans"])
        font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    font.setPointSizeF(max(font.pointSizeF(), SMALLEST_POINTS))
    return font


def _palette(tokens: Tokens) -> QPalette:
    palette = QPalette(QColor(tokens.surface), QColor(tokens.window))
    for token, roles in ROLES.items():
        for role in roles:
            palette.setColor(role, QColor(getattr(tokens, token)))
    for role in ROLES["text"]:
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(tokens.disabled))
    return palette


def _style_sheet(tokens: Tokens) -> str:
    # A style sheet takes pictures only from files, so these few have their colours written in.
    pictures = (ICON_FOLDER / "sheet").as_posix()
    sheet = Template(STYLE_SHEET.read_text("utf-8"))
    return sheet.substitute(asdict(tokens), pictures=pictures, radius=f"{CONTROL_RADIUS}px", card=f"{CARD_RADIUS}px")
