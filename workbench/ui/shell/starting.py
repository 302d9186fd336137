"""From the start screen to a first result."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import median

from PySide6.QtCore import QObject, Qt

from widgets.shell.start_screen import StartScreen
from workbench.operations import projects, starts
from workbench.operations.starts import STARTS, Start
from workbench.operations.work import Work
from workbench.project.file import SUFFIX, Project
from workbench.ui.shell.project_page import ProjectPage

Arrival = Callable[[ProjectPage], object]  # what to do once a project is open
Opener = Callable[[Callable[[Work], Project], Arrival], None]
# In characters. Such a text has too few sentences to draw a contour with the usual window.
SHORT_TEXT = 2_500
SITE_PROJECT = "My site"


class Starter(QObject):
    def __init__(self, screen: StartScreen, samples_folder: Path, open_project: Opener) -> None:
        super().__init__(screen)
        self._screen, self._samples_folder, self._open = screen, samples_folder, open_project
        for workspace, card in screen.cards.items():
            start = STARTS[workspace]
            card.files_button.clicked.connect(lambda _=False, start=start: self._ask(start, for_folder=False))
            card.folder_button.clicked.connect(lambda _=False, start=start: self._ask(start, for_folder=True))
            card.sample_button.clicked.connect(lambda _=False, start=start: self.try_sample(start))
            card.dropped.connect(lambda paths, start=start: self.begin(paths, start))
        screen.site_button.clicked.connect(lambda: self._open(lambda _: starts.create_named(SITE_PROJECT), _connect))

    def try_sample(self, start: Start) -> None:
        self._open(partial(starts.open_sample, start, self._samples_folder), partial(_turn_to, start.workspace))

    def begin(self, paths: Sequence[Path], start: Start | None = None) -> None:
        """Makes a project of these files. With no start chosen, it opens on its library."""
        if start and len(paths) == 1 and paths[0].suffix == SUFFIX:
            self._open(lambda _: projects.open_checked(paths[0]), partial(_turn_to, start.workspace))
        elif paths:
            self._open(lambda _: starts.create_for(paths), partial(_import, paths, start))

    def _ask(self, start: Start, for_folder: bool) -> None:
        from workbench.ui.library.importing import ask_for_files, ask_for_folder  # these load every reader

        ask = ask_for_folder if for_folder else ask_for_files
        self.begin(ask(self._screen, str(Path.home())), start)


def _turn_to(workspace: str, page: ProjectPage) -> None:
    page.opened.go(workspace)


def _connect(page: ProjectPage) -> None:
    page.opened.go("Keywords")
    page.workspace_named("Keywords").site.connect_site()


def _import(paths: Sequence[Path], start: Start | None, page: ProjectPage) -> None:
    """Shows the library until the first texts are in, and then the start's page, unless the user has moved on."""
    opened = page.opened

    def arrive() -> None:
        if not opened.listed:
            return
        opened.corpus_changed.disconnect(arrive)
        if median(text.characters for text in opened.listed) < SHORT_TEXT:
            opened.remember(dict(starts.SHORT_WINDOWS))
        if start and page.workspace is page.library:
            opened.go(start.workspace, start.page)

    def say_where(summary: str) -> None:
        opened.announced.emit(f"{summary} The project is {opened.project.path}. The File menu can move it.")

    opened.corpus_changed.connect(arrive)
    page.importer.ended.connect(say_where, Qt.ConnectionType.SingleShotConnection)
    page.importer.add(paths)
