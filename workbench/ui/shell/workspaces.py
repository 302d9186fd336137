"""The table of workspaces, in the order of their tabs."""

from workbench.ui.concepts.workspace import ConceptsWorkspace
from workbench.ui.contours import ContoursWorkspace
from workbench.ui.keywords.workspace import KeywordsWorkspace
from workbench.ui.structure.workspace import StructureWorkspace

WORKSPACES = (KeywordsWorkspace, ConceptsWorkspace, ContoursWorkspace, StructureWorkspace)
