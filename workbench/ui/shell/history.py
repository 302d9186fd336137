"""The history of decisions, merging a colleague's, and settling disagreements."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from widgets.parts.list_dialog import ListDialog
from widgets.parts.saving import PROJECT_FILTER
from widgets.parts.tables import Column
from workbench.operations import history, merging
from workbench.operations.descriptions import Described
from workbench.operations.history import Step
from workbench.operations.merging import Disagreement, Merged
from workbench.ui.parts.lists import ListPresenter, local_time
from workbench.ui.parts.open_project import OpenProject

REPLACED = "A later decision has replaced this one. Undo that first."


def show_history(opened: OpenProject, parent: QWidget) -> None:
    def reverse(steps: list[Step]) -> None:
        listing.change(partial(history.reverse, opened.project, steps[0]), lambda reverted: str(reverted or REPLACED))

    dialog: ListDialog[Step] = ListDialog(
        parent,
        "History",
        "Every decision in this project, newest first. Any of them can be undone, and redone.",
        [
            Column("When", lambda step: local_time(step.described.decision.at), 18),
            Column("Who", lambda step: step.described.decision.who, 11),
            Column("What", lambda step: step.described.question),
            Column("Decided", lambda step: step.described.answer, 20),
            Column("State", lambda step: "" if step.is_in_effect else "undone", 9),
        ],
        "Nothing has been decided yet.",
    )
    dialog.offer("&Undo or redo", reverse)
    dialog.offer("&Show the text", lambda steps: _show(opened, dialog, steps[0].described))
    listing = ListPresenter(opened, dialog, lambda _: history.steps(opened.project))


def merge_copy(opened: OpenProject, parent: QWidget) -> None:
    def show(merged: Merged) -> None:
        show_disagreements(opened, parent, merged.summary)

    name, _ = QFileDialog.getOpenFileName(parent, "Choose your colleague's copy", "", PROJECT_FILTER)
    if name:
        opened.write(partial(merging.merge, opened.project, Path(name)), show, opened.report)


def show_disagreements(opened: OpenProject, parent: QWidget, news: str = "") -> None:
    def settle(chosen: list[Described]) -> None:
        listing.change(partial(merging.settle, opened.project, [described.decision for described in chosen]))

    dialog: ListDialog[Disagreement] = ListDialog(
        parent,
        "Disagreements",
        "Where a colleague's copy has another answer than yours. Yours holds until you settle it.",
        [
            Column("What", lambda pair: pair.ours.question),
            Column("Yours", lambda pair: f"{pair.ours.answer} ({pair.ours.decision.who})", 24),
            Column("Theirs", lambda pair: f"{pair.theirs.answer} ({pair.theirs.decision.who})", 24),
        ],
        "There are no disagreements.",
    )
    dialog.allow_several()
    dialog.notice.tell(news)
    dialog.offer("Keep &mine", lambda pairs: settle([pair.ours for pair in pairs]))
    dialog.offer("Take &theirs", lambda pairs: settle([pair.theirs for pair in pairs]))
    dialog.offer("&Show the text", lambda pairs: _show(opened, dialog, pairs[0].ours))
    listing = ListPresenter(opened, dialog, lambda _: merging.disagreements(opened.project))


def _show(opened: OpenProject, dialog: ListDialog[Step] | ListDialog[Disagreement], described: Described) -> None:
    if described.document:
        opened.read(described.document)
        dialog.accept()
    else:
        dialog.notice.tell("This concerns no text of the library.")
