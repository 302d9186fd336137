"""What the pages that look at all listed texts have in common."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from engines.text.document import Summary
from widgets.parts.notice import Notice
from widgets.parts.saving import ask_where_to_save
from widgets.parts.switch import OrEmpty
from workbench.operations.contours import counting_rules
from workbench.operations.contours.text_sets import grouping_fields
from workbench.operations.exporting import Row, save_rows
from workbench.operations.models import missing_pipelines
from workbench.project.changes import Topic
from workbench.project.kinds import SECTION, SPEAKER
from workbench.ui.contours.exporting import TABLE_FORMATS
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.open_project import OpenProject
from workbench.ui.parts.page import Page

MEASURING = "Measuring the texts. The first time takes a while; after that, the results are kept."


class CorpusPage(Page):
    when_empty: str
    topics: Sequence[Topic] = (*counting_rules.KINDS, SECTION, SPEAKER)

    def __init__(self, opened: OpenProject, view: QWidget, notice: Notice, results: OrEmpty) -> None:
        super().__init__(opened, view, notice)
        self.results = results
        self._listed: Sequence[Summary] | None = opened.listed
        opened.corpus_changed.connect(self._follow_listing)
        opened.listing_changed.connect(self._follow_listing)

    def refresh(self) -> None:
        listed = self.opened.listed
        self.notice.tell("")
        if listed:
            self.opened.jobs.start(
                self.name, "Listing", lambda _: grouping_fields(listed), self.continue_with_fields, self._fail
            )
        elif self.opened.total:
            self.show_nothing(
                "No text passes the filter.", "Clear the filter", partial(self.opened.filter_wanted.emit, ())
            )
        else:
            self.show_nothing(self.when_empty, "Import files…", self.opened.import_wanted.emit)

    def clear(self) -> None:
        raise NotImplementedError

    def continue_with_fields(self, fields: Mapping[str, int]) -> None:
        """Continues once the grouping fields of the listed texts are known. Each comes with its number of values."""
        raise NotImplementedError

    def show_nothing(self, sentence: str, action: str = "", act: Callable[[], object] | None = None) -> None:
        self.clear()
        self.results.show_empty(sentence, action, act)

    def ask_for_field(self, need: str) -> None:
        sentence = f"{need} Select some texts in the Library, and give them one."
        self.show_nothing(sentence, "Go to the Library", partial(self.opened.go, "Library"))

    def open_contour(self, document_id: str, measure: str | None = None, position: float | None = None) -> None:
        """`position` runs from 0 at the text's start to 1 at its end. Without it, the whole text is explained."""
        self.opened.go("Contours", "One text", document=document_id, measure=measure, position=position)

    def offer_grammar(self, texts: Sequence[Summary], unavailable: Mapping[str, str]) -> None:
        """Offers to download a grammar model if measures are unavailable only for lack of it."""
        for pipeline in missing_pipelines(text.language for text in texts):
            if any(str(pipeline) in reason for reason in unavailable.values()):
                self.offer_download(
                    f"Clauses and phrases need {pipeline}, which is not on this computer yet.", pipeline
                )

    def save_table(self, name: str, columns: Sequence[str], rows: Callable[[], Iterable[Row]]) -> None:
        opened = self.opened
        if path := ask_where_to_save(self.view, "Export the table", opened.project.path.with_name(name), TABLE_FORMATS):
            announce = partial(opened.announced.emit, f"Exported the table to {path.name}.")
            opened.write(lambda: save_rows(path, columns, rows()), lambda _: announce(), report_in(self.notice))

    def _fail(self, error: Exception) -> None:
        self.show_nothing("")
        super()._fail(error)

    def _follow_listing(self) -> None:
        if self.opened.listed != self._listed:
            self._listed = self.opened.listed
            self.invalidate()
