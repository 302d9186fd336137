"""Wires the sections dialog to the open document."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from engines.text.sections import Attribution, Section
from widgets.sections_dialog import Row, SectionsDialog
from workbench.operations import sections
from workbench.ui.desk import Desk
from workbench.ui.failures import report_in, while_open


def edit_sections(desk: Desk, parent: QWidget) -> None:
    if (document := desk.document) is None:
        return
    dialog = SectionsDialog(parent, document.title)

    def write(change: Callable[[], None]) -> None:
        def write_and_list() -> list[Row]:
            change()
            return sections.list_sections(desk.project, document.id)

        desk.jobs.write(
            write_and_list, while_open(dialog, dialog.show_sections), while_open(dialog, report_in(dialog.notice))
        )

    def attribute(selected: Sequence[Section], attribution: Attribution) -> None:
        write(partial(sections.attribute, desk.project, document.id, [section.id for section in selected], attribution))

    dialog.attributed.connect(attribute)
    # Analysis starts again once, when the reader has finished and all is on disk.
    dialog.finished.connect(lambda: desk.jobs.write(lambda: None, lambda _: desk.decisions_changed.emit(), desk.report))
    write(lambda: None)
    dialog.open()
