"""The three ways to an action: the menu bar, the command box and the list of keys."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QMenu

from widgets.parts.keys import key_text, sequences, with_native_keys
from widgets.parts.list_dialog import ListDialog
from widgets.parts.tables import Column
from widgets.shell.command_box import CommandBox, Entry
from workbench.operations.library.corpus import list_documents
from workbench.operations.work import Work
from workbench.ui.parts.failures import while_open
from workbench.ui.parts.workspace import Workspace
from workbench.ui.shell.actions import Action, grouped_actions
from workbench.ui.shell.project_page import ProjectPage

JOB = "findables"
GENERAL_KEYS = """In any list
Home, End\tgo to the first or the last row

In a workspace with pages
Alt+1, Alt+2 and so on\tturn to a page"""
WITH_MNEMONICS = ("File", "Edit", "View", "Go", "Help")


class Shortcut(NamedTuple):
    place: str
    keys: str
    effect: str


COLUMNS: list[Column[Shortcut]] = [
    Column("Where", lambda shortcut: shortcut.place, 34, is_muted=True),
    Column("Keys", lambda shortcut: shortcut.keys, 32),
    Column("What they do", lambda shortcut: shortcut.effect),
]


def load_workspaces() -> Sequence[type[Workspace]]:
    """Not at launch, since they and their plotting library would almost double the wait for the start screen."""
    from workbench.ui.shell.workspaces import WORKSPACES

    return WORKSPACES


class Commands(QObject):
    def __init__(self, window: QMainWindow, page: Callable[[], ProjectPage | None]) -> None:
        super().__init__(window)
        self._window, self._page = window, page
        self._menus: dict[str, QMenu] = {}
        self.offer(())

    def offer(self, workspaces: Sequence[type[Workspace]]) -> None:
        """Builds the menu bar anew, with the commands of these workspaces."""
        self._actions: list[Action] = []
        self._needing_project: list[QAction] = []
        self._window.menuBar().clear()
        for menu in self._menus.values():
            menu.clear()
            menu.deleteLater()
        menus = self._menus = {}
        for group in filter(None, grouped_actions(workspaces)):
            if (title := group[0].menu) in menus:
                menus[title].addSeparator()
            else:
                menus[title] = self._window.menuBar().addMenu(f"&{title}" if title in WITH_MNEMONICS else title)
            for action in group:
                self._add(menus[title], action)

    def follow_project(self) -> None:
        """Call it when a project has opened or closed."""
        is_open = self._page() is not None
        for action in self._needing_project:
            action.setEnabled(is_open)
        for title, menu in self._menus.items():
            menu.menuAction().setVisible(is_open or title in WITH_MNEMONICS)

    def open_box(self) -> None:
        page = self._page()
        actions = [action for action in self._actions if page or not action.needs_project]
        actions.sort(key=lambda action: not (page and action.menu == page.workspace.title))
        entries = [Entry(action.name, action.menu, partial(self._perform, action), action.key) for action in actions]
        box = CommandBox(self._window, "Find a command, a text, a tag or a concept", entries)
        box.show()
        if page:
            find = partial(_findables, page)
            page.opened.jobs.start(JOB, "Listing", find, while_open(box, box.add), page.opened.report)

    def choose_text(self) -> None:
        if page := self._page():
            entries = (Entry(text.title, "Text", partial(page.read, text.id)) for text in page.opened.listed)
            CommandBox(self._window, "Find a text by its title", entries).show()

    def show_keys(self) -> None:
        workspaces = load_workspaces()
        shortcuts = [
            *(shortcut for kind in workspaces for shortcut in _described(kind.keys_help, f"{kind.title}: ")),
            *(_shortcut_of(action) for group in grouped_actions(workspaces) for action in group if action.key),
            *_described(GENERAL_KEYS),
        ]
        purpose = "Everything can be done from the keyboard."
        dialog = ListDialog(self._window, "Keyboard shortcuts", purpose, COLUMNS, "")
        dialog.open()
        dialog.show_rows(shortcuts)

    def _add(self, menu: QMenu, action: Action) -> None:
        self._actions.append(action)
        # A local key is bound by its page, so the menu only shows it.
        text = f"{action.text}\t{key_text(action.key)}" if action.only_in else action.text
        made = menu.addAction(text, partial(self._perform, action))
        if action.key and not action.only_in:
            made.setShortcuts(sequences(action.key))
        if action.needs_project:
            self._needing_project.append(made)

    def _perform(self, action: Action) -> None:
        if not action.needs_project:
            action.act(self._window)
        elif page := self._page():
            action.act(page)


def _findables(page: ProjectPage, _: Work) -> list[Entry]:
    project = page.opened.project
    found = (thing for kind in page.kinds.values() for thing in kind.findables(project))
    entries = [Entry(thing.name, thing.kind, partial(page.go, thing.destination)) for thing in found]
    entries += [Entry(text.title, "Text", partial(page.read, text.id)) for text in list_documents(project)]
    # Reading `searched` computes it on this thread, so that the first key typed need not.
    return [entry for entry in entries if entry.searched[0]]


def _shortcut_of(action: Action) -> Shortcut:
    return Shortcut(action.only_in or f"{action.menu} menu", key_text(action.key), action.name.rstrip("…"))


def _described(keys_help: str, prefix: str = "") -> Iterator[Shortcut]:
    place = ""
    for line in filter(None, keys_help.splitlines()):
        keys, tab, effect = line.partition("\t")
        if tab:
            yield Shortcut(place, with_native_keys(keys), with_native_keys(effect[:1].upper() + effect[1:]))
        else:
            place = prefix + line[0].lower() + line[1:] if prefix else line
