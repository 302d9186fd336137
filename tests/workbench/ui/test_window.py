import json
import shutil

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.sample_texts import SAMPLE_FOLDER
from widgets.reader.view import Mark
from workbench.operations.keywords.article_tags import export_rows


def test_a_first_day_and_the_next(user, tmp_path, encoder):
    folder = shutil.copytree(SAMPLE_FOLDER, tmp_path / "texts")
    (folder / "broken.txt").write_bytes(b"")

    # A new project, and a folder dropped onto it.
    user.with_file_dialog(lambda: user.click(user.window.start_screen.new_button), tmp_path / "work")
    user.settle()
    assert "No texts yet" in user.presenter("Library").panel.empty.sentence.text()
    user.drop(folder)
    user.until(QApplication.activeModalWidget)
    report = QApplication.activeModalWidget()
    assert report.details.toPlainText() == f"{folder / 'broken.txt'}\nIt is empty."
    report.reject()
    user.return_to_window()
    user.settle()
    user.until(lambda: user.window.status_bar.summary.text().startswith("6 texts · English · "))

    # Keywords, from the keyboard.
    keywords, reader = user.go("Keywords").panel, user.page.opened.reader.page
    first, second, *_ = suggested = user.cells(keywords.table, 0)
    assert len(suggested) == 10 and first in {text.lower() for text in reader.marked(Mark.CURRENT)}
    user.press("A", "R", "A", "U", "K")
    user.type("Long-term memories")
    user.press("Return")
    user.settle()
    assert user.cells(keywords.table, 0) == suggested
    assert [row.verdict for row in keywords.table.rows] == ["accepted", "rejected", *[None] * 8]
    assert [tag.name for tag in keywords.tags.tags] == [first, "Long-term memories"]
    user.press("N")
    user.settle()
    assert reader.toPlainText().startswith("The witness")  # the queue leaves out what came with tags
    user.with_file_dialog(lambda: user.press("Ctrl+E"), tmp_path / "out.jsonl")
    user.settle()
    decided = {"id": "the-seed-library.md", "accepted": [first, "Long-term memories"], "rejected": [second]}
    exported = map(json.loads, (tmp_path / "out.jsonl").read_text("utf-8").splitlines())
    assert [row for row in exported if row["accepted"]] == [decided | {"tags": decided["accepted"]}]

    # A concept: its passages open in context.
    concepts = user.go("Concepts", "Find").panel
    user.type("floods")
    user.press("Return")
    user.settle()
    if concepts.foot.button.isVisible():  # the answer from embeddings waits only if it would move the list
        user.click(concepts.foot.button)
        user.settle()
    user.click_row(concepts.list, 1)
    user.settle()
    assert reader.marked(Mark.PASSAGE) == [concepts.list.rows[1].text]
    assert {text.lower()[:5] for text in reader.marked(Mark.CURRENT)} == {"flood"}
    found = len(concepts.list.rows)

    # A contour: clicking it marks the window's sentences.
    user.go("Library")
    user.click_row(user.presenter("Library").panel.table, 1)
    user.settle()
    user.press("Ctrl+3")
    user.settle()
    contours = user.presenter("Contours").panel
    contours.size_box.selectAll()
    QTest.keyClicks(contours.size_box, "2\r")
    user.settle()
    user.click(contours.plot.viewport(), contours.plot.place_of("MLS", 1.5).toPoint())
    user.settle()
    assert reader.marked(Mark.PASSAGE) + reader.marked(Mark.NEXT_SENTENCE) == [
        "A promise is a strange device.",
        "I make a few sounds on Monday, and on Friday I am no longer free.",
    ]
    assert contours.why.headline.text() == "Mean length of sentence: 21 / 2 = 10.50"
    contours.plot.setFocus()
    user.press("Right")
    user.settle()
    assert contours.why.detail.text().startswith("Sentences 2–3")

    # The next day, all of it is there, and yesterday's decisions can be undone.
    user.press("Ctrl+Q")
    user.until(user.window.isHidden)
    user.launch()
    user.click_row(user.window.start_screen.recent, 0)
    user.settle()
    assert user.page.opened.document.title == "On keeping promises"
    assert (
        user.page.workspace.title == "Contours"
        and user.presenter("Contours").panel.plot.chart.series[0].values[0] == 10.5
    )
    user.press("Ctrl+2")
    user.settle()
    assert len(user.presenter("Concepts", "Find").panel.list.rows) == found
    assert export_rows(user.page.opened.project, columns=list(decided)) == [decided]
    user.press("Ctrl+1", "Ctrl+Z")
    user.settle()
    rows = user.presenter("Keywords").table.rows
    assert {row.phrase: row.verdict for row in rows if row.verdict} == {first: "accepted", second: "rejected"}


def test_the_filter_narrows_the_passages(user, project_of, two_themes):
    concepts = user.open(project_of(*two_themes), "Concepts", "Find").panel
    user.type("sea")
    user.press("Return")
    user.page.opened.filter_wanted.emit([("id", "sea-0")])
    user.settle()
    assert [card.passage.document for card in concepts.list.rows] == ["sea-0"]


def test_a_file_that_is_no_project_is_explained_on_the_start_screen(user, write):
    user.with_file_dialog(
        lambda: user.click(user.window.start_screen.open_button), write("diary.lectern", "Dear diary")
    )
    user.settle()
    assert user.page is None and "not a Lectern project" in user.window.start_screen.notice.text


def test_the_layout_and_the_place_in_the_text_are_remembered(user, project_of):
    book = "\n\n".join(f"Paragraph {number} tells of the tide. " * 9 for number in range(200))
    project = project_of({"id": "book", "text": book}, {"id": "note", "text": "The bread rose."})

    def paragraph_in_view():
        return user.page.opened.document.text.count("\n\n", 0, user.page.opened.reader.page.place)

    def arrive(document_id):
        user.until(lambda: user.page and user.page.opened.document and user.page.opened.document.id == document_id)
        user.qtbot.wait(50)

    user.drop(project.path)
    arrive("book")
    user.page.splitter.moveSplitter(530, 1)
    arrive("book")
    user.page.opened.reader.scroll_bar.setValue(12_000)
    arrive("book")
    widths, paragraph = user.page.splitter.sizes(), paragraph_in_view()
    assert paragraph > 5
    for keys, document_id in (("Alt+Down", "note"), ("Alt+Up", "book")):
        user.press(keys)
        arrive(document_id)
    assert paragraph_in_view() == paragraph

    user.page.opened.reader.scroll_bar.setValue(30_000)
    arrive("book")
    paragraph = paragraph_in_view()
    user.press("Ctrl+Q")
    user.until(user.window.isHidden)
    user.launch()
    user.drop(project.path)
    arrive("book")
    assert user.page.splitter.sizes() == widths and paragraph_in_view() == paragraph
