"""Saving what takes a while to make, such as a tidy table of all listed texts."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from engines.contours.windows import Windowing
from widgets.parts.report_dialog import ReportDialog
from widgets.parts.saving import ask_where_to_save
from workbench.operations.contours.tables import Export
from workbench.operations.work import Work
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.page import Page

TABLE_FORMATS = {"csv": "CSV, for spreadsheets and R", "jsonl": "JSON Lines"}


def export(page: Page, name: str, formats: Mapping[str, str], save: Callable[[Path, Work], list[str] | None]) -> None:
    """`name` is the suggested file name. `save` may return warnings about values."""
    opened = page.opened
    if not (path := ask_where_to_save(page.view, "Export", opened.project.path.with_name(name), formats)):
        return

    def show(warnings: list[str] | None) -> None:
        opened.announced.emit(news := f"Exported {path.name}.")
        if warnings:
            details = partial(ReportDialog, page.view, "Export", news, "\n".join(warnings))
            page.notice.tell(f"{news} Some values are missing or approximate.", ("Which?", lambda: details().open()))

    cancelled = partial(opened.announced.emit, "The export was cancelled.")
    opened.jobs.start(f"export {path}", "Exporting", partial(save, path), show, report_in(page.notice), cancelled)


def export_measures(page: Page, ids: Sequence[str], level: str, windowing: Windowing) -> None:
    if ids:
        export(page, f"Measures by {level}", TABLE_FORMATS, Export(page.opened.project, ids, level, windowing).save)
    else:
        page.notice.tell("There is no text to export.")
