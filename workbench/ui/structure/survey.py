"""The survey of the listed documents."""

from collections.abc import Sequence

from engines.keywords.outline.elements import ELEMENTS, KeywordPlaces
from engines.structure.results import SurveyRow
from widgets.parts.style import choose
from widgets.reader.view import Mark
from widgets.structure.survey import FIRST_RATIO, SurveyPanel
from workbench.operations.structure import papers
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.figures import export_figure
from workbench.ui.parts.open_project import OpenProject
from workbench.ui.parts.page import TWO_PANES
from workbench.ui.structure.listing import ListingPage

PLACES_JOB = "survey places"


class SurveyPage(ListingPage):
    least_height = TWO_PANES
    name = "structure.survey"
    when_empty = "See how many of a journal's keywords stand in its titles, headings and abstracts."

    def __init__(self, opened: OpenProject) -> None:
        self.panel = panel = SurveyPanel()
        super().__init__(opened, panel)
        self._rows: Sequence[SurveyRow] = []
        choose(panel.element, opened.settings.get("structure.element"))
        opened.document_changed.connect(self.mark_reader)
        panel.by.activated.connect(self._change_field)
        panel.element.activated.connect(self._change_element)
        panel.grid.chosen.connect(self.mark_reader)
        panel.documents.chosen.connect(self._open_chosen)
        panel.documents.activated.connect(lambda: opened.go("Structure", "One paper"))
        panel.table_button.clicked.connect(self._export_table)
        panel.figure_button.clicked.connect(
            lambda: export_figure(opened, panel, self.notice, panel.figure.drawing, "Survey")
        )

    def refresh(self) -> None:
        project, listed = self.opened.project, self.opened.listed

        def survey(fields: Sequence[str]) -> None:
            self.panel.show_fields(fields, self.opened.settings.get("structure.by"))
            by = self.panel.by.currentData()
            self.compute("Surveying", lambda work: papers.run_survey(project, listed, work, by), self._show)

        self._show_rows([])
        if self.has_documents():
            self.compute("Surveying", lambda _: papers.fields_of(listed), survey)

    def mark_reader(self) -> None:
        """Marks the open document's keywords, or their words, within the element of the chosen cell."""
        project, document, row = self.opened.project, self.opened.document, self.panel.grid.current
        self.opened.jobs.drop(PLACES_JOB)
        self.mark({})
        if not (self.is_active and document and row and any(entry.id == document.id for entry in row.counted)):
            return
        parts, with_words = ELEMENTS[row.element].parts, self.panel.grid.column > FIRST_RATIO

        def show(keywords: Sequence[KeywordPlaces]) -> None:
            whole = sorted(span for found in keywords for part in parts for span in found.places[part])
            words = sorted(
                span for found in keywords for part in parts for span in found.word_places[part] if with_words
            )
            self.mark({Mark.SUGGESTED: words, Mark.CURRENT: whole}, min(words + whole, default=None))

        self.opened.jobs.start(
            PLACES_JOB,
            "Looking for the keywords",
            lambda work: papers.keyword_places(project, document, work),
            show,
            report_in(self.notice),
        )

    def show_busy(self, is_busy: bool) -> None:
        self.panel.grid.set_placeholder("Looking for each paper's keywords…" if is_busy else "")

    def _show(self, surveyed: papers.Survey) -> None:
        self._show_rows(surveyed.rows)
        self.notice.tell("\n".join(surveyed.warnings))

    def _show_rows(self, rows: Sequence[SurveyRow]) -> None:
        self._rows = rows
        self.panel.show_rows(rows)
        self.mark_reader()

    def _change_field(self) -> None:
        self.opened.remember({"structure.by": self.panel.by.currentData()})
        self.invalidate()

    def _change_element(self) -> None:
        self.opened.remember({"structure.element": self.panel.element.currentData()})
        self._show_rows(self._rows)

    def _open_chosen(self) -> None:
        if chosen := self.panel.documents.current:
            self.opened.read(chosen.id)

    def _export_table(self) -> None:
        self.export_rows("Survey", *papers.survey_table(self._rows, bool(self.panel.by.currentData())))
