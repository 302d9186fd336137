"""The Concepts workspace."""

from collections.abc import Iterator

from workbench.operations.concepts import judging
from workbench.project.file import Project
from workbench.ui.concepts.browse import BrowsePage
from workbench.ui.concepts.compare import ComparePage
from workbench.ui.concepts.find import FindPage
from workbench.ui.concepts.search import Search
from workbench.ui.parts.open_project import Destination, OpenProject
from workbench.ui.parts.workspace import Command, Findable, Workspace


class ConceptsWorkspace(Workspace):
    title, icon, key = "Concepts", "lightbulb", "Ctrl+2"
    pages = {
        "Browse": lambda self: BrowsePage(self.opened, self.search),
        "Find": lambda self: FindPage(self.opened, self.search),
        "Compare": lambda self: ComparePage(self.opened, self.search),
    }
    commands = (
        Command("&Define the concept…", "", FindPage.define, "Find"),
        Command("&Re-rank by your answers", "", FindPage.rerank, "Find"),
        Command("See every &line with the word", "", FindPage.open_in_words, "Find"),
        Command("Export &passages…", "Ctrl+Shift+E", FindPage.export, "Find"),
        Command("Export the &comparison of a concept…", "", ComparePage.export, "Compare"),
        Command("&Test the concept methods…", "", FindPage.open_study, "Find"),
    )
    keys_help = """In a list of passages
Enter\tread the passage
Q\tkeep its sentence as a quotation
C\tcopy it with its citation
T\twrite a note
M\tmore like this
O\tthe nearest in other authors

In Find
P, A, S\tyes, no or unsure
1 to 4\trate from absent to clearly present; 0 takes an answer back
E\tuse as an example
R\tre-rank by your answers
U\tundo

In the strips
Left, Right\tgo through a work's passages
Enter\tlist that work alone"""

    def __init__(self, opened: OpenProject) -> None:
        super().__init__(opened)
        self.search = Search(opened)

    @staticmethod
    def findables(project: Project) -> Iterator[Findable]:
        for concept in judging.saved_concepts(project):
            yield Findable(concept.name, "Concept", Destination("Concepts", "Find", {"concept": concept.name}))
