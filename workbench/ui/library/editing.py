"""Editing metadata, removing documents and bringing them back, and the list of duplicates."""

from functools import partial

from PySide6.QtWidgets import QWidget

from engines.text.document import Summary
from engines.text.languages import language_name
from widgets.library.metadata_dialog import MetadataDialog
from widgets.parts.list_dialog import ListDialog
from widgets.parts.style import counted
from widgets.parts.tables import Column
from workbench.operations.library import editing
from workbench.operations.work import Work
from workbench.ui.parts.lists import ListPresenter
from workbench.ui.parts.open_project import OpenProject

Copy = tuple[Summary, Summary]  # a document, and the first that has its text


def edit_metadata(opened: OpenProject, parent: QWidget, selected: list[Summary]) -> None:
    if not selected:
        return
    each = [editing.editable_fields(summary) | {"language": language_name(summary.language)} for summary in selected]
    names = dict.fromkeys(name for fields in each for name in fields if len(each) == 1 or name != "title")
    values = {name: {fields.get(name, "") for fields in each} for name in names}
    subject = f"The text with the id {selected[0].id}" if len(selected) == 1 else counted(len(selected), "text")
    dialog = MetadataDialog(parent, subject, {name: min(v) if len(v) == 1 else None for name, v in values.items()})

    def save() -> None:
        write = partial(editing.edit_metadata, opened.project, [summary.id for summary in selected], dialog.changes)
        opened.save_and_close(dialog, write)

    dialog.save_wanted.connect(save)
    dialog.open()


def remove(opened: OpenProject, selected: list[Summary]) -> None:
    def removed(_: None) -> None:
        opened.announced.emit(f"Removed {counted(len(selected), 'text')}. Undo takes that back.")

    if selected:
        ids = [summary.id for summary in selected]
        opened.step_past(set(ids))
        opened.write(partial(editing.remove, opened.project, ids), removed, opened.report)


def show_removed(opened: OpenProject, parent: QWidget) -> None:
    dialog: ListDialog[Summary] = ListDialog(
        parent,
        "Removed texts",
        "These are left out of every workspace. They stay in the project file, with all that was decided on them.",
        [Column("Title", lambda summary: summary.title), Column("Id", lambda summary: summary.id)],
        "No text has been removed.",
    )
    dialog.allow_several()
    dialog.offer(
        "&Bring back", lambda rows: listing.change(partial(editing.bring_back, opened.project, [s.id for s in rows]))
    )
    listing = ListPresenter(opened, dialog, lambda _: editing.removed(opened.project))


def show_duplicates(opened: OpenProject, parent: QWidget) -> None:
    def copies(work: Work) -> list[Copy]:
        return [(copy, first) for first, *others in editing.duplicates(opened.project, work) for copy in others]

    def remove_copies(rows: list[Copy]) -> None:
        listing.change(partial(editing.remove, opened.project, [copy.id for copy, _ in rows]))

    dialog: ListDialog[Copy] = ListDialog(
        parent,
        "Duplicates",
        "Each of these has exactly the words of a text that was imported before it. Titles are not compared.",
        [
            Column("Title", lambda pair: pair[0].title),
            Column("Id", lambda pair: pair[0].id),
            Column("Same text as", lambda pair: pair[1].id),
        ],
        "No two texts have the same words.",
    )
    dialog.allow_several()
    dialog.offer("&Remove", remove_copies)
    dialog.offer("Remove &all of these", lambda _: remove_copies(list(dialog.table.rows)))
    listing = ListPresenter(opened, dialog, copies)
