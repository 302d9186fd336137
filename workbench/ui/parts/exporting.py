"""Exporting a file from any page."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from widgets.parts.saving import ask_where_to_save
from workbench.operations.work import Work
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.page import Page


def export_file(page: Page, name: str, formats: Mapping[str, str], save: Callable[[Path, Work], str]) -> None:
    """Asks where to save, and saves in the background. `save` returns a line for the status bar.

    `name` says what is exported, such as "notes". It follows the project's name in the suggested file name.
    """
    opened, announce = page.opened, page.opened.announced.emit
    suggested = opened.project.path.with_name(f"{opened.project.name} {name}")
    if path := ask_where_to_save(page.view, f"Export the {name}", suggested, formats):
        cancelled = partial(announce, "The export was cancelled.")
        opened.jobs.start(
            f"export {path}", "Exporting", partial(save, path), announce, report_in(page.notice), cancelled
        )
