"""The pages that follow "One text", in the order of their tabs."""

from collections.abc import Callable, Sequence

from workbench.ui.contours.classifier import ClassifierPage
from workbench.ui.contours.corpus_page import OpenContour
from workbench.ui.contours.groups import GroupsPage
from workbench.ui.parts.open_project import OpenProject
from workbench.ui.parts.workspace import Workspace

PAGES: Sequence[Callable[[OpenProject, OpenContour], Workspace]] = (GroupsPage, ClassifierPage)
