import csv
import re
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QImage, QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engines.contours.measures import MEASURES
from engines.text import models
from widgets.reader.view import Mark

SHORT, LONG = "The dog barked. ", "We stayed inside because it was raining hard. "
STORY = {
    "title": "Weather <b>",
    "sections": [
        {"heading": "Calm", "text": SHORT * 12},
        {"heading": "Storm & rain", "text": LONG * 3 + SHORT * 8 + '"It is over."'},
    ],
}


@pytest.fixture
def panel(user, project_of):
    user.open(project_of(STORY))
    user.go("Contours")
    user.settle()
    return user.presenter("Contours").panel


def values(panel):
    return {series.name: series.values.tolist() for series in panel.plot.chart.series}


def tick(user, panel, name):
    listed = panel.measures.list
    panel.measures.menu().popup(QPoint())
    listed.scrollToItem(panel.measures.items[name])
    user.click(listed.viewport(), listed.visualItemRect(panel.measures.items[name]).center())
    panel.measures.menu().close()
    user.return_to_window()
    user.settle()


def choose_in(user, menu, *titles):
    menu.aboutToShow.emit()
    action = next(action for action in menu.actions() if action.text().replace("&", "").startswith(titles[0]))
    choose_in(user, action.menu(), *titles[1:]) if titles[1:] else action.trigger()


def point_at(page, words):
    cursor = QTextCursor(page.document())
    cursor.setPosition(page.toPlainText().index(words) + 1)
    return page.cursorRect(cursor).center()


def test_reading_a_contour_beside_its_text(user, panel):
    page, why = user.page.opened.reader.page, panel.why
    assert list(values(panel)) == ["MLS", "DC_T"] and values(panel)["MLS"][:4] == [3, 3, 3, 3.5]
    assert [section[:2] for section in panel.plot.chart.sections] == [(0, "Calm"), (12, "Storm & rain")]

    assert (why.headline.text(), why.detail.text()[:14]) == ("Mean length of sentence: 30 / 10 = 3", "Sentences 1–10")

    panel.slider.setFocus()
    user.press(*["Left"] * 7)
    assert panel.size_box.value() == 3 and max(values(panel)["MLS"]) == 8
    user.click(panel.plot.viewport(), panel.plot.place_of("DC_T", 13).toPoint())
    user.settle()
    assert why.headline.text() == "Dependent clauses per T-unit: 2 / 3 = 0.667"
    assert why.detail.text() == "Sentences 12–14, in “Storm & rain”."
    assert page.marked(Mark.UNIT) == user.cells(why.table, 1) == ["because it was raining hard"] * 2
    user.click(why.units, why.units.tabRect(1).center())
    user.click_row(why.table, 0)
    assert page.marked(Mark.CURRENT) == ["The dog barked"]

    panel.plot.setFocus()
    user.press("Up", "P")
    user.settle()
    assert (why.headline.text(), panel.place.text()) == ("Mean length of sentence: 24 / 3 = 8", "Peak 1 of 1")
    user.press("T", "+", "End")
    user.settle()
    assert why.detail.text().startswith("Sentences 22–24") and panel.plot.chart.zoom == (8.5, 24.5)
    user.click(panel.whole)

    ends = [panel.plot.place_of("MLS", position).toPoint() for position in (11, 15)]
    QTest.mousePress(panel.plot.viewport(), Qt.MouseButton.LeftButton, pos=ends[0])
    QTest.mouseMove(panel.plot.viewport(), ends[1])
    QTest.mouseRelease(panel.plot.viewport(), Qt.MouseButton.LeftButton, pos=ends[1])
    user.settle()
    assert why.headline.text().endswith("30 / 5 = 6")
    assert len(page.marked(Mark.PASSAGE) + page.marked(Mark.NEXT_SENTENCE)) == 5

    user.click(page.viewport(), point_at(page, "stayed"))
    user.settle()
    assert why.detail.text().startswith("Sentences 12–14")
    QTest.keyClick(page, Qt.Key.Key_End, Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier)
    user.settle()
    assert why.detail.text().startswith("Sentences 13–24")

    user.pick(panel.form, "Heat map")
    user.settle()
    assert values(panel).keys() == MEASURES.keys() - {"NAWL", "AFL"}
    user.click(panel.plot.viewport(), panel.plot.place_of("TTR", 3).toPoint())
    user.settle()
    assert why.headline.text() == "Type-token ratio: 3 / 9 = 0.333"

    panel.size_box.setValue(30)
    assert "has 24 sentences" in panel.notice.text and not values(panel) and not page.marked(Mark.PASSAGE)
    user.click(panel.notice.button)
    user.settle()
    assert len(values(panel)["TTR"]) == 17


