"""The table of workspaces, in the order of the rail."""

from workbench.ui.concepts.workspace import ConceptsWorkspace
from workbench.ui.contours.workspace import ContoursWorkspace
from workbench.ui.keywords.workspace import KeywordsWorkspace
from workbench.ui.library.workspace import LibraryWorkspace
from workbench.ui.notes.workspace import NotesWorkspace
from workbench.ui.parts.workspace import Workspace
from workbench.ui.shell.settings import SettingsWorkspace
from workbench.ui.structure.workspace import StructureWorkspace
from workbench.ui.words.workspace import WordsWorkspace

WORKSPACES: tuple[type[Workspace], ...] = (
    LibraryWorkspace,
    KeywordsWorkspace,
    ConceptsWorkspace,
    ContoursWorkspace,
    WordsWorkspace,
    StructureWorkspace,
    NotesWorkspace,
    SettingsWorkspace,
)
