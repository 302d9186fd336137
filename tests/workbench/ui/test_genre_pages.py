import csv
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from widgets.figures.files import Size, figure_file


def turn_to(user, title):
    return user.go("Contours", title)


def words_in(drawing):
    return " ".join(" ".join(ElementTree.fromstring(figure_file(drawing, "svg", Size())).itertext()).split())


@pytest.fixture
def opened(user, project_of, two_genres):
    user.open(project_of(*two_genres, {"id": "brief", "title": "<b>Brief", "genre": "tale", "text": "…"}))


def test_from_the_grid_of_genres_to_the_sentences_behind_a_point(user, opened, tmp_path):
    page = turn_to(user, "Compare")
    panel, plot = page.panel, page.panel.plot
    assert panel.field.currentData() == "genre" and "Left out: 1 (no sentences)" in panel.caption.text()
    assert user.cells(panel.left_out, 0) == ["<b>Brief"]
    assert all(words in words_in(plot.drawing) for words in ("tale (6)", "tract (6)", "MDD", "Position in the text"))

    assert plot.content.has_titles
    assert min(cell.height() for cell in plot.content.cells().values()) > 5 * plot.fontMetrics().height()
    user.click(plot.viewport(), plot.mapFromScene(plot.content.mapToScene(plot.content.cells()[0].center())))
    assert panel.measure.currentData() == "MLS" and user.cells(panel.means, 2) == ["5.50", "14.5"]
    QApplication.processEvents()
    user.click(plot.viewport(), plot.mapFromScene(plot.content.getViewBox().mapViewToScene(QPointF(90, 14))))
    assert user.cells(panel.texts, 2) == ["17.0", "16.0", "15.0", "14.0", "13.0", "12.0"]
    user.settle()
    assert page.marked[0] == page.opened.document.id == "tract-5"
    user.click_row(panel.texts, 1)
    user.settle()
    document, spans = page.marked
    assert document == page.opened.document.id == "tract-4"
    assert len(spans) == 10 and spans[-1][1] == len(page.opened.document.text)

    user.with_file_dialog(page.export_table, tmp_path / "means.csv")
    user.settle()
    first = next(csv.DictReader((tmp_path / "means.csv").read_text("utf-8-sig").splitlines()))
    assert (first["measure"], first["group"], first["mean"]) == ("MLS", "tale", "5.5")
    user.click(panel.open_button)
    user.until(lambda: "Sentences 3–12" in user.presenter("Contours").panel.why.detail.text())

    turn_to(user, "Compare")
    user.pick(panel.field, "Nothing")
    corpus = user.go("Library").panel.table
    user.click_row(corpus, 0)
    place = corpus.visualRect(corpus.model().index(7, 0)).center()
    QTest.mouseClick(corpus.viewport(), Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier, place)
    turn_to(user, "Compare")
    assert user.cells(panel.means, 0) == ["tale 0", "tract 1"]


def test_evaluating_keeping_and_applying_a_classifier(user, opened):
    page = turn_to(user, "Classify")
    panel = page.panel
    assert "press Evaluate" in panel.notice.text and not panel.keep_button.isEnabled()
    user.click(panel.evaluate_button)
    user.settle()
    assert panel.headline.text().startswith("100.0% right") and "“tale” gives 50.0%" in panel.summary.text()
    user.click(panel.matrix.viewport(), panel.matrix.visualItemRect(panel.matrix.item(1, 1)).center())
    assert sorted(user.cells(panel.texts, 0)) == [f"tract {number}" for number in range(6)]
    user.click_row(panel.texts, 0)
    user.settle()
    assert page.opened.document.id.startswith("tract")
    assert "Means only: 100.0%" in words_in(panel.accuracies.drawing)

    page.invalidate()
    user.settle()
    assert page.study is not None  # found again, with no new evaluation
    panel.tabs.setCurrentWidget(panel.apply_tab)
    QTimer.singleShot(0, lambda: QApplication.activeModalWidget().accept())
    user.click(panel.keep_button)
    user.settle()
    user.click(panel.apply_button)
    user.settle()
    assert user.cells(panel.applied, 1) == ["tale"] * 6 + ["tract"] * 6 + ["–"]
    assert "trained on 12 texts of these" in panel.notice.text


def test_without_a_field_both_pages_say_how_to_add_one(user, project_of, two_genres):
    user.open(project_of(*({"id": text["id"], "text": text["text"]} for text in two_genres[:2])))
    assert "in the Library" in turn_to(user, "Compare").notice.text
    user.press("Alt+3")
    user.settle()
    page = user.page.current
    assert "in the Library" in page.notice.text and not page.panel.evaluate_button.isEnabled()
