import csv
from functools import partial
from xml.etree import ElementTree

import docx
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from tests.workbench.ui.test_contours_workspace import choose_in
from workbench.operations import starts
from workbench.ui.contours.compare_plots import Pick

SIMPLE, COMPLEX = "The dog barked.", "We stayed inside because it rained."


def choose_view(user, panel, place):
    user.click(panel.views, panel.views.tabRect(place).center())
    user.settle()


def row_of(table, row):
    model = table.model()
    headers = (
        model.headerData(column, table.horizontalHeader().orientation()) for column in range(model.columnCount())
    )
    return {header.strip(): model.index(row, column).data().strip() for column, header in enumerate(headers)}


@pytest.fixture
def opened(user, project_of, two_genres):
    user.open(project_of(*two_genres, {"id": "brief", "title": "<b>Brief", "genre": "tale", "text": "…"}))


def test_from_a_folder_of_essays_to_a_figure_a_table_and_a_paragraph(user, write, tmp_path):
    """Each essay has four T-units, of which 0 to 2 are complex for beginners, and 2 to 4 for the advanced."""
    for level, numbers in (("advanced", (2, 3, 4)), ("beginner", (0, 1, 2))):
        for number in numbers:
            write(f"essays/{level}/{level}{number}.txt", " ".join([COMPLEX] * number + [SIMPLE] * (4 - number)))
    user.drop(tmp_path / "essays", on=user.window.start_screen.cards["Contours"])
    user.until(lambda: (dialog := QApplication.activeModalWidget()) and dialog.isActiveWindow())
    user.type("level")
    user.press("Return")
    user.return_to_window()
    user.until(lambda: len(user.page.opened.listed) == 6 and user.page.workspace.title == "Contours")

    table = user.go("Contours", "All texts").panel.table
    assert [row_of(table, row)["Dependent clauses per T-unit"] for row in (0, 3)] == ["(0.500)", "(0.000)"]

    page = user.go("Contours", "Compare")
    panel = page.panel
    found = row_of(panel.table, 0)
    assert list(found)[:3] == ["Measure", "beginner", "advanced"]
    assert (found["beginner"], found["advanced"], found["F"], found["df"]) == ("3.75", "5.25", "6.00", "1, 4")

    plot = panel.cards.current_plot
    user.click(plot.viewport(), plot.place_of(*page.shown.ring(page.case, Pick(2))).toPoint())
    user.settle()
    assert panel.picked.text().startswith("6, no. 1 of 3 in advanced") and user.page.opened.reader.isVisible()
    user.click(panel.open_button)
    one = user.presenter("Contours").panel
    user.until(lambda: one.why.headline.text() == "Mean length of T-unit: 24 / 4 = 6")
    user.click(one.check_button)
    user.until(lambda: one.sentence.detail)
    assert "stayed" in [word.form for word in one.sentence.diagram.words]
    one.sentence.boxes["T"].setFocus()
    user.press("Up")
    user.until(lambda: one.why.headline.text() == "Mean length of T-unit: 24 / 5 = 4.80")

    user.go("Contours", "Compare")
    assert row_of(panel.table, 0)["advanced"] == "4.85"
    user.click(panel.copy_button)
    paragraph = QApplication.clipboard().text()
    said = "6 texts in English", "beginner (n = 3) and advanced (n = 3)", "corrected 1 count", "en_core_web_sm 3.8"
    assert all(words in paragraph for words in (*said, "4.85 (SD = 0.38) in advanced", "Lu, X. (2010)"))
    assert "dependent clauses per clause" in paragraph and "dependent clauses / clauses" not in paragraph

    choose_in(user, panel.export.menu(), "This figure")
    dialog = QApplication.activeModalWidget()
    for field, typed in ((dialog.title, "Our <essays>"), (dialog.up.label, "Words"), (dialog.up.high, "20")):
        field.setText(typed)
    dialog.grey_box.click()
    user.with_file_dialog(dialog.save_button.click, tmp_path / "figure.svg")
    for entry, name in (("Tables and paragraph", "paper.docx"), ("The tests", "tests.csv")):
        user.with_file_dialog(partial(choose_in, user, panel.export.menu(), entry), tmp_path / name)
    user.settle()
    figure = ElementTree.parse(tmp_path / "figure.svg").getroot()
    assert {"Our <essays>", "Words", "20", "beginner"} <= {text.strip() for text in figure.itertext()}
    fills = {fill for shape in figure.iter() if (fill := shape.get("fill", "")).startswith("#")}
    assert fills and all(fill[1:3] == fill[3:5] == fill[5:] for fill in fills)
    paper = docx.Document(tmp_path / "paper.docx")
    assert "corrected 1 count" in paper.paragraphs[1].text and paper.tables[0].cell(1, 2).text == "4.85 (0.38)"
    tests = list(csv.DictReader((tmp_path / "tests.csv").read_text("utf-8-sig").splitlines()))
    assert f"{float(tests[0]['statistic']):.2f}" == row_of(panel.table, 0)["F"]

    user.press("Ctrl+Z")
    user.settle()
    user.go("Contours", "Compare")
    assert row_of(panel.table, 0)["advanced"] == "5.25" and "No count was corrected" in page.written.methods


