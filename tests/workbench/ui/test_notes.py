from PySide6.QtWidgets import QApplication, QPlainTextEdit

from widgets.reader.view import Mark
from workbench.operations.concepts.judging import write_note
from workbench.project import documents


def test_a_note_leads_to_its_passage_and_its_removal_can_be_undone(user, project_of):
    project = project_of({"id": "a", "text": "Bread rose."}, {"id": "b", "text": "The sea.\n\nThe tide came in."})
    with project.reading() as db:
        passage = documents.block_ids(db, ["b"])["b"][-1]
    write_note(project, passage, "Twice a day")
    panel = user.open(project, "Notes").panel
    user.click_row(panel.table, 0)
    user.settle()
    assert user.page.opened.reader.page.marked(Mark.PASSAGE) == ["The tide came in."]
    user.press("Backspace")
    user.until(panel.empty.isVisible)
    user.click(user.page.top_bar.undo_button)
    user.until(lambda: user.cells(panel.table, 0) == ["Twice a day"])


def select(user, words):
    """In the reader, as a drag would."""
    opened = user.page.opened
    start = opened.document.text.index(words)
    opened.reader.page.setFocus()
    opened.reader.page.setTextCursor(opened.reader.page.typeset.cursor((start, start + len(words))))


def test_selected_words_are_kept_noted_and_copied_from_any_workspace(user, project_of):
    text = "The sea is wide. The tide came in.\n\nThen it went out again."
    user.open(project_of({"id": "a", "title": "Tides", "author": "Ann Lee", "year": 1901, "text": text}), "Library")
    opened = user.page.opened
    opened.read("a")
    user.settle()
    select(user, "The sea is wide. ")
    user.press("Q")
    user.settle()
    select(user, "tide came in.\n\nThen")
    user.press("C")
    user.settle()
    assert QApplication.clipboard().text() == "“tide came in.\n\nThen”\nAnn Lee, Tides (1901), ¶ 1."

    select(user, "went out")
    user.press("N")
    user.until(lambda: isinstance(QApplication.focusWidget(), QPlainTextEdit))
    user.type("Twice a day")
    QApplication.activeModalWidget().concepts.field.setFocus()
    user.type("ebb")
    user.press("Return")
    QApplication.processEvents()
    user.type("change")
    user.press("Ctrl+Return")
    user.settle()
    marks = opened.reader.margin.annotations
    assert [(opened.document.text[slice(*mark.span)], mark.icon) for mark in marks] == [
        ("The sea is wide.", "bookmark"),
        ("went out", "message-square"),
    ]
    assert marks[1].tip == "Twice a day\nchange, ebb"

    user.return_to_window()
    user.click(opened.reader.margin.buttons[marks[0]])
    user.until(QApplication.activeModalWidget)
    user.click(QApplication.activeModalWidget().remove_button)
    user.settle()
    assert opened.reader.margin.annotations == marks[1:]
    user.click(user.page.top_bar.undo_button)
    user.until(lambda: opened.reader.margin.annotations == marks)
