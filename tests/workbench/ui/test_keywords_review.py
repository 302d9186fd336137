import csv
import time

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

from engines.keywords.verdicts import Verdict
from widgets.reader.view import Mark
from workbench.jobs.engine_process import EngineProcess
from workbench.operations import projects
from workbench.operations.keywords import models as keyword_models
from workbench.operations.keywords import training as keyword_training
from workbench.operations.keywords.tagger_training import tagger_folders
from workbench.operations.keywords.verdicts import decide, decided_on
from workbench.operations.library.corpus import list_documents
from workbench.project.file import Project

ANIMALS = "otter beaver heron badger falcon marten".split()
PLACES = "marsh forest meadow harbour".split()
ODD_TAG = '<b>R&D</b> "labs"'


def report(number, is_tagged=True):
    animal, place = ANIMALS[number % len(ANIMALS)], PLACES[number % len(PLACES)]
    text = (
        f"Volunteers counted the {animal} on Monday. The {animal} has returned to the {place}, said the warden. "
        f"Cold weather, noisy traffic and new fences worry the village council. Survey {number} covers the {place}."
    )
    keywords = [animal.capitalize(), place] if is_tagged else []
    return {"id": f"{number}", "title": f"Report {number}", "text": text, "keywords": keywords}


def do(user, *keys):
    for key in keys:
        user.press(key)
        user.settle()


def enter(user, text, completing=()):
    user.type(text)
    user.settle()
    user.press(*completing)
    user.return_to_window()  # without a screen, the list of completions takes the window's place
    do(user, "Return")


@pytest.fixture(autouse=True)
def warm_engines(monkeypatch):
    """Steps run on their job's thread, which saves each test the loading of models in new processes."""

    def exchange(_, request, progress, *__):
        step, arguments = request
        return "returned", step(*arguments, progress)

    monkeypatch.setattr(EngineProcess, "_exchange", exchange)


@pytest.fixture
def start(user, project_of, tmp_path):
    """Opens a project of these records, and gives the workspace."""

    def open_records(*records, **settings):
        project = project_of(*records) if records else Project.create(tmp_path / "empty.lectern")
        projects.remember(project, settings)
        return user.open(project, "Keywords")

    return open_records


def test_an_editor_works_through_the_queue_without_the_mouse(user, start, tmp_path):
    odd = {"id": "odd", "text": "Research news.", "keywords": [ODD_TAG]}
    longer = report(6, False)
    longer["text"] += " We saw it by day, by night, at home, at work and in town."
    opened = start(longer, report(7, False), report(0), report(1), odd)
    page, table, project = opened.page, opened.page.table, user.page.opened.project
    suggested = user.cells(table, 0)
    uses = dict(zip(suggested, user.cells(table, 3), strict=True))
    assert uses["Otter"] == "1×" and uses["village council"] == "★ new" and page.progress.text() == "0 of 2 done"

    # Why, and what else is about it.
    user.press(*["Down"] * suggested.index("Otter"))
    user.until(lambda: "also proposed by “Known tags" in page.why.text())
    assert "2 times in the text" in page.why.text() and "On 1 other article." in page.why.text()
    do(user, "A")
    assert page.related.rows == [("0", "Report 0", "Otter")]
    do(user, "L", "Return")
    assert user.page.opened.document_id == "0"
    do(user, "Escape")

    # A correction takes the suggestion's place. Completion gives the house's tag, as it was typed.
    place = user.cells(table, 0).index("village council")
    user.press(*["Down"] * (place - table.currentIndex().row()), "E")
    enter(user, "Councils")
    assert (table.rows[place].phrase, table.rows[place].verdict) == ("Councils", "accepted")
    user.press("K")
    enter(user, "r&d", ["Tab"])
    assert table.current.phrase == ODD_TAG and "Not in the text" in page.why.text()
    assert "&lt;b&gt;" in table.currentIndex().data(Qt.ItemDataRole.ToolTipRole)

    # Words of the text, ten more, and the clipboard.
    do(user, "T", "Ctrl+Home", "Ctrl+Shift+Right", "Return")
    assert table.hasFocus() and "Report" in user.page.opened.reader.page.marked(Mark.CURRENT)
    before = user.cells(table, 0)[:10]
    do(user, "M", "C")
    assert user.cells(table, 0)[:10] == before and len(table.rows) > 12
    assert table.current == table.rows[10]
    assert QGuiApplication.clipboard().text() == f"Otter, Councils, {ODD_TAG}, Report"

    # Done moves on, and undo comes back.
    do(user, "D")
    assert (user.page.opened.document_id, page.progress.text()) == ("7", "1 of 2 done")
    do(user, "U")
    assert (user.page.opened.document_id, page.progress.text()) == ("6", "0 of 2 done")
    do(user, "Ctrl+Shift+Z", "N", "R")
    queue = opened.queue.page
    assert user.cells(queue.table, 1) == ["✓ Done", "… In progress"]
    user.pick(queue.shown, "Not done")
    assert user.cells(queue.table, 0) == ["Report 7"]
    user.with_file_dialog(lambda: user.press("Ctrl+E"), tmp_path / "tags.csv")
    user.settle()
    rows = list(csv.DictReader((tmp_path / "tags.csv").read_text("utf-8-sig").splitlines()))
    assert [row["accepted"] for row in rows] == ["; ".join(decided_on(project, "6").accepted), ""]

    # The tagset: a rename reaches the open article, and a blocked tag is no longer suggested.
    tagset = opened.tagset.page
    do(user, "Alt+2", "/")
    enter(user, "beav")
    user.press("E")
    enter(user, "Beavers of Europe")
    assert user.cells(tagset.tags, 0) == ["Beavers of Europe"] and user.cells(tagset.articles, 0) == ["Report 1"]
    do(user, "Alt+1")
    user.press("Ctrl+Home", *["Down"] * user.cells(table, 0).index("Beavers of Europe"))
    do(user, "B")
    assert "Beavers of Europe" not in user.cells(table, 0)
    do(user, "U", "U")
    assert "Beaver" in user.cells(table, 0)


