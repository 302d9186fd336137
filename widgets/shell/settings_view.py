"""The general settings, and the dialog that holds all settings while no project is open."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QLineEdit, QSpinBox, QWidget

from widgets.parts.dialog import Dialog, Standard
from widgets.parts.layout import STRETCH, Card, PageView, column, label, rule, scrolling, strong_label, toolbar
from widgets.parts.notice import Notice
from widgets.parts.segmented import Segmented
from widgets.parts.style import chooser
from widgets.parts.switch import Switch
from widgets.parts.tokens import GAP, MARGIN

THEMES = {"system": "As the system", "light": "Light", "dark": "Dark"}
MOST_MEGABYTES = 10_000_000
WIDEST, CONTROL_WIDTH = 820, 230


class GeneralView(PageView):
    def __init__(self, least_megabytes: int) -> None:
        super().__init__()
        self.user_name = QLineEdit()
        self.theme = Segmented("Theme", THEMES)
        self.devices = chooser("Run models on")
        self.in_use = label(tone="muted", wrap=True)
        self.advice = Notice()
        self.cache = QSpinBox(minimum=least_megabytes, maximum=MOST_MEGABYTES, singleStep=500, suffix=" MB")
        self.cache.setKeyboardTracking(False)
        self.cache.setGroupSeparatorShown(True)
        for control in (self.user_name, self.devices, self.cache):
            control.setFixedWidth(CONTROL_WIDTH)
        name_purpose = "It goes with your decisions and notes, so that colleagues see who made them."
        cache_purpose = (
            "Lectern keeps its analyses beside each project, so as not to repeat them. "
            "Beyond this size, those that were used longest ago are dropped."
        )
        you = Card(
            _setting("Your name", label(name_purpose, "muted", wrap=True), self.user_name),
            rule(),
            _setting("Theme", label("Figures are exported black on white in either.", "muted", wrap=True), self.theme),
        )
        computer = Card(
            _setting("Run models on", self.in_use, self.devices),
            self.advice,
            rule(),
            _setting("Room for each project's analyses", label(cache_purpose, "muted", wrap=True), self.cache),
        )
        content = QWidget()
        content.setMaximumWidth(WIDEST)
        content.setLayout(cards := column(you, computer, STRETCH))
        cards.setSpacing(MARGIN)
        area = scrolling(content)
        area.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.add(area)
        self.setFocusProxy(self.user_name)


def _setting(title: str, explanation: QWidget, control: QWidget) -> QLayout:
    control.setAccessibleName(title)
    words = column(strong_label(title), explanation)
    words.setSpacing(2)
    row = toolbar(words, control, stretch=words)
    row.setSpacing(2 * MARGIN)
    row.setContentsMargins(0, GAP // 2, 0, GAP // 2)
    return row


class SettingsDialog(Dialog):
    def __init__(self, parent: QWidget, views: Mapping[str, QWidget], first: str) -> None:
        super().__init__(parent, "Settings", 960, 600)
        stack = Switch("Pages", views)
        stack.control.choose(first)
        buttons = self.button_box()
        buttons.button(Standard.Close).setAutoDefault(False)
        self.add(toolbar(STRETCH, stack.control, STRETCH), stack, buttons, stretch=stack)
        self.body.setContentsMargins(GAP, MARGIN, GAP, GAP)
