import csv
from functools import partial

import docx
import pypdfium2
import pytest
from PySide6.QtWidgets import QApplication

from engines.structure.results import Report, ReportLine
from widgets.reader.view import Mark
from widgets.structure.report import report_pdf
from workbench.operations import projects
from workbench.operations.keywords import verdicts

PAGES = "One paper", "Survey", "Which words"


@pytest.fixture
def structure(user, project_of):
    def open_on(page, *records):
        project = project_of(*records)
        projects.remember(project, {"workspace": "Structure", "structure.page": page})
        return user.open(project)

    return open_on


def click_cell(user, table, row, column):
    user.click(table.viewport(), table.visualRect(table.model().index(row, column)).center())


def notes(panel):
    return [panel.keyword_phrase(found).note for found in panel.grid.rows]


def test_an_editor_checks_a_paper_and_mends_its_keywords(user, structure, journal):
    panel, reader = structure("One paper", *journal).panel, user.page.opened.reader.page
    assert user.cells(panel.grid, 0) == ["solar pump", "engineering"] and notes(panel) == ["", "nowhere in the paper"]
    assert [user.cells(panel.grid, column)[0] for column in (1, 2, 3, 4)] == ["1×", "–", "1×", "1×"]
    assert "title 50% (usually 50%), headings 0% (usually 0%)" in panel.comparison.text()
    click_cell(user, panel.grid, 0, 1)
    assert reader.marked(Mark.CURRENT) == ["solar pumps"]

    user.press("Down", "R")
    user.settle()
    user.click_row(panel.missing, user.cells(panel.missing, 0).index("copper coil"))
    user.press("A")
    user.settle()
    assert user.cells(panel.grid, 0) == ["solar pump", "copper coil"]
    assert user.cells(panel.outline, 1)[-1] == "copper coil"
    assert "headings 50% (usually 0%)" in panel.comparison.text()
    decided = verdicts.decided_on(user.page.opened.project, "solar-pump")
    assert (decided.accepted, decided.rejected) == (["copper coil"], ["engineering"])

    user.press("U")
    user.settle()
    assert user.cells(panel.grid, 0) == ["solar pump"]
    user.press("N")
    user.settle()
    assert user.cells(panel.grid, 0)[0] == "solar sensor"


def test_a_dropped_paper_is_opened_and_typed_keywords_are_undone_from_their_box(user, structure, journal, write):
    panel = structure("One paper", *journal[:2]).panel
    user.drop(write("new.md", "# Tidal turbines\n\nTidal turbines feed the grid of the island."))
    user.until(lambda: user.page.opened.document_id == "new.md")
    user.settle()
    user.press("K")
    user.type("tidal turbines")
    user.press("Return")
    user.settle()
    assert user.cells(panel.grid, 0) == ["tidal turbines"]
    user.press("Ctrl+Z")
    user.settle()
    assert not panel.grid.rows and not panel.field.text()


def test_a_submission_is_pasted_checked_by_the_rules_and_reported_on(user, structure, journal, write, tmp_path):
    def dialog_of(command):
        user.command(command)
        user.settle()
        return QApplication.activeModalWidget()

    def rulings():
        return [chip.title for chip in panel.rulings.widgets[:-1]]

    panel = structure("One paper", journal[0] | {"keywords": []}).panel
    QApplication.clipboard().setText("Keywords: solar pumps; water\nsupply; irigation; results.")
    user.press("K", "Ctrl+V", "Return")
    user.settle()
    assert user.cells(panel.grid, 0) == ["solar pumps", "water supply", "irigation", "results"]
    assert not panel.field.text() and notes(panel)[2:] == ["nowhere in the paper", "very general"]

    dialog = dialog_of("The journal's rules")
    dialog.journal.setText("Pumps <b> Pipes")
    dialog.most.setValue(3)
    dialog.not_in_title.setChecked(True)
    terms = write("terms.txt", "Solar pumps\nWater supply\nIrrigation\nCopper coils\n")
    user.with_file_dialog(lambda: user.click(dialog.load_button), terms)
    user.settle()
    user.click(dialog.save_button)
    user.settle()
    user.return_to_window()
    assert rulings() == [
        "At most 3 keywords: 1 too many",
        "None in the title: 1 is",
        "All from the vocabulary: 2 are not",
    ]
    assert notes(panel) == ["in the title", "", "listed as “Irrigation”", "not in the vocabulary"]
    assert user.cells(panel.missing, 0) == ["Copper coils"]

    user.click_row(panel.grid, 2)
    user.press("V")
    user.settle()
    user.click_row(panel.grid, user.cells(panel.grid, 0).index("results"))
    user.press("R")
    user.settle()
    assert rulings() == ["At most 3 keywords", "None in the title: 1 is", "All from the vocabulary"]
    assert not verdicts.decided_on(user.page.opened.project, "solar-pump").rejected

    for name in ("report.pdf", "report.docx"):
        dialog = dialog_of("Report for the author")
        user.click(dialog.copy_button)
        user.with_file_dialog(partial(user.click, dialog.save_button), tmp_path / name)
        user.settle()
        user.return_to_window()
    [page] = pypdfium2.PdfDocument((tmp_path / "report.pdf").read_bytes())
    in_word = " ".join(docx.Document(tmp_path / "report.docx").element.xpath("//w:t/text()"))
    for text in (page.get_textpage().get_text_range(), in_word, QApplication.clipboard().text()):
        for words in ("Pumps <b> Pipes", "Please revise", "stands in the title", "Irrigation", "Copper coils"):
            assert words in " ".join(text.split())