def test_an_article_is_pasted_edited_and_survives_closing_half_written(user, start):
    opened = start()
    table, shared = opened.page.table, user.page.opened
    project = shared.project
    QGuiApplication.clipboard().setText("🐦 Herons return\n" + report(2)["text"])
    do(user, "Ctrl+V")
    assert "village council" in user.cells(table, 0) and shared.reader.page.isVisible() and table.hasFocus()
    assert [summary.title for summary in shared.listed] == ["🐦 Herons return"]
    accepted = table.current.phrase
    do(user, "A", "W")
    user.type(" The solar farm is near. The solar farm is large. All see the solar farm.")
    user.until(lambda: "solar farm" in user.cells(table, 0))
    do(user, "Escape")
    assert shared.document.text.endswith("solar farm.") and decided_on(project, shared.document_id).accepted == [
        accepted
    ]

    do(user, "Ctrl+T")
    user.type("Wind turbines kill bats")
    user.until(lambda: "wind turbines" in map(str.lower, user.cells(table, 0)))
    do(user, "Ctrl+W")
    user.open(project, "Keywords")
    user.until(user.page.opened.reader.editor.text.hasFocus)
    do(user, "Escape")
    assert [summary.title for summary in list_documents(project)] == ["🐦 Herons return", "Wind turbines kill bats"]


def test_untagged_articles_that_join_an_archive_are_opened_and_queued(user, start, write):
    opened = start(report(0), report(1))
    user.drop(write("today.txt", "Falcons nest on the tower."))
    user.until(lambda: user.page.opened.document_id == "today.txt")
    user.settle()
    assert opened.page.progress.text() == "0 of 1 done"
    do(user, "D")
    assert "last in the queue" in opened.notice.text


