"""An open project: which page is in view, and where the reader stands beside it."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QApplication, QWidget

from widgets.parts.style import bind
from widgets.shell.frame import Frame
from workbench.jobs.runner import Jobs
from workbench.project.file import Project
from workbench.ui.parts.open_project import Destination, OpenProject, ReaderPlace
from workbench.ui.parts.page import Page
from workbench.ui.parts.quoting import quoting_of
from workbench.ui.parts.workspace import Command, Workspace
from workbench.ui.shell.watcher import ProjectWatcher

if TYPE_CHECKING:  # the start screen imports this module, and needs no workspace
    from workbench.ui.library.workspace import LibraryWorkspace

# What a setting of the wrong shape raises.
BAD_SETTING_ERRORS = (TypeError, ValueError, LookupError, AttributeError)
MOST_PAGES = 9


class ProjectPage(Frame):
    settings_rejected = Signal(Destination)  # this page can't be made from its stored settings

    def __init__(
        self,
        parent: QWidget,
        kinds: Sequence[type[Workspace]],
        project: Project,
        settings: dict[str, Any],
        jobs: Jobs,
        foreign_revisions: int,
    ) -> None:
        super().__init__(parent)
        self.kinds = {kind.title: kind for kind in kinds}
        self._has_stored_settings = bool(settings.keys() - {"workspace"})
        self.opened = opened = OpenProject(self, project, settings, jobs, self.notice)
        self.set_reader(opened.reader)
        self.watcher = ProjectWatcher(opened, foreign_revisions)
        self.workspaces: dict[str, Workspace] = {}
        self.library: LibraryWorkspace = self.workspace_named("Library")
        self.importer = self.library.importer
        self.top_bar.set_filter(self.library.corpus.filter.bar)
        self.add_banner(self.library.apparatus.banner)
        self.workspace: Workspace = self.library
        self.page_title = ""
        self.reader_place = ReaderPlace.CLOSED
        self._page: Page | None = None
        self._local_keys: list[QShortcut] = []
        self._is_listed = False  # until then no page computes, since none knows the texts

        quoting_of(opened)  # first, so that its actions lead the bar on a selection
        for kind in kinds:
            self.rail.add(kind.title, kind.icon, kind.key, kind.is_at_foot)
            kind.attach(opened)
        for index in range(MOST_PAGES):
            bind(self, f"Alt+{index + 1}", partial(self._turn_to_nth, index), Qt.ShortcutContext.WindowShortcut)
        self.rail.chosen.connect(opened.go)
        self.top_bar.pages.chosen.connect(lambda title: opened.go(self.workspace.title, title))
        self.top_bar.undo_button.clicked.connect(self.undo)
        self.top_bar.redo_button.clicked.connect(self.redo)
        self.top_bar.reader_button.clicked.connect(lambda: self.toggle_reader(ReaderPlace.CLOSED))
        self.share_dragged.connect(lambda share: self.current.remember(reader_share=share))
        opened.go_wanted.connect(self.go)
        opened.reader.close_wanted.connect(lambda: self.place_reader(ReaderPlace.CLOSED))
        opened.reader.full_width_wanted.connect(lambda: self.toggle_reader(ReaderPlace.FULL))
        opened.reading_wanted.connect(self._open_reader)
        opened.corpus_changed.connect(self._begin, Qt.ConnectionType.SingleShotConnection)
        # A project never opens on Settings: their pages need the main window, which does not hold this page yet.
        resumable = [title for title in self.kinds if title != "Settings"]
        first = settings["workspace"] if settings.get("workspace") in resumable else self.library.title
        try:
            self.go(Destination(first))
        except BAD_SETTING_ERRORS:
            self.deleteLater()  # or it would go on watching the file, and take its successor's jobs
            raise

    @property
    def current(self) -> Page:
        assert self._page
        return self._page

    def workspace_named(self, title: str) -> Any:
        if title not in self.workspaces:
            self.workspaces[title] = self.kinds[title](self.opened)
        return self.workspaces[title]

    def go(self, destination: Destination) -> None:
        kind, setting = self.kinds[destination.workspace], f"{destination.workspace.lower()}.page"
        remembered = self.opened.settings.get(setting)
        titles = list(kind.pages)
        title = destination.page or (str(remembered) if remembered in titles else titles[0])
        try:
            workspace = self.workspace_named(kind.title)
            page = workspace.page(title)
        except BAD_SETTING_ERRORS:
            if not self._has_stored_settings or self._page is None:
                raise
            self.settings_rejected.emit(destination)
            return
        if (workspace, title) != (self.workspace, self.page_title):
            self._turn(workspace, title, page)
            self.opened.remember({"workspace": kind.title, setting: title})
        if self.reader_place is ReaderPlace.FULL:
            self._bring_page_back()
        if not self.top_bar.pages.hasFocus():
            page.view.setFocus()
        if destination.request:
            page.receive(destination.request)

    def perform(self, workspace: str, command: Command) -> None:
        if not command.page:
            command.act(self.workspace_named(workspace))
            return
        if (workspace, command.page) != (self.workspace.title, self.page_title):
            self.go(Destination(workspace, command.page))
        if (workspace, command.page) == (self.workspace.title, self.page_title):
            command.act(self.current)

    def undo(self) -> None:
        self.current.undo()

    def redo(self) -> None:
        self.current.redo()

    def search(self) -> None:
        reader = self.opened.reader
        if reader.isAncestorOf(QApplication.focusWidget() or self):
            reader.find_bar.start()
        else:
            self.current.find()

    def show_contents(self) -> None:
        self._open_reader()
        if self.opened.reader.isVisible():
            self.opened.reader.show_contents()

    def place_reader(self, place: ReaderPlace) -> None:
        if self.current.reader_place is not None:
            if place is not ReaderPlace.FULL:
                self.current.remember(reader=place.value)
            self._show_reader(place)

    def toggle_reader(self, place: ReaderPlace) -> None:
        """Between this place and the one beside the page."""
        if self.reader_place is place is ReaderPlace.FULL:
            self._bring_page_back()
        else:
            self.place_reader(ReaderPlace.BESIDE if self.reader_place is place else place)

    def read(self, document_id: str) -> None:
        """Opens a text, in the library if the page in view has no reader."""
        if self.current.reader_place is None:
            self.go(Destination(self.library.title))
        self.opened.read(document_id)

    def swap_focus(self) -> None:
        """Between the page and the text beside it."""
        if self.opened.reader.page.hasFocus():
            self._bring_page_back()
            self.current.view.setFocus()
        elif self.current.reader_place is not None:
            self._open_reader()
            self.opened.reader.setFocus()

    def _open_reader(self) -> None:
        if self.reader_place is ReaderPlace.CLOSED:
            self.place_reader(ReaderPlace.BESIDE)

    def _bring_page_back(self) -> None:
        if self.has_room_for_both:
            self.place_reader(ReaderPlace.BESIDE)
        else:
            self._show_reader(ReaderPlace.CLOSED)

    def _show_reader(self, place: ReaderPlace) -> None:
        if place is ReaderPlace.BESIDE and not self.has_room_for_both:
            place = ReaderPlace.FULL
        page, focus = self.current, QApplication.focusWidget()
        beside = min(max(page.recall("reader_share", page.reader_share), 0.1), 0.9)
        self.show_reader({ReaderPlace.CLOSED: 0, ReaderPlace.BESIDE: beside, ReaderPlace.FULL: 1}[place])
        self.reader_place = place
        self.opened.reader.set_full_width(place is ReaderPlace.FULL)
        self.top_bar.reader_button.setEnabled(page.reader_place is not None)
        if focus and not focus.isVisible():
            (self.opened.reader.page if place is ReaderPlace.FULL else page.view).setFocus()

    def _turn(self, workspace: Workspace, title: str, page: Page) -> None:
        earlier = self._page
        if earlier and earlier is not page and self._is_listed:
            earlier.set_active(False)
        if workspace is not self.workspace or earlier is None:
            self.library.corpus.follow_tags()
            self.rail.show_current(workspace.title)
            self.top_bar.show_workspace(workspace.title, workspace.pages)
        self.workspace, self.page_title, self._page = workspace, title, page
        self.top_bar.pages.choose(title)
        self.top_bar.show_filter(page.follows_filter)
        self.put_view_away()
        self._bind_local_keys()
        is_open = page.reader_place and page.recall("reader", page.reader_place.value) == ReaderPlace.BESIDE.value
        self._show_reader(ReaderPlace.BESIDE if is_open and self.has_room_for_both else ReaderPlace.CLOSED)
        self.show_view(page.view, page.least_height)
        self.opened.reader.selection_bar.dismiss()
        if earlier is not page and self._is_listed:
            page.set_active(True)

    def _begin(self) -> None:
        self._is_listed = True
        self.current.set_active(True)
        self.current.view.setFocus()

    def _turn_to_nth(self, index: int) -> None:
        if index < len(titles := list(self.workspace.pages)):
            self.opened.go(self.workspace.title, titles[index])

    def _bind_local_keys(self) -> None:
        for shortcut in self._local_keys:
            shortcut.setEnabled(False)
            shortcut.deleteLater()
        self._local_keys = [
            bind(self.splitter, command.key, partial(command.act, self.current), Qt.ShortcutContext.WindowShortcut)
            for command in self.workspace.commands
            if command.is_local and command.key and command.page == self.page_title
        ]
