"""Every page, for someone with a screen reader, with no mouse, with weak eyes or with a small screen."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QGraphicsView,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QSlider,
    QTabBar,
    QTextEdit,
    QWidget,
)

from widgets.contours.all_texts_view import ValueTable
from widgets.parts.theme import serif_font
from widgets.parts.tokens import DARK, LIGHT
from workbench.ui.parts.open_project import ReaderPlace
from workbench.ui.shell.workspaces import WORKSPACES

# What a screen of 1280 by 720 leaves under the title bar, at 100% and at 150%.
USUAL, TIGHT = (1280, 680), (853, 450)
FIELDS = (QLineEdit, QComboBox, QAbstractSpinBox, QTabBar)
CONTROLS = (*FIELDS, QAbstractButton, QAbstractItemView, QGraphicsView, QPlainTextEdit, QSlider, QTextEdit)
GROUNDS = ("window", "surface", "paper", "hover", "accent_soft")
SOFT = ("good", "warning", "bad")
# Ink, ground, and the least contrast that WCAG 2 asks: 4.5 for text, and 3 for the edge of a control.
PAIRS = [
    *((ink, ground, 4.5) for ink in ("text", "muted", "accent", *SOFT) for ground in GROUNDS),
    *((ink, f"{tone}_soft", 4.5) for tone in SOFT for ink in ("text", tone)),
    *(("text", "track", 4.5), ("muted", "track", 4.5), ("on_accent", "accent", 4.5), ("accent", "track", 3)),
    *(("outline", "surface", 3), ("outline", "window", 3)),
]


def contrast(*colours):
    def luminance(name):
        linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(name).getRgbF()[:3])
        return sum(weight * channel for weight, channel in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("tokens", [LIGHT, DARK], ids=lambda tokens: tokens.name)
def test_every_ink_stands_out_from_its_grounds(tokens):
    assert contrast("#767676", "white") == pytest.approx(4.54, abs=0.01)
    ratios = {pair: contrast(getattr(tokens, pair[0]), getattr(tokens, pair[1])) for pair in PAIRS}
    assert {pair: ratio for pair, ratio in ratios.items() if ratio < pair[2]} == {}


def controls_in(window):
    """Without the inner parts of Qt's own controls, for which the whole speaks."""
    for widget in window.findChildren(QWidget):
        parent = widget.parentWidget()
        # Qt fills the corner between a table's two headers with a button, even where that is switched off.
        is_blank_corner = widget.inherits("QTableCornerButton") and not parent.isCornerButtonEnabled()
        is_part = isinstance(widget, QHeaderView) or isinstance(parent, FIELDS) or is_blank_corner
        if isinstance(widget, CONTROLS) and widget.isVisible() and not is_part:
            yield widget


def name_of(control):
    labels = (label.text() for label in control.window().findChildren(QLabel) if label.buddy() is control)
    text = control.text() if isinstance(control, QAbstractButton) else ""
    return control.accessibleName() or (text if any(map(str.isalnum, text)) else "") or next(labels, "")


def faults_of(user, room):
    QApplication.processEvents()
    window = user.window
    for control in controls_in(window):
        described = f"{type(control).__name__} “{name_of(control) or control.toolTip()}”"
        if not name_of(control):
            yield f"{described} has no name"
        # A button that shows its key is reached by that key.
        has_key = getattr(control, "key", "") or control is window.status_bar.cancel_button
        if not (control.focusPolicy() & Qt.FocusPolicy.TabFocus or has_key):
            yield f"{described} is out of Tab's reach"
        is_view = isinstance(control, QAbstractItemView) and control.tabKeyNavigation()
        is_editor = isinstance(control, QPlainTextEdit | QTextEdit) and not control.isReadOnly()
        if is_view or (is_editor and not control.tabChangesFocus()):
            yield f"{described} keeps Tab for itself"
    for area in window.findChildren(QAbstractScrollArea):
        # No screen holds a column for every measure, so that table may scroll while the texts' names stay in view.
        keeps_names = isinstance(area, ValueTable) and area.verticalHeader().isVisible()
        if area.horizontalScrollBar().isVisible() and not keeps_names:
            yield f"{type(area).__name__} scrolls sideways"
    least = window.minimumSizeHint()
    if least.width() > room[0] or least.height() > room[1]:
        yield f"it needs {least.width()} × {least.height()} pixels"


def test_every_page_names_its_controls_lets_tab_reach_them_and_fits_a_small_screen(
    user, project_of, journal, monkeypatch
):
    # One round of cross-validation fills Classify as well as ten do.
    monkeypatch.setattr("workbench.operations.contours.classes.ENOUGH_TESTS", 0)
    faults = {"the start screen": list(faults_of(user, TIGHT))}
    user.open(project_of(*journal))
    for room in (USUAL, TIGHT):
        user.go("Library")
        user.window.resize(*room)
        for kind in WORKSPACES:
            for title in kind.pages:
                user.go(kind.title, title)
                faults[f"{kind.title} › {title}, in {room}"] = list(faults_of(user, room))
    assert len(faults) > 30 and len(list(controls_in(user.window))) > 10
    report = "\n".join(f"{page}: {fault}" for page, found in faults.items() for fault in found)
    assert not report, report


def test_in_a_narrow_window_the_page_and_the_reader_take_turns(user, project_of, journal):
    user.window.resize(*TIGHT)
    page = user.open(project_of(*journal), "Structure", "One paper")
    reader = page.opened.reader
    assert page.view.isVisible() and not reader.isVisible()
    user.press("F6")
    assert reader.isVisible() and not page.view.isVisible()
    user.press("F6")
    assert page.view.isVisible() and not reader.isVisible() and user.window.width() == TIGHT[0]
    user.window.resize(*USUAL)
    user.go("Library")
    user.go("Structure")
    assert user.page.reader_place is ReaderPlace.BESIDE


def test_a_change_of_theme_keeps_a_labels_font_and_recolours_its_links(user):
    link = QLabel('<a href="0">liberty</a>', user.window, textFormat=Qt.TextFormat.RichText)
    link.show()
    link.setFont(font := serif_font(3))
    link.adjustSize()
    user.window.choose_theme("light")
    user.window.choose_theme("dark")
    picture = link.grab().toImage()
    user.window.choose_theme("system")
    inks = {picture.pixelColor(x, y).name() for x in range(picture.width()) for y in range(picture.height())}
    assert link.font().pointSizeF() == font.pointSizeF()
    assert QColor(DARK.accent).name() in inks and QColor(LIGHT.accent).name() not in inks
