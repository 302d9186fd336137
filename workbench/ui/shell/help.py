"""The Help menu: the manual, the list of shortcuts, and the version."""

from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QMessageBox

from resources import MANUAL_FOLDER
from widgets.parts.list_dialog import ListDialog
from widgets.parts.tables import Column
from workbench.ui.shell.workspaces import WORKSPACES

GENERAL_KEYS = """In the list of documents
Shift or Ctrl, with a click\tselect several
Delete\tremove

In a workspace with pages
Alt+1, Alt+2 and so on\tturn to a page

While Lectern is working
Ctrl+.\tcancel"""
MANUAL_PARTS = {"guide": "Guide", "methods": "Methods and figures", "development": "Development"}
# Within a part, these pages come first, in the order of use. The others follow by name.
FIRST_PAGES = (
    *("importing", "keywords", "concepts", "contours", "genres", "structure", "projects", "models"),
    *("keyword-methods", "taggers", "concept-methods", "measures", "genre-methods", "structure-methods"),
)


class Shortcut(NamedTuple):
    place: str
    keys: str
    effect: str


COLUMNS: list[Column[Shortcut]] = [
    Column("Where", lambda shortcut: shortcut.place, 36),
    Column("Keys", lambda shortcut: shortcut.keys, 24),
    Column("What they do", lambda shortcut: shortcut.effect),
]


def manual_parts() -> dict[str, list[Path]]:
    """The pages of each part, by its title."""
    parts = {}
    for folder, title in MANUAL_PARTS.items():
        pages = {page.stem: page for page in sorted((MANUAL_FOLDER / folder).glob("*.md"))}
        parts[title] = [pages[name] for name in dict.fromkeys([*FIRST_PAGES, *pages]) if name in pages]
    return parts


def show_manual(window: QMainWindow, workspace_title: str) -> None:
    """Opens the manual at that workspace's page, or else at the first."""
    from widgets.shell.manual import Manual  # its Markdown parser would slow the launch

    parts = manual_parts()
    pages = [page for part in parts.values() for page in part]
    manual = window.findChild(Manual) or Manual(window, parts)
    manual.show_page(next((page for page in pages if page.stem == workspace_title.lower()), pages[0]))


def show_shortcuts(window: QMainWindow) -> None:
    shortcuts = [
        *(shortcut for kind in WORKSPACES for shortcut in _described(kind.keys_help, f"{kind.title}: ")),
        *_described(GENERAL_KEYS),
        *_in_menus(window),
    ]
    dialog = ListDialog(window, "Keyboard shortcuts", "Everything can be done from the keyboard.", COLUMNS, "")
    dialog.open()
    dialog.show_rows(shortcuts)


def show_about(window: QMainWindow) -> None:
    about = (
        f"Lectern {version('lectern-workbench')}\nA workbench for keywords, concepts and complexity contours.\n\n"
        "© the Lectern authors, under the MIT licence. It uses Qt and gensim under the GNU LGPL, and other free "
        "libraries: see Licences on the manual's page Installing."
    )
    QMessageBox.about(window, "About Lectern", about)


def _described(keys_help: str, prefix: str = "") -> Iterator[Shortcut]:
    place = ""
    for line in filter(None, keys_help.splitlines()):
        keys, tab, effect = line.partition("\t")
        if tab:
            yield Shortcut(place, keys, effect[:1].upper() + effect[1:])
        else:
            place = prefix + line[0].lower() + line[1:] if prefix else line


def _in_menus(window: QMainWindow) -> Iterator[Shortcut]:
    for menu in window.menuBar().findChildren(QMenu):
        for action in menu.actions():
            if keys := action.shortcut().toString(QKeySequence.SequenceFormat.NativeText):
                yield Shortcut(f"{menu.title().replace('&', '')} menu", keys, action.iconText().rstrip("…"))
