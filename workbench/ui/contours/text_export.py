"""Exporting a text's figure, and tidy tables of it or of all listed texts."""

from functools import partial

from widgets.contours.panel import ContourPanel
from widgets.parts.report_dialog import ReportDialog
from widgets.parts.saving import ask_where_to_save
from widgets.parts.style import counted
from workbench.operations.contours.tables import LEVELS, Export
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.figures import export_figure
from workbench.ui.parts.open_project import OpenProject

JOB = "contour table"
FORMATS = {"csv": "CSV", "jsonl": "JSON Lines"}


class ExportMenu:
    def __init__(self, opened: OpenProject, panel: ContourPanel) -> None:
        self._opened, self._panel = opened, panel
        menu = panel.export.menu()
        menu.addAction("&Figure as PDF, SVG or PNG…", self.export_figure)
        for title, is_all in (("Table of &this text", False), ("Table of &all listed texts", True)):
            submenu = menu.addMenu(title)
            for level, rows in LEVELS.items():
                submenu.addAction(f"{rows}…", partial(self.export_table, level, is_all))

    def export_figure(self) -> None:
        export_figure(self._opened, self._panel, self._panel.notice, self._panel.plot.for_export, "Contours")

    def export_table(self, level: str, is_all: bool) -> None:
        opened, notice = self._opened, self._panel.notice
        ids = [summary.id for summary in opened.listed] if is_all else [opened.document.id] if opened.document else []
        if not ids:
            notice.tell("There is no text to export.")
            return
        suggested = opened.project.path.with_name(f"Contours by {level}")
        if not (path := ask_where_to_save(self._panel, "Export the table", suggested, FORMATS)):
            return

        def show(warnings: list[str]) -> None:
            news = f"Exported {counted(len(ids), 'text')} to {path.name}."
            opened.announced.emit(news)
            if warnings:
                details = partial(ReportDialog, self._panel, "Export", news, "\n".join(warnings))
                notice.tell(f"{news} Some values are missing or approximate.", ("Which?", lambda: details().open()))

        export = Export(opened.project, ids, level, self._panel.windowing)
        opened.jobs.start(
            f"{JOB} {path}",
            "Exporting",
            partial(export.save, path),
            show,
            report_in(notice),
            lambda: opened.announced.emit("The export was cancelled."),
        )
