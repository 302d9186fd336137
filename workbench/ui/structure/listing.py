"""What the pages about all listed documents have in common."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from widgets.parts.notice import Notice
from widgets.parts.saving import ask_where_to_save
from workbench.operations.exporting import Row, save_rows
from workbench.project import tags
from workbench.project.changes import Topic
from workbench.project.kinds import KEYWORD
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.open_project import OpenProject
from workbench.ui.parts.page import Page

EXPORT_FORMATS = {"csv": "Spreadsheet", "jsonl": "JSON Lines"}


class ListingPage(Page):
    """A page whose result follows the corpus list's filter and the keywords."""

    topics: Sequence[Topic] = (KEYWORD, *tags.KINDS)

    def __init__(self, opened: OpenProject, view: QWidget, notice: Notice) -> None:
        super().__init__(opened, view, notice)
        for changed in (opened.corpus_changed, opened.listing_changed):
            changed.connect(self.invalidate)

    def has_documents(self) -> bool:
        """Whether any document is listed. If none is, the page says so."""
        if self.opened.listed:
            self.notice.tell("")
        elif self.opened.total:
            self.notice.tell("No document is listed. Change the search, or remove a filter.")
        else:
            self.notice.tell("Import some papers with their keywords, and see here how their parts carry them.")
        return bool(self.opened.listed)

    def export_rows(self, name: str, columns: Sequence[str], rows: Sequence[Row]) -> None:
        suggested = self.opened.project.path.with_name(name)
        if path := ask_where_to_save(self.view, f"Export the {name.lower()}", suggested, EXPORT_FORMATS):
            self.opened.write(
                partial(save_rows, path, columns, rows),
                lambda _: self.opened.announced.emit(f"Exported the {name.lower()} to {path.name}."),
                report_in(self.notice),
            )
