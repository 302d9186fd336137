"""What the pages about all listed documents have in common."""

from collections.abc import Sequence
from functools import partial

from widgets.parts.layout import PageView
from widgets.parts.saving import ask_where_to_save
from widgets.parts.switch import OrEmpty
from workbench.operations.exporting import Row, save_rows
from workbench.project import tags
from workbench.project.changes import Topic
from workbench.project.kinds import KEYWORD
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.open_project import OpenProject
from workbench.ui.parts.page import Page

EXPORT_FORMATS = {"csv": "Spreadsheet", "jsonl": "JSON Lines"}


class ListingPage(Page):
    """A page whose result follows the filter and the keywords."""

    topics: Sequence[Topic] = (KEYWORD, *tags.KINDS)

    when_empty: str

    def __init__(self, opened: OpenProject, panel: PageView) -> None:
        self.shown = OrEmpty(panel, "list-tree")
        super().__init__(opened, self.shown, panel.notice)
        for changed in (opened.corpus_changed, opened.listing_changed):
            changed.connect(self.invalidate)

    def has_documents(self) -> bool:
        """Whether any document is listed. If none is, the page says so."""
        self.notice.tell("")
        if self.opened.listed:
            self.shown.show_content()
        elif self.opened.total:
            self.shown.show_empty("The filter leaves no paper. Remove one of its chips, above.")
        else:
            self.shown.show_empty(self.when_empty, "Import papers…", self.opened.import_wanted.emit)
        return bool(self.opened.listed)

    def export_rows(self, name: str, columns: Sequence[str], rows: Sequence[Row]) -> None:
        suggested = self.opened.project.path.with_name(name)
        if path := ask_where_to_save(self.view, f"Export the {name.lower()}", suggested, EXPORT_FORMATS):
            self.opened.write(
                partial(save_rows, path, columns, rows),
                lambda _: self.opened.announced.emit(f"Exported the {name.lower()} to {path.name}."),
                report_in(self.notice),
            )
