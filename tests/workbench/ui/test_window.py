import json
import shutil
import sqlite3
from contextlib import closing

from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engines.text import models
from resources import SAMPLE_FOLDER
from widgets.reader import Mark
from workbench.operations.keyword_decisions import export_rows
from workbench.project import file


def test_a_first_day_and_the_next(user, tmp_path, encoder):
    folder = shutil.copytree(SAMPLE_FOLDER, tmp_path / "texts")
    (folder / "broken.txt").write_bytes(b"")

    # A new project, and a folder dropped onto it.
    user.with_file_dialog(lambda: user.click(user.window.start_screen.new_button), tmp_path / "work")
    user.settle()
    assert "No documents yet" in user.page.corpus_panel.notice.text
    user.drop(folder)
    user.until(QApplication.activeModalWidget)
    report = QApplication.activeModalWidget()
    assert report.details.toPlainText() == f"{folder / 'broken.txt'}\nIt is empty."
    report.reject()
    user.return_to_window()
    user.settle()
    user.until(lambda: user.window.status_bar.summary.text().startswith("6 documents · English · "))

    # Keywords, from the keyboard.
    keywords, reader = user.page.keywords.panel, user.page.desk.reader.page
    first, second, *_ = suggested = user.cells(keywords.table, 0)
    assert len(suggested) == 10 and first in {text.lower() for text in reader.marked(Mark.CURRENT)}
    user.press("A", "R", "A", "U", "K")
    user.type("Long-term memories")
    user.press("Return")
    user.settle()
    assert user.cells(keywords.table, 0) == [*suggested, "Long-term memories"]
    assert user.cells(keywords.table, 2) == ["✓ Accepted", "✕ Rejected", *[""] * 8, "✓ Accepted"]
    assert user.cells(keywords.table, 1)[-1] == "1×"
    user.press("N")
    user.settle()
    assert reader.toPlainText().startswith("On keeping promises")
    assert user.cells(user.page.corpus_panel.table, 2)[:2] == ["2", ""]
    user.with_file_dialog(lambda: user.press("Ctrl+E"), tmp_path / "out.jsonl")
    user.settle()
    decided = {"id": "how-memory-rebuilds-the-past.md", "accepted": [first, "Long-term memories"], "rejected": [second]}
    assert json.loads((tmp_path / "out.jsonl").read_text("utf-8")) == decided

    # A concept: explicit passages open in context, and implicit ones lack the word.
    user.press("Ctrl+2")
    user.type("floods")
    user.press("Return")
    user.settle()
    concepts = user.page.concepts.panel
    user.click(concepts.notice.button)  # the better answer, now that the passages are embedded
    user.settle()
    user.click_row(concepts.passages.list, 1)
    user.settle()
    assert reader.marked(Mark.PASSAGE) == [concepts.passages.list.rows[1].passage.text]
    assert {text.lower()[:5] for text in reader.marked(Mark.CURRENT)} == {"flood"}
    found = len(concepts.passages.list.rows)
    user.pick(concepts.passages.shown, "Implicit")
    assert 0 < len(concepts.passages.list.rows) < found
    assert not any("flood" in hit.passage.text.lower() for hit in concepts.passages.list.rows)

    # A contour: pointing at it marks the window's sentences.
    user.click_row(user.page.corpus_panel.table, 1)
    user.settle()
    user.press("Ctrl+3")
    user.settle()
    contours = user.page.contours.panel
    contours.size_box.selectAll()
    QTest.keyClicks(contours.size_box, "2\r")
    QApplication.processEvents()
    point = contours.plot.getViewBox().mapViewToScene(QPointF(1.5, contours.plot.values.mean()))
    QTest.mouseMove(contours.plot.viewport(), contours.plot.mapFromScene(point))
    user.until(lambda: contours.plot.current == 0)
    assert reader.marked(Mark.PASSAGE) == [
        "A promise is a strange device.",
        "I make a few sounds on Monday, and on Friday I am no longer free.",
    ]
    assert "10.50 (words: 21, sentences: 2)" in contours.readout.text()
    contours.plot.setFocus()
    user.press("Right")
    assert contours.readout.text().startswith("Sentences 2–3")

    # The next day, all of it is there, and yesterday's decisions can be undone.
    user.press("Ctrl+Q")
    user.until(user.window.isHidden)
    user.launch()
    user.click_row(user.window.start_screen.recent, 0)
    user.settle()
    assert user.page.desk.document.title == "On keeping promises"
    assert user.page.tabs.currentIndex() == 2 and user.page.contours.panel.plot.values[0] == 10.5
    user.press("Ctrl+2")
    user.settle()
    assert len(user.page.concepts.panel.passages.list.rows) == found
    assert export_rows(user.page.desk.project) == [decided]
    user.press("Ctrl+1", "Ctrl+Z")
    user.settle()
    table = user.page.keywords.panel.table
    shown = dict(zip(user.cells(table, 0), user.cells(table, 2), strict=True))
    assert {keyword: verdict for keyword, verdict in shown.items() if verdict} == {
        first: "✓ Accepted",
        second: "✕ Rejected",
    }


