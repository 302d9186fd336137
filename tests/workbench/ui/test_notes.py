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