def test_deciding_what_is_counted(user, panel, write):
    page = user.page.opened.reader.page

    def correct(words, entry):
        place = point_at(page, words)
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, place, page.viewport().mapToGlobal(place))
        QApplication.sendEvent(page.viewport(), event)
        menu = QApplication.activePopupWidget()
        choose_in(user, menu, entry)
        menu.close()
        user.return_to_window()
        user.settle()

    panel.size_box.setValue(1)
    correct("because", "Start a new sentence")
    assert values(panel)["MLS"][11:15] == [3, 3, 5, 8]
    correct("We stayed", "Join")
    assert "opens its paragraph" in panel.notice.text
    correct("It is over", "Join")
    assert values(panel)["MLS"][-2:] == [3, 6]
    user.press("Ctrl+Z")
    user.settle()
    assert panel.plot.chart.sentences == 25
    choose_in(user, panel.counting.menu(), "Leave out quotations")
    user.settle()
    assert panel.plot.chart.sentences == 24

    tick(user, panel, "NAWL")
    assert "needs the New Academic Word List" in panel.notice.text
    user.click(panel.notice.button)
    user.settle()
    dialog = QApplication.activeModalWidget()
    user.click_row(dialog.table, 3)
    for content, state in (("Prose is not a list of words.", "No"), ("bark\nrain", "nawl.txt, 2 entries")):
        user.with_file_dialog(dialog.buttons["Load a file…"].click, write("nawl.txt", content), returns=False)
        user.settle()
        assert user.cells(dialog.table, 2)[3].startswith(state) and bool(dialog.notice.text) == (state == "No")
    dialog.close()
    assert values(panel)["NAWL"][0] == 1 / 3
    assert panel.notice.text == "Left out as verbless or quoted, and grey in the text: 1 sentence."
    assert len(user.page.opened.reader.page.marks[Mark.LEFT_OUT]) == 1


def cut_off_lines(path):
    """The straight lines of an SVG, such as axes and ticks, that lie outside their clip."""

    def points(text):
        return np.array(re.findall(r"([-\d.]+),([-\d.]+)", text), float)

    root = ElementTree.parse(path).getroot()
    clips = {f"url(#{clip.get('id')})": points(clip[0].get("d")) for clip in root.iterfind(".//{*}clipPath")}
    lines = [
        (points(line.get("points")), clips[group.get("clip-path")])
        for group in root.iterfind(".//{*}g[@clip-path]")
        for line in group.iterfind(".//{*}polyline")
    ]
    assert lines
    return [line for line, clip in lines if (line < clip.min(0) - 1).any() or (line > clip.max(0) + 1).any()]


def test_exporting_figures_and_tables(user, panel, tmp_path):
    for form, name in (("Stacked", "a.svg"), ("Overlaid", "a.pdf"), ("Heat map", "a.png")):
        user.pick(panel.form, form)
        user.settle()
        choose_in(user, panel.export.menu(), "Figure")
        dialog = QApplication.activeModalWidget()
        dialog.width_box.setValue(127)
        user.with_file_dialog(dialog.save_button.click, tmp_path / name)
        user.settle()
    labels = {text.strip() for text in ElementTree.parse(tmp_path / "a.svg").getroot().itertext()}
    assert labels >= {
        "Mean length of sentence",
        "Dependent clauses per T-unit",
        "Storm & rain",
        "Sentence at the middle of the window",
    }
    assert not cut_off_lines(tmp_path / "a.svg")
    (sheet,) = pypdfium2.PdfDocument(tmp_path / "a.pdf")
    assert round(sheet.get_width()) == 360 and "z-score" in sheet.get_textpage().get_text_bounded()
    assert QImage(tmp_path / "a.png").width() == 1500

    path = tmp_path / "table.csv"
    user.with_file_dialog(lambda: choose_in(user, panel.export.menu(), "Table of all", "A row for each window"), path)
    user.settle()
    rows = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
    assert [float(row["MLS"]) for row in rows] == values(panel)["MLS"] and "approximate" in panel.notice.text


def test_a_missing_model_is_offered_and_a_failed_download_is_explained(user, monkeypatch, tmp_path, request):
    monkeypatch.setenv(models.FOLDER_VARIABLE, str(tmp_path / "none"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    panel = request.getfixturevalue("panel")
    assert list(values(panel)) == ["MLS"] and panel.notice.button.text() == "Download (15 MB)"
    user.click(panel.notice.button)
    user.settle()
    assert "could not download it" in panel.notice.text


def test_checking_random_sentences_gives_a_figure_for_the_paper(user, project_of, two_genres):
    user.open(project_of(*two_genres), "Contours")
    user.click(user.page.current.panel.language)
    dialog = QApplication.activeModalWidget()
    for number, error in enumerate((0, 1), 1):
        user.until(lambda: dialog.next_button.isEnabled() and f"Sentence {number} of 50" in dialog.place.text())  # noqa: B023
        box = dialog.sentence.boxes["T"]
        box.setValue(box.value() + error)
        user.click(dialog.next_button)
    user.until(lambda: "In your 2 checked sentences" in dialog.figures.text())
    assert "T-units 50%" in dialog.figures.text() and "clauses 100%" in dialog.figures.text()
    dialog.reject()
    user.return_to_window()
    methods = user.go("Contours", "Compare").written.methods
    assert "check of 2 randomly drawn sentences, the automatic count was right in 50% of sentences for T-" in methods