def test_a_long_report_is_set_smaller_and_loses_nothing(qapp):
    lines = [ReportLine(f"keyword {number}", "Many words. " * 30) for number in range(30)]
    [page] = pypdfium2.PdfDocument(report_pdf(Report("Journal", "Title", "", "Revise.", {"Keywords": lines})))
    assert "keyword 29" in " ".join(page.get_textpage().get_text_bounded().split())


def test_a_cell_of_the_survey_leads_to_its_documents_and_their_words(user, structure, journal, tmp_path):
    workspace = structure("Survey", *journal, {"id": "bare", "title": "Bare", "text": "No keywords.", "year": 2021})
    panel = workspace.panel
    assert [user.cells(panel.grid, column)[0] for column in range(6)] == ["Title", "0.50", "0.67", "0.40", "12", "1"]
    click_cell(user, panel.grid, 0, 5)
    assert (user.cells(panel.documents, 0), user.cells(panel.documents, 1)) == (["Bare"], ["keywords"])

    user.pick(panel.by, "By year")
    user.settle()
    assert user.cells(panel.grid, 4) == ["9", "3"]
    user.with_file_dialog(lambda: user.click(panel.table_button), tmp_path / "survey.csv")
    user.settle()
    with (tmp_path / "survey.csv").open(encoding="utf-8-sig") as exported:
        assert [row["group"] for row in csv.DictReader(exported)] == ["2020"] * 6 + ["2021"] * 6
    click_cell(user, panel.grid, 1, 1)
    user.click_row(panel.documents, 1)
    user.settle()
    assert user.page.opened.reader.page.marked(Mark.CURRENT) == ["optical sensors"]
    user.press("Return")
    user.settle()
    assert user.page.page_title == "One paper" and user.cells(user.page.current.panel.grid, 0)[0] == "optical sensor"


def test_each_page_says_what_is_missing_and_how_to_supply_it(user, structure):
    structure("Which words", {"id": "a", "title": "Tea", "text": "Tea is hot. We like tea."})
    for title in PAGES[1:]:
        page = user.go("Structure", title)
        assert "“keywords” column" in page.notice.text
    user.go("Structure", "One paper")
    user.press("K")
    user.type("tea")
    user.press("Return")
    user.settle()
    for title, remedy in zip(PAGES[1:], ("“sections”", "import more papers"), strict=True):
        page = user.go("Structure", title)
        assert "headings" in page.notice.text and remedy in page.notice.text


def test_the_methods_with_a_thesaurus_their_features_and_two_raters(user, structure, journal, write, encoder):
    panel = structure("Which words", *journal).panel
    user.click(panel.advanced_button)
    assert "in place of a thesaurus" in panel.classes.text()
    user.with_file_dialog(lambda: user.click(panel.load_button), write("bad.csv", "Just a sentence, or two, here."))
    user.settle()
    assert "Can't load bad.csv" in panel.notice.text
    devices = write("devices.csv", "word;class\npump;1.4630\nsensor;1.4630\nbattery;1.4630\n")
    user.with_file_dialog(lambda: user.click(panel.load_button), devices)
    user.settle()
    assert "devices.csv" in panel.classes.text() and user.cells(panel.scores, 3)[2] == "40%"

    panel.views.setCurrentIndex(1)
    user.click_row(panel.speak_for, user.cells(panel.speak_for, 0).index("is in the narrow class “14630”"))
    user.click_row(panel.examples, 0)
    user.settle()
    assert user.page.opened.reader.page.marked(Mark.CURRENT)[0] in ("pumps", "sensors", "batterys")

    user.click(panel.raters_button)
    dialog, asked = QApplication.activeModalWidget(), {}
    user.until(dialog.isActiveWindow)
    for rater in ("First", "Second"):
        dialog.rater.setFocus()
        dialog.rater.selectAll()
        user.type(rater)
        user.press("Return")
        user.settle()
        for _ in range(4):
            asked.setdefault(rater, []).append(dialog.rating.question.text())
            user.click(dialog.rating.buttons[1])
            user.settle()
    assert asked["First"] == asked["Second"] and len(set(asked["First"])) == 4
    dialog.steps.setCurrentIndex(1)
    user.settle()
    assert "4 words rated by 2 raters" in dialog.summary.text() and "3.0 times" in dialog.summary.text()
    assert user.cells(dialog.table, 3)[2] == "100%"
    dialog.reject()
