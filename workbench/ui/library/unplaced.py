"""The list of decisions whose passage an update took away."""

from functools import partial

from PySide6.QtWidgets import QWidget

from widgets.parts.list_dialog import ListDialog
from widgets.parts.tables import Column
from workbench.operations.library import unplaced
from workbench.operations.library.unplaced import Unplaced
from workbench.ui.parts.lists import ListPresenter
from workbench.ui.parts.open_project import OpenProject

NO_LIKELY_PLACE = "No passage is like this one. Click its new place in the reader, and open this list again."


def show_unplaced(opened: OpenProject, parent: QWidget) -> None:
    def place(lost: Unplaced, target: str | None, otherwise: str) -> None:
        if target:
            listing.change(partial(unplaced.place, opened.project, lost.passage, target))
        else:
            dialog.notice.tell(otherwise)

    dialog: ListDialog[Unplaced] = ListDialog(
        parent,
        "Decisions without a place",
        "An update took these passages out of their texts. Move what you decided on them, or drop it.",
        [
            Column("The passage was", lambda lost: lost.text or "(not kept)"),
            Column("Decided", lambda lost: "; ".join(described.answer for described in lost.decisions), 24),
            Column("Most like it now", lambda lost: lost.likeliest_text),
        ],
        "Every decision has its place.",
    )
    dialog.allow_several()
    dialog.offer("Move to the one &most like it", lambda rows: place(rows[0], rows[0].likeliest, NO_LIKELY_PLACE))
    dialog.offer("Move to the &reader's cursor", lambda rows: place(rows[0], _at_cursor(opened), "Open a text first."))
    dialog.offer(
        "&Drop", lambda rows: listing.change(partial(unplaced.drop, opened.project, [lost.passage for lost in rows]))
    )
    listing = ListPresenter(opened, dialog, lambda _: unplaced.listed(opened.project))


def _at_cursor(opened: OpenProject) -> str | None:
    if (document := opened.document) is None:
        return None
    offset = opened.reader.page.selection[0]
    return next(
        (id_ for id_, block in zip(document.block_ids(), document.blocks, strict=True) if offset <= block.end), None
    )
