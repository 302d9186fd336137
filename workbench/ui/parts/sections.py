"""Wires the sections dialog to the open document."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from engines.text.sections import Attribution, Section
from widgets.library.sections_dialog import Row, SectionsDialog
from workbench.operations.library import sections
from workbench.ui.parts.failures import report_in, while_open
from workbench.ui.parts.open_project import OpenProject


def edit_sections(opened: OpenProject, parent: QWidget) -> None:
    if (document := opened.document) is None:
        return
    dialog = SectionsDialog(parent, document.title)

    def write(change: Callable[[], None]) -> None:
        def write_and_list() -> list[Row]:
            change()
            return sections.list_sections(opened.project, document.id)

        opened.write(
            write_and_list, while_open(dialog, dialog.show_sections), while_open(dialog, report_in(dialog.notice))
        )

    def attribute(selected: Sequence[Section], attribution: Attribution, everywhere: bool) -> None:
        ids = [section.id for section in selected]
        write(partial(sections.attribute, opened.project, document.id, ids, attribution, everywhere))

    dialog.attributed.connect(attribute)
    write(lambda: None)
    dialog.open()
