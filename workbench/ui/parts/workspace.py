"""A workspace: an entry in the rail, with its pages, its commands and the things that Ctrl+K finds in it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from PySide6.QtCore import QObject

from workbench.project.file import Project
from workbench.ui.parts.open_project import Destination, OpenProject
from workbench.ui.parts.page import Page


class Command(NamedTuple):
    """A line in the menu bar, in the command box and, if it has a key, in the list of keys."""

    text: str
    key: str  # in Qt's portable form, such as "Ctrl+E"
    act: Callable[[Any], object]  # takes the page if there is one, and else the workspace
    page: str = ""  # which is first brought into view
    menu: str = ""  # "File", "Edit" or "View", if not the workspace's own
    is_local: bool = False  # the key works only while `page` is in view, so it may be a bare letter


class Findable(NamedTuple):
    name: str
    kind: str  # such as "Tag"
    destination: Destination


class Workspace(QObject):
    """It is made when it is first needed, and so is each of its pages."""

    title: ClassVar[str]
    icon: ClassVar[str]
    key: ClassVar[str]
    is_at_foot = False  # of the rail
    # Each page's title, and what makes it.
    pages: ClassVar[Mapping[str, Callable[[Any], Page]]]
    commands: ClassVar[Sequence[Command]] = ()
    keys_help = ""  # for keys that a widget handles itself: a heading, then lines of keys, a tab, and what they do

    def __init__(self, opened: OpenProject) -> None:
        super().__init__(opened)
        self.opened = opened
        self.built: dict[str, Page] = {}

    @staticmethod
    def attach(opened: OpenProject) -> None:
        """Adds what it offers on every page, when a project opens."""

    @staticmethod
    def findables(project: Project) -> Iterable[Findable]:
        """Runs on a background thread each time that the command box opens."""
        return ()

    @property
    def last_page(self) -> Any:
        """The page that is in view, or that was when the user left this workspace, which is now brought back."""
        self.opened.go(self.title)
        return self.page(self.opened.settings[f"{self.title.lower()}.page"])

    def page(self, title: str) -> Any:
        if title not in self.built:
            self.built[title] = self.pages[title](self)
        return self.built[title]
