"""The menu bar."""

from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMessageBox

from widgets.report_dialog import ReportDialog
from workbench.ui.project_page import ProjectPage
from workbench.ui.sections import edit_sections
from workbench.ui.workspaces import WORKSPACES

if TYPE_CHECKING:
    from workbench.ui.main_window import MainWindow

Keys = QKeySequence.StandardKey
GENERAL_KEYS = "While Lectern is working\nCtrl+.\tcancel"


def build_menus(window: "MainWindow") -> list[QAction]:
    """Returns the actions that need an open project."""
    needing_project = []

    def add(menu: QMenu, text: str, keys: str | Keys, act: Callable[[], object]) -> QAction:
        action = menu.addAction(text, act)
        action.setShortcut(QKeySequence(keys))
        return action

    def add_for_page(menu: QMenu, text: str, keys: str | Keys, act: Callable[[ProjectPage], object]) -> None:
        needing_project.append(add(menu, text, keys, lambda: window.page and act(window.page)))

    def add_workspace_entries(menu: QMenu) -> None:
        for index, workspace in enumerate(WORKSPACES):
            for entry in workspace.menu_entries:
                if entry.menu == menu.title().replace("&", ""):
                    add_for_page(menu, entry.text, entry.keys, partial(ProjectPage.act_in, index=index, act=entry.act))

    file, edit, view, corpus, help_ = map(window.menuBar().addMenu, ("&File", "&Edit", "&View", "&Corpus", "&Help"))
    add(file, "&New project…", Keys.New, window.new_project)
    add(file, "&Open project…", Keys.Open, window.choose_project)
    add_for_page(file, "&Close project", "Ctrl+W", lambda _: window.close_project())
    file.addSeparator()
    add_workspace_entries(file)
    file.addSeparator()
    add(file, "&Quit", "Ctrl+Q", window.close)

    add_for_page(edit, "&Undo decision", Keys.Undo, ProjectPage.undo)
    add_for_page(edit, "&Redo decision", "Ctrl+Shift+Z", ProjectPage.redo)
    edit.addSeparator()
    add_workspace_entries(edit)
    edit.addMenu(window.status.device_menu)

    for index, workspace in enumerate(WORKSPACES):
        add_for_page(view, workspace.title, f"Ctrl+{index + 1}", partial(ProjectPage.show_workspace, index=index))
    view.addSeparator()
    add_for_page(view, "&Next document", "Alt+Down", lambda page: page.desk.step(1))
    add_for_page(view, "&Previous document", "Alt+Up", lambda page: page.desk.step(-1))
    add_workspace_entries(view)

    add_for_page(corpus, "Import &files…", "Ctrl+I", lambda page: page.importer.choose_files())
    add_for_page(corpus, "Import a f&older…", "Ctrl+Shift+I", lambda page: page.importer.choose_folder())
    add_for_page(corpus, "&Search", Keys.Find, lambda page: page.corpus_panel.search.setFocus())
    corpus.addSeparator()
    add_for_page(corpus, "&Whose words are these?…", "Ctrl+J", lambda page: edit_sections(page.desk, page))
    add_workspace_entries(corpus)

    keys_summary = "The menus show their own shortcuts. These are the others."
    all_keys = "\n\n".join(filter(None, [*(workspace.keys_help for workspace in WORKSPACES), GENERAL_KEYS]))
    add(
        help_,
        "&Keyboard shortcuts",
        "F1",
        lambda: ReportDialog(window, "Shortcuts", keys_summary, all_keys).open(),
    )
    about = f"Lectern {version('lectern-workbench')}\nA workbench for keywords, concepts and complexity contours."
    add(help_, "&About Lectern", "", lambda: QMessageBox.about(window, "About Lectern", about))
    return needing_project
