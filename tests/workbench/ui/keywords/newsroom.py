"""What the window tests of the Keywords workspace share."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

ANIMALS = "otter beaver heron badger falcon marten".split()
PLACES = "marsh forest meadow harbour".split()


def report(number, is_tagged=True, **fields):
    animal, place = ANIMALS[number % len(ANIMALS)], PLACES[number % len(PLACES)]
    text = (
        f"Volunteers counted the {animal} on Monday. The {animal} has returned to the {place}, said the warden. "
        f"Cold weather, noisy traffic and new fences worry the village council. Survey {number} covers the {place}."
    )
    keywords = [animal.capitalize(), place] if is_tagged else []
    return {"id": f"{number}", "title": f"Report {number}", "text": text, "keywords": keywords} | fields


def do(user, *keys):
    for key in keys:
        user.press(key)
        user.settle()


def enter(user, text, completing=()):
    user.type(text)
    user.settle()
    user.press(*completing)
    if not QApplication.activeModalWidget():
        user.return_to_window()  # without a screen, the list of completions takes the window's place
    do(user, "Return")


def move_to(user, table, text):
    user.press("Home", *["Down"] * user.cells(table, 0).index(text))


def take(user, menu, text):
    """Clicks a menu's entry. One that belongs to a button is opened first."""
    if not menu.isVisible():
        menu.popup(user.window.geometry().center())
    (action,) = [action for action in menu.actions() if action.text().startswith(text)]
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())
    user.return_to_window()
    user.settle()


def open_dialog(user):
    user.until(QApplication.activeModalWidget)
    user.settle()
    return QApplication.activeModalWidget()


def confirm(user, button):
    user.click(button)
    user.settle()
    user.return_to_window()
