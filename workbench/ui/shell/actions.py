"""The one table of actions. The menu bar, the command box and the list of keys are all built from it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from operator import methodcaller
from typing import Any, NamedTuple

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from widgets.reader.view import KEYS
from widgets.shell.settings_view import THEMES
from widgets.shell.status_bar import CANCEL_KEY
from widgets.shell.top_bar import COMMAND_KEY, READER_KEY, REDO_KEY, UNDO_KEY
from workbench.ui.parts.open_project import Destination, ReaderPlace
from workbench.ui.parts.text_chooser import CHOOSE_KEY, NEXT_KEY, PREVIOUS_KEY
from workbench.ui.parts.workspace import Workspace
from workbench.ui.shell import history
from workbench.ui.shell.help import show_about, show_manual
from workbench.ui.shell.project_page import ProjectPage
from workbench.ui.shell.settings import SettingsWorkspace


class Action(NamedTuple):
    menu: str
    text: str
    key: str
    act: Callable[[Any], object]  # takes the open project's page or, unless it `needs_project`, the main window
    needs_project: bool = True
    only_in: str = ""  # the page to which its key is local, such as "Keywords › Review"

    @property
    def name(self) -> str:
        return self.text.replace("&", "")


def _anywhere(menu: str, text: str, key: str, act: Callable[[Any], object]) -> Action:
    return Action(menu, text, key, act, needs_project=False)


def _commands_in(menu: str, workspaces: Sequence[type[Workspace]]) -> Iterator[Action]:
    for kind in workspaces:
        for command in kind.commands:
            if (command.menu or kind.title) == menu:
                act = partial(ProjectPage.perform, workspace=kind.title, command=command)
                only_in = f"{kind.title} › {command.page}" if command.is_local else ""
                yield Action(menu, command.text, command.key, act, only_in=only_in)


def _going(menu: str, text: str, key: str, destination: Destination) -> Action:
    return Action(menu, text, key, lambda page: page.go(destination))


def _show_folder(page: ProjectPage) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(page.opened.project.path.parent))


def grouped_actions(workspaces: Sequence[type[Workspace]]) -> Iterator[list[Action]]:
    """A line parts each group from the next in its menu. Some groups are empty."""
    of_a_project = [kind for kind in workspaces if kind is not SettingsWorkspace]
    yield [
        _anywhere("File", "&New project…", "Ctrl+N", lambda window: window.new_project()),
        _anywhere("File", "&Open project…", "Ctrl+O", lambda window: window.choose_project()),
        Action(
            "File", "&Rename or move the project…", "", lambda page: page.window().move_project(page.opened.project)
        ),
        Action("File", "Show the project's &folder", "", _show_folder),
        Action("File", "&Close project", "Ctrl+W", lambda page: page.window().close_project()),
    ]
    yield [*_commands_in("File", workspaces)]
    yield [
        Action("File", "&Merge a colleague's decisions…", "", lambda page: history.merge_copy(page.opened, page)),
        Action("File", "&Disagreements…", "", lambda page: history.show_disagreements(page.opened, page)),
        Action("File", "Restore a &backup…", "", lambda page: page.window().backups.choose(page.opened)),
    ]
    yield [_anywhere("File", "&Quit", "Ctrl+Q", lambda window: window.close())]
    yield [
        Action("Edit", "&Undo", UNDO_KEY, ProjectPage.undo),
        Action("Edit", "&Redo", REDO_KEY, ProjectPage.redo),
        Action("Edit", "&History…", "Ctrl+Shift+H", lambda page: history.show_history(page.opened, page)),
    ]
    yield [Action("Edit", "&Find…", KEYS["find"], ProjectPage.search), *_commands_in("Edit", workspaces)]
    yield [
        _anywhere("Edit", "Cancel the running &work", CANCEL_KEY, lambda window: window.status_bar.cancel()),
        _anywhere("Edit", "&Settings…", SettingsWorkspace.key, lambda window: window.show_settings()),
        _anywhere("Edit", "&Models…", "", lambda window: window.show_settings("Models")),
    ]
    yield [
        Action("View", "&Show or hide the text", READER_KEY, lambda page: page.toggle_reader(ReaderPlace.CLOSED)),
        Action("View", "The text at &full width", "Shift+F9", lambda page: page.toggle_reader(ReaderPlace.FULL)),
    ]
    yield [
        Action("View", "Move between the page and the te&xt", "F6", ProjectPage.swap_focus),
        Action("View", "C&ontents", KEYS["contents"], ProjectPage.show_contents),
        Action("View", "&Larger text", KEYS["larger"], lambda page: page.opened.reading.resize_text(1)),
        Action("View", "S&maller text", KEYS["smaller"], lambda page: page.opened.reading.resize_text(-1)),
        Action("View", "&Usual text size", KEYS["usual"], lambda page: page.opened.reading.resize_text(0)),
    ]
    yield [*_commands_in("View", workspaces)]
    yield [
        _anywhere("View", f"Theme: {title.lower()}", "", methodcaller("choose_theme", theme))
        for theme, title in THEMES.items()
    ]
    yield [
        _anywhere("Go", "&Go to or do…", COMMAND_KEY, lambda window: window.commands.open_box()),
        Action("Go", "&Choose a text…", CHOOSE_KEY, lambda page: page.window().commands.choose_text()),
    ]
    yield [_going("Go", kind.title, kind.key, Destination(kind.title)) for kind in of_a_project]
    yield [
        Action("Go", "&Next text", NEXT_KEY, lambda page: page.opened.step(1)),
        Action("Go", "&Previous text", PREVIOUS_KEY, lambda page: page.opened.step(-1)),
        Action("Go", "&Back", KEYS["back"], lambda page: page.opened.reading.back()),
        Action("Go", "&Forward", KEYS["forward"], lambda page: page.opened.reading.forward()),
    ]
    for kind in of_a_project:
        titles = list(kind.pages) if len(kind.pages) > 1 else []
        yield [_going(kind.title, title, "", Destination(kind.title, title)) for title in titles]
        yield [*_commands_in(kind.title, workspaces)]
    yield [
        _anywhere("Help", "&Manual", "F1", lambda w: show_manual(w, w.page.workspace.title if w.page else "")),
        _anywhere("Help", "&Keyboard shortcuts", "Ctrl+/", lambda window: window.commands.show_keys()),
        _anywhere("Help", "&About Lectern", "", show_about),
    ]
