"""What the pages that look at all listed texts have in common."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Protocol

from PySide6.QtWidgets import QWidget

from engines.contours.measures import MEASURES
from engines.text.document import Summary
from widgets.contours.text_list import Listed, TextList
from widgets.parts.notice import Notice
from widgets.parts.saving import ask_where_to_save
from workbench.operations.contours import counting_rules
from workbench.operations.contours.text_sets import LeftOut, grouping_fields
from workbench.operations.exporting import Row, save_rows
from workbench.operations.models import missing_pipelines
from workbench.project.kinds import SECTION, SPEAKER
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.open_project import OpenProject
from workbench.ui.parts.page import Page

TABLE_FORMATS = {"csv": "CSV, for spreadsheets and R", "jsonl": "JSON Lines"}
ADD_A_FIELD = "Select some texts in the Library, and give them one, such as genre."


class OpenContour(Protocol):
    """Shows a document on the first page. `position` runs from 0 at its start to 1 at its end."""

    def __call__(self, document_id: str, measure: str | None = None, position: float | None = None) -> None: ...


def labelled(measure: str, caveats: Mapping[str, str]) -> tuple[str, str]:
    """A measure's field name and title, each marked if approximate, since a figure may be shown without its caption."""
    title = MEASURES[measure].title
    return (f"{measure}*", f"{title}, approximate") if measure in caveats else (measure, title)


class CorpusPage(Page):
    when_empty: str
    topics = (*counting_rules.KINDS, SECTION, SPEAKER)

    def __init__(self, opened: OpenProject, view: QWidget, notice: Notice, open_contour: OpenContour) -> None:
        super().__init__(opened, view, notice)
        self.open_contour = open_contour
        self._listed: Sequence[Summary] | None = opened.listed
        opened.corpus_changed.connect(self._follow_listing)
        opened.listing_changed.connect(self._follow_listing)

    def refresh(self) -> None:
        self.clear()
        listed, report = self.opened.listed, report_in(self.notice)
        if listed:
            self.opened.jobs.start(
                self.name, "Listing", lambda _: grouping_fields(listed), self.continue_with_fields, report
            )
        elif self.opened.total:
            self.notice.tell("No text is listed. Change the search or the filter.")
        else:
            self.offer_import(self.when_empty)

    def clear(self) -> None:
        raise NotImplementedError

    def continue_with_fields(self, fields: Mapping[str, int]) -> None:
        """Continues once the grouping fields of the listed texts are known. Each comes with its number of values."""
        raise NotImplementedError

    def mark_reader(self) -> None:
        self.mark({})

    def lead_to_texts(self, texts: TextList) -> None:
        """Choosing a row shows its text in the reader."""
        texts.chosen.connect(lambda: self.opened.read(texts.rows[texts.currentIndex().row()].text.id))

    def list_left_out(self, texts: TextList, left_out: Sequence[LeftOut]) -> None:
        texts.show_texts([Listed(entry.text, [entry.reason]) for entry in left_out], [("Why", 26)])

    def offer_grammar(self, texts: Sequence[Summary], unavailable: Mapping[str, str]) -> None:
        """Offers to download a grammar model if measures are unavailable only for lack of it."""
        for pipeline in missing_pipelines(text.language for text in texts):
            if any(str(pipeline) in reason for reason in unavailable.values()):
                self.offer_download(f"Most measures need {pipeline}, which is not on this computer yet.", pipeline)

    def save_table(self, name: str, columns: Sequence[str], rows: Callable[[], Iterable[Row]]) -> None:
        opened = self.opened
        if path := ask_where_to_save(self.view, "Export the table", opened.project.path.with_name(name), TABLE_FORMATS):
            announce = partial(opened.announced.emit, f"Exported the table to {path.name}.")
            opened.write(lambda: save_rows(path, columns, rows()), lambda _: announce(), report_in(self.notice))

    def _follow_listing(self) -> None:
        if self.opened.listed != self._listed:
            self._listed = self.opened.listed
            self.invalidate()