def test_the_sample_shows_something_in_every_workspace(user):
    user.click(user.window.start_screen.sample_button)
    user.settle()
    assert "model-written" in user.window.windowTitle() and "model-written" in user.page.desk.reader.caption.text()
    assert len(user.page.keywords.panel.table.rows) == 10
    user.press("Ctrl+2")
    user.settle()
    assert {hit.explicit for hit in user.page.concepts.panel.passages.list.rows} == {True, False}
    user.press("Ctrl+3")
    user.settle()
    assert len(user.page.contours.panel.plot.values) > 10


def test_search_and_filters_narrow_the_list_and_the_passages(user, project_of, two_themes):
    user.open(project_of(*two_themes))
    corpus, concepts = user.page.corpus_panel, user.page.concepts.panel
    user.press("Ctrl+2")
    user.type("sea")
    user.press("Return")
    user.settle()
    user.pick(corpus.value, "sea")
    user.settle()
    assert len(corpus.table.rows) == 30
    assert concepts.passages.list.rows and all(
        hit.passage.document.startswith("sea") for hit in concepts.passages.list.rows
    )
    user.press("Ctrl+F")
    user.type("SEA-58")
    user.until(lambda: len(corpus.table.rows) == 1)
    user.settle()
    assert user.page.desk.document.id == "sea-58" and corpus.search.hasFocus()
    user.type("x")
    user.until(lambda: "No document matches" in corpus.notice.text)


def test_cancel_stops_long_work_and_continue_finishes_it(user, project_of):
    text = "\n\n".join(f"The patient reader turns page {number} of the long grey book. " * 10 for number in range(250))
    user.drop(project_of({"text": text}).path)
    bar = user.window.status_bar
    user.until(lambda: bar.stage.text().startswith("Analysing sentences"))
    user.click(bar.cancel_button)
    keywords = user.page.keywords.panel
    assert "Cancelled" in keywords.notice.text and not bar.cancel_button.isVisible() and not keywords.table.rows
    user.click(keywords.notice.button)
    user.settle()
    assert "patient reader" in user.cells(keywords.table, 0)


def test_a_file_that_is_no_project_is_explained_on_the_start_screen(user, write):
    user.with_file_dialog(
        lambda: user.click(user.window.start_screen.open_button), write("diary.lectern", "Dear diary")
    )
    user.settle()
    assert user.page is None and "not a Lectern project" in user.window.start_screen.notice.text


def test_a_missing_model_is_offered_and_a_failed_download_is_explained(user, project_of, monkeypatch, tmp_path):
    monkeypatch.setenv(models.FOLDER_VARIABLE, str(tmp_path / "none"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    user.open(project_of({"text": "The dog barked at the moon. " * 12}))
    assert user.page.keywords.panel.table.rows
    user.press("Ctrl+3")
    user.settle()
    contours = user.page.contours.panel
    assert contours.plot.values.tolist() == [6, 6, 6]
    user.pick(contours.measure, "Clauses per sentence")
    assert contours.notice.button.text() == "Download (15 MB)"
    user.click(contours.notice.button)
    user.settle()
    assert "Connect to the internet" in contours.notice.text


def test_the_editors_place_survives_an_import_and_an_undone_rejection_comes_back(user, write):
    user.click(user.window.start_screen.sample_button)
    user.settle()
    table = user.page.keywords.panel.table
    suggested = user.cells(table, 0)
    user.press("R", "Down")
    user.drop(write("more.txt", "One more text about the brain."))
    user.until(lambda: user.page.desk.total == 7)
    user.settle()
    assert user.cells(table, 0) == suggested and table.current.phrase == suggested[2]
    for key in ("N", "P", "U"):
        user.press(key)
        user.settle()
    assert (table.current.phrase, table.current.verdict) == (suggested[0], None)


def test_a_decision_that_cannot_be_saved_keeps_the_project_open(user, project_of, monkeypatch):
    project = project_of({"text": "The dog barked at the moon."})
    user.open(project)
    monkeypatch.setattr(file, "LOCK_TIMEOUT_SECONDS", 0.5)
    with closing(sqlite3.connect(project.path)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        user.press("K")
        user.type("night")
        user.press("Return", "Ctrl+W")
        user.settle()
    keywords = user.page.keywords.panel
    assert "in use by another program" in keywords.notice.text and keywords.entry.text() == "night"
    assert "night" not in user.cells(keywords.table, 0)
