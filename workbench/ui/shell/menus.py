"""The menu bar."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Protocol

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from workbench.ui.library import editing
from workbench.ui.library.encodings import check_encodings
from workbench.ui.library.unplaced import show_unplaced
from workbench.ui.parts.sections import edit_sections
from workbench.ui.shell import history
from workbench.ui.shell.backups import BackupsPresenter
from workbench.ui.shell.cache_limit import ask_cache_limit
from workbench.ui.shell.help import show_about, show_manual, show_shortcuts
from workbench.ui.shell.models import ModelsPresenter
from workbench.ui.shell.project_page import ProjectPage
from workbench.ui.shell.status import StatusPresenter
from workbench.ui.shell.workspaces import WORKSPACES

Keys = QKeySequence.StandardKey


class Shell(Protocol):
    """What the menus need of the main window."""

    page: ProjectPage | None
    backups: BackupsPresenter
    models: ModelsPresenter
    status: StatusPresenter

    def new_project(self) -> None: ...
    def choose_project(self) -> None: ...
    def close_project(self) -> object: ...


class ProjectActions(NamedTuple):
    """The menu actions that need an open project."""

    all: list[QAction]
    on_documents: list[QAction]  # also in the corpus list's own menu


def build_menus(window: QMainWindow, shell: Shell) -> ProjectActions:
    needing_project = []

    def add(menu: QMenu, text: str, keys: str | Keys, act: Callable[[], object]) -> QAction:
        action = menu.addAction(text, act)
        action.setShortcut(QKeySequence(keys))
        return action

    def add_for_page(menu: QMenu, text: str, keys: str | Keys, act: Callable[[ProjectPage], object]) -> QAction:
        needing_project.append(add(menu, text, keys, lambda: act(shell.page) if shell.page else None))
        return needing_project[-1]

    def add_workspace_entries(menu: QMenu) -> None:
        for index, workspace in enumerate(WORKSPACES):
            for entry in workspace.menu_entries:
                if entry.menu == menu.title().replace("&", ""):
                    add_for_page(menu, entry.text, entry.keys, partial(ProjectPage.act_in, index=index, act=entry.act))

    file, edit, view, corpus, help_ = map(window.menuBar().addMenu, ("&File", "&Edit", "&View", "&Corpus", "&Help"))
    add(file, "&New project…", Keys.New, shell.new_project)
    add(file, "&Open project…", Keys.Open, shell.choose_project)
    add_for_page(file, "&Close project", "Ctrl+W", lambda _: shell.close_project())
    file.addSeparator()
    add_workspace_entries(file)
    file.addSeparator()
    add_for_page(file, "&Merge a colleague's decisions…", "", lambda page: history.merge_copy(page.opened, page))
    add_for_page(file, "&Disagreements…", "", lambda page: history.show_disagreements(page.opened, page))
    add_for_page(file, "Restore a &backup…", "", lambda page: shell.backups.choose(page.opened))
    file.addSeparator()
    add(file, "&Quit", "Ctrl+Q", window.close)

    add_for_page(edit, "&Undo", Keys.Undo, ProjectPage.undo)
    add_for_page(edit, "&Redo", "Ctrl+Shift+Z", ProjectPage.redo)
    add_for_page(edit, "&History…", "Ctrl+Shift+H", lambda page: history.show_history(page.opened, page))
    edit.addSeparator()
    add_workspace_entries(edit)
    edit.addMenu(shell.status.device_menu)
    add(edit, "Your &name…", "", lambda: history.ask_for_name(window))
    add(edit, "Models and de&vice…", "", shell.models.open)
    add(edit, "&Cache size…", "", lambda: ask_cache_limit(window))

    for index, workspace in enumerate(WORKSPACES):
        add_for_page(view, workspace.title, f"Ctrl+{index + 1}", partial(ProjectPage.show_workspace, index=index))
    view.addSeparator()
    add_for_page(view, "&Next document", "Alt+Down", lambda page: page.opened.step(1))
    add_for_page(view, "&Previous document", "Alt+Up", lambda page: page.opened.step(-1))
    add_for_page(view, "Hide or show the &list of documents", "F9", ProjectPage.toggle_corpus_list)
    add_workspace_entries(view)

    add_for_page(corpus, "Import &files…", "Ctrl+I", lambda page: page.importer.choose_files())
    add_for_page(corpus, "Import a f&older…", "Ctrl+Shift+I", lambda page: page.importer.choose_folder())
    add_for_page(corpus, "&Search", Keys.Find, ProjectPage.search)
    corpus.addSeparator()
    on_documents = [
        add_for_page(corpus, "&Edit metadata…", "F2", lambda p: editing.edit_metadata(p.opened, p, p.selected)),
        add_for_page(corpus, "&Whose words are these?…", "Ctrl+J", lambda page: edit_sections(page.opened, page)),
        add_for_page(corpus, "&Remove the selected documents", "", lambda p: editing.remove(p.opened, p.selected)),
    ]
    add_for_page(corpus, "Re&moved documents…", "", lambda page: editing.show_removed(page.opened, page))
    add_for_page(corpus, "Decisions without a &place…", "", lambda page: show_unplaced(page.opened, page))
    add_for_page(corpus, "E&ncodings…", "", lambda page: check_encodings(page.opened, page))
    add_for_page(corpus, "Find &duplicates…", "", lambda page: editing.show_duplicates(page.opened, page))
    corpus.addSeparator()
    add_workspace_entries(corpus)

    add(help_, "&Manual", "F1", lambda: show_manual(window, shell.page.workspace.title if shell.page else ""))
    add(help_, "&Keyboard shortcuts", "Ctrl+/", lambda: show_shortcuts(window))
    add(help_, "&About Lectern", "", lambda: show_about(window))
    return ProjectActions(needing_project, on_documents)