def test_greetings_that_lengthen_the_t_units_are_pointed_out_and_left_out_at_a_click(user, project_of):
    letters = [
        {"id": f"{level}{n}", "level": level, "text": "\n\n".join(["Dear Anna,", *[sentence] * n, "Kind regards"])}
        for level, sentence in (("A1", SIMPLE), ("A2", SIMPLE), ("B1", COMPLEX))
        for n in (1, 2, 4)
    ]
    page = user.open(project_of(*letters), "Contours", "Compare")
    panel = page.panel
    user.settle()
    assert panel.notice.text.startswith("9 texts have many sentences without a clause")
    assert row_of(panel.table, 0)["A1"] == "5.33" and "were counted as sentences" in page.written.methods
    user.click(panel.notice.button)
    user.until(lambda: "fragments without a verb were not counted" in page.written.methods)
    assert not panel.notice.text and page.tested.samples("MLT", 0)[0].tolist() == [3, 3, 3]

    user.page.opened.filter_wanted.emit([("level", "A1"), ("level", "B1")])
    user.until(lambda: "We excluded 3 further texts (outside the selection “Level: A1, B1”)" in page.written.methods)


def test_l2scas_measures_are_chosen_at_once_and_their_figure_gets_a_whole_page(user, opened):
    panel = user.go("Contours", "Compare").panel
    assert panel.measures.items["DC_C"].text() == "Dependent clauses per clause (DC/C)"
    panel.measures.l2sca_button.click()
    user.until(lambda: len(panel.table.rows) == 14)
    methods = user.page.current.written.methods
    assert "The measures (Lu, 2010) were mean length of sentence (words / sentences), " in methods
    assert "verb phrases per T-unit, by genre" in user.page.current.written.caption
    choose_in(user, panel.export.menu(), "One figure")
    dialog = QApplication.activeModalWidget()
    assert dialog.chosen == (170, 230)
    dialog.reject()


def test_the_sample_fills_every_page_and_follows_its_learners(user, monkeypatch):
    # One round of cross-validation fills Classify as well as ten do.
    monkeypatch.setattr("workbench.operations.contours.classes.ENOUGH_TESTS", 0)
    user.window.starter.try_sample(starts.STARTS["Contours"])
    user.until(lambda: user.page and user.presenter("Contours").panel.why.table.rows)
    everything = user.go("Contours", "All texts").panel
    assert everything.table.model().rowCount() == 60
    assert "% right" in user.go("Contours", "Classify").panel.headline.text()

    page = user.go("Contours", "Compare")
    panel = page.panel
    assert "the same learner wrote several" in panel.cautions.text()
    next(action for action in panel.second.menu().actions() if action.text() == "Task").trigger()
    user.settle()
    assert (
        list(row_of(panel.table, 0))[:2] == ["Measure", "Task"] and "within each value of task" in page.written.methods
    )
    panel.second.removed.emit()
    choose_view(user, panel, 2)
    assert (panel.field.currentData(), panel.learner.currentData()) == ("date", "learner")
    assert "Change per month [95% CI]" in row_of(panel.table, 0) and "learner as the unit" in page.written.methods


def test_from_the_curves_of_genres_to_the_sentences_behind_a_point(user, opened):
    page = user.go("Contours", "Compare")
    panel = page.panel
    assert panel.field.currentData() == "genre" and "1 left out (no sentences)" in panel.note.text()
    choose_view(user, panel, 1)
    panel.size_box.setValue(10)
    user.settle()
    assert row_of(panel.table, 0)["Where they differ"] == "all along the text"

    plot = panel.cards.current_plot
    user.click(plot.viewport(), plot.place_of(90, 14).toPoint())
    user.settle()
    assert page.marked[0] == page.opened.document.id == "tract-5"
    user.click(panel.lower_button)
    user.settle()
    document, spans = page.marked
    assert document == page.opened.document.id == "tract-4" and panel.picked.text().startswith("16 here, no. 2 of 6")
    assert len(spans) == 10 and spans[-1][1] == len(page.opened.document.text)


def test_all_texts_are_sorted_and_opened(user, opened):
    page = user.go("Contours", "All texts")
    table = page.panel.table
    table.move_to(0, list(row_of(table, 0)).index("Mean length of sentence"))
    table.setFocus()
    user.press("S")
    assert row_of(table, 0)["Mean length of sentence ↓"] == "17.00" and "1 (no sentences)" in page.panel.key.text()
    user.press("Return")
    why = user.presenter("Contours").panel.why
    user.until(lambda: why.headline.text() == "Mean length of sentence: 204 / 12 = 17")


def test_evaluating_keeping_and_applying_a_classifier(user, opened):
    page = user.go("Contours", "Classify")
    panel = page.panel
    assert panel.headline.text().startswith("100.0% right") and "“tale” gives 50.0%" in panel.summary.text()
    assert "words alone 100.0%" in panel.summary.text() and "same author were kept together" in panel.summary.text()
    user.click(panel.matrix.viewport(), panel.matrix.visualItemRect(panel.matrix.item(1, 1)).center())
    assert sorted(user.cells(panel.texts, 0)) == [f"tract {number}" for number in range(6)]
    user.click_row(panel.texts, 0)
    user.settle()
    assert page.opened.document.id.startswith("tract")

    user.click(panel.new_texts_button)
    QTimer.singleShot(0, lambda: QApplication.activeModalWidget().accept())
    user.click(panel.keep_button)
    user.settle()
    user.click(panel.apply_button)
    user.settle()
    assert user.cells(panel.applied, 1) == ["tale"] * 6 + ["tract"] * 6 + ["–"]
    assert "trained on 12 texts of these" in panel.notice.text


def test_without_a_field_both_pages_say_how_to_add_one(user, project_of, two_genres):
    user.open(project_of(*({"id": text["id"], "text": text["text"]} for text in two_genres[:2])))
    for title in ("Compare", "Classify"):
        assert user.go("Contours", title).results.empty.button.text() == "Go to the Library"
    assert not user.page.current.panel.evaluate_button.isEnabled()
    assert not user.page.current.panel.details_card.isVisible()
