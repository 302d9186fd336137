"""The Concepts workspace, put together, with its dialogs."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from engines.concepts.concept import Concept
from engines.text.document import one_line
from widgets.concepts.editor import ConceptEditor
from widgets.parts.saving import ask_where_to_save
from widgets.parts.style import counted
from workbench.operations.concepts import judging
from workbench.operations.concepts.export import export_passages
from workbench.project.file import Project
from workbench.ui.concepts.overviews import OverviewsPresenter
from workbench.ui.concepts.passages import PassagesPresenter
from workbench.ui.concepts.search import ConceptSearch
from workbench.ui.concepts.study import StudyPresenter
from workbench.ui.parts.failures import report_in, while_open
from workbench.ui.parts.open_project import Destination, OpenProject
from workbench.ui.parts.workspace import Command, Findable, Workspace

EXPORT_FORMATS = {"docx": "Word document", "md": "Markdown", "csv": "Spreadsheet"}


class ConceptPages(ConceptSearch):
    def __init__(self, opened: OpenProject) -> None:
        super().__init__(opened)
        passages, overviews = PassagesPresenter(self), OverviewsPresenter(self)
        overviews.compared.connect(passages.set_other_concept)
        self.panel.distribution.both_button.clicked.connect(passages.show_with_both)
        self.panel.define_button.clicked.connect(self.define)

    def receive(self, request: Mapping[str, Any]) -> None:
        self.look_for(request["concept"])

    def define(self) -> None:
        """Edit the concept that is named in the box, saved or not."""
        name, found, project = one_line(self.panel.query.text()), self.found, self.opened.project
        known = {concept.key: concept for concept in [*([found.concept] if found else []), *self.saved]}
        concept = known.get(name.casefold(), Concept(name, (name,) if name else ()))
        examples = {hit.passage.id: hit.passage.text for hit in found.hits_for(concept.examples)} if found else {}
        editor = ConceptEditor(self.panel, concept, examples, is_saved=concept in self.saved)

        def finish(saved: Concept | None) -> None:
            editor.accept()
            self.look_for(saved.name if saved else "")

        def write(operation: Callable[[], Concept | None]) -> None:
            self.opened.write(operation, while_open(editor, finish), while_open(editor, report_in(editor.notice)))

        editor.save_wanted.connect(lambda: write(partial(judging.save_concept, project, editor.concept)))
        editor.delete_wanted.connect(lambda: write(partial(judging.forget_concept, project, concept)))
        editor.open()

    def export(self) -> None:
        """Exports the passages that the list shows."""
        found, hits = self.found, self.panel.passages.list.rows
        if found is None:
            self.notice.tell("Look for a concept first. Then its passages can be exported.")
            return
        suggested = self.opened.project.path.with_name("Passages")
        if path := ask_where_to_save(self.panel, "Export the listed passages", suggested, EXPORT_FORMATS):
            self.opened.write(
                partial(export_passages, path, found, hits),
                lambda _: self.opened.announced.emit(f"Exported {counted(len(hits), 'passage')} to {path.name}."),
                report_in(self.notice),
            )

    def open_study(self) -> None:
        StudyPresenter(self.opened, self.panel, self.settings)


class ConceptsWorkspace(Workspace):
    title, icon, key = "Concepts", "lightbulb", "Ctrl+2"
    pages = dict.fromkeys(("Find", "Browse", "Compare", "Concordance"), lambda self: self.search)
    commands = (
        Command("Export &passages…", "Ctrl+Shift+E", ConceptPages.export, "Find"),
        Command("&Test the concept methods…", "", ConceptPages.open_study, "Find"),
    )
    keys_help = """In the list of passages
P, A, S\tpresent, absent or unsure
1 to 4\trate from absent to clearly present; 0 takes a judgement back
T\twrite a note
M\tmore like this
E\tuse as an example
U\tundo"""

    def __init__(self, opened: OpenProject) -> None:
        super().__init__(opened)
        self.search = ConceptPages(opened)
        self.turned.connect(self.search.panel.show_page)

    @staticmethod
    def findables(project: Project) -> Iterator[Findable]:
        for concept in judging.saved_concepts(project):
            yield Findable(concept.name, "Concept", Destination("Concepts", "Find", {"concept": concept.name}))