def test_a_tagset_is_imported_and_its_duplicates_merged(user, start, write):
    opened = start(report(0, False), report(6), **{"keywords.method": "tagset"})
    page = opened.tagset.page
    for name, content in (("bad.ttl", "<a> <b"), ("list.txt", "Otters\nGamekeeper\twarden")):
        user.with_file_dialog(opened.tagset.import_list, write(name, content))
        user.settle()
        assert ("not valid Turtle" in page.notice.text) == (name == "bad.ttl")
    user.pick(page.shown, "Likely duplicates")
    user.settle()
    assert page.duplicates.rows == [("Otter", "Otters", "inflection")]
    page.setFocus()
    do(user, "M")
    assert not page.duplicates.rows
    user.click(page.restrict, QPoint(6, page.restrict.height() // 2))
    user.settle()
    do(user, "Alt+1")
    assert sorted(user.cells(opened.page.table, 0)) == ["Gamekeeper", "Otters"]


def test_a_vocabulary_in_other_languages_asks_which_to_take(user, start, write):
    opened = start(report(0, False))
    labels = '<urn:1> <http://www.w3.org/2004/02/skos/core#prefLabel> "saukko"@fi, "utter"@sv .'
    user.with_file_dialog(opened.tagset.import_list, write("a.ttl", labels))
    user.settle()
    QTimer.singleShot(0, lambda: QApplication.activeModalWidget().accept())
    user.click(opened.tagset.page.notice.button)
    user.settle()
    assert user.cells(opened.tagset.page.tags, 0) == ["saukko"]


def test_the_ranker_learns_in_the_background_and_leaves_the_open_list_alone(user, start, tmp_path):
    opened = start(report(30, False), report(31, False), *map(report, range(24)))
    table, project = opened.page.table, user.page.opened.project
    untrained = user.cells(table, 0)
    user.until(lambda: opened.page.method.findData("ranker") > 0)
    assert user.cells(table, 0) == untrained
    do(user, "S")
    learned = user.cells(table, 0)
    assert set(learned[:2]) == {"Otter", "meadow"} != set(untrained[:2]) and "% likely" in opened.page.why.text()
    (first,) = keyword_models.trained(project)
    do(user, "A", "A", "R")
    user.until(lambda: keyword_models.trained(project)[0].folder != first.folder)
    user.settle()
    assert user.cells(table, 0) == learned and table.currentIndex().row() == 3

    do(user, "Alt+3")
    evaluation = opened.evaluation.page
    evaluation.setFocus()
    do(user, "Return")
    assert user.cells(evaluation.table, 0)[0] == "Learned from your keywords"
    assert user.cells(evaluation.table, 5)[0] == "100.0" and evaluation.plot.values == [pytest.approx(200 / 3)]

    do(user, "Alt+3")
    training, path = opened.training.page, tmp_path / "house.lectern-model"
    for button in (training.export_button, training.import_button):
        user.with_file_dialog(lambda button=button: user.click(button), path)
        user.settle()
    assert user.cells(training.models, 2) == ["imported"]


def test_learning_gives_way_to_other_long_work_and_then_starts_again(user, start, write, monkeypatch):
    starts = []

    def endless(progress):
        starts.append(True)
        while True:
            progress("Learning", 0, 0)
            time.sleep(0.01)

    monkeypatch.setattr(keyword_training, "refit", lambda _, work: work.run(endless, long=True))
    opened = start(*map(report, range(10)))
    user.until(lambda: starts)
    user.drop(write("today.txt", "Falcons nest on the tower."))
    user.until(lambda: opened.suggestions.document.id == "today.txt" and opened.suggestions.is_suggested)
    ended = []
    user.window.jobs.start("other", "", lambda work: work.run(lambda _: "done", long=True), ended.append, ended.append)
    user.until(lambda: ended == ["done"] and len(starts) > 1)
    assert "is learning from your keywords" in opened.notice.text
    opened.training.refitter.pause()
    assert not opened.notice.text


def test_a_tagger_is_estimated_stopped_and_resumed(user, start):
    opened = start(*map(report, range(60)), **{"keywords.trainee": ["tnt-kid", "compact"]})
    page = opened.training.page
    opened.training.refitter.pause()
    do(user, "Alt+3")
    assert page.estimate.text().startswith("Takes ")
    user.press("Return")
    user.until(lambda: page.curve.values)
    user.press("Return")
    user.until(lambda: page.train_button.text() == "Resume")
    assert "TNT-KID" not in user.cells(page.models, 0)
    project = user.page.opened.project
    (checkpoints,) = project.weights_folder.iterdir()
    decide(project, "0", "warden", Verdict.ACCEPTED)  # which must not cost the work so far
    user.press("Return")
    user.until(lambda: "TNT-KID" in user.cells(page.models, 0) and opened.page.method.findData("tnt-kid+tagset") > 0)
    user.settle()
    assert page.train_button.text() == "Train" and page.curve.isVisible()
    assert tagger_folders(project) == {"tnt-kid": checkpoints}


def test_training_on_too_little_says_what_is_needed(user, start):
    page = start(report(0)).training.page
    user.press("Alt+3", "Return")
    user.until(lambda: page.notice.text)
    assert "at least 10 documents" in page.notice.text and QApplication.focusWidget().text() == "Train"
