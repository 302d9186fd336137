from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from engines.keywords.verdicts import Verdict
from workbench.operations.keywords.verdicts import decide
from workbench.project.file import Project

TEXTS = [
    {"id": "a", "title": "Essay 10", "text": "The tide came in.", "author": "Omar", "year": 2001, "keywords": ["Sea"]},
    {"id": "b", "title": "Essay 9", "text": "The bread rose.", "author": "Anna", "year": 1999},
    {"id": "c", "title": "essay 1", "text": "The tide went out.", "author": "Li"},
]


def listed(user):
    user.settle()
    return "".join(summary.id for summary in user.page.opened.listed)


def test_the_empty_page_says_that_it_is_importing_and_a_new_text_is_selected(user, write, tmp_path):
    panel = user.open(Project.create(tmp_path / "empty.lectern")).panel
    user.drop(write("tide.txt", "The tide came in."))
    user.until(lambda: "is reading your files" in panel.empty.sentence.text())
    user.until(lambda: panel.table.rows)
    user.drop(write("bread.txt", "The bread rose."))
    user.until(lambda: [summary.id for summary in panel.table.selected] == ["bread.txt"])
    user.settle()
    assert panel.empty.sentence.text().startswith("No texts yet")


def test_the_table_is_sorted_searched_and_edited_in_place(user, project_of):
    panel = user.open(project_of(*TEXTS)).panel
    table, header = panel.table, panel.table.horizontalHeader()
    assert [field.title for field in table.fields] == ["Title", "Author", "Year", "Tags", "Language", "Characters"]
    user.click(header.viewport(), QPoint(20, 8))
    user.settle()
    assert user.cells(table, 0) == ["essay 1", "Essay 9", "Essay 10"]
    user.click(header.viewport(), QPoint(header.sectionViewportPosition(2) + 20, 8))
    user.settle()
    assert user.cells(table, 2) == ["1999", "2001", ""]

    # One edit for two texts, which stay where they are and stay selected.
    user.press("Home", "Right", "Right", "Shift+Down", "F2")
    user.type("2050")
    user.press("Return")
    user.settle()
    assert user.cells(table, 2) == ["2050", "2050", ""]
    assert [summary.id for summary in table.selected] == ["b", "a"]
    assert user.page.opened.reader.isHidden()
    user.press("Ctrl+Z")
    user.settle()
    assert user.cells(table, 2) == ["1999", "2001", ""]

    user.press("Ctrl+F")
    user.type("TIDE")
    user.until(lambda: len(table.rows) == 2)
    assert listed(user) == "abc"
    user.click_row(table, 1)
    user.settle()
    assert user.page.opened.reader.isVisible()
    assert user.page.opened.document.id == "c"


def test_a_filter_is_made_by_key_saved_and_remembered(user, project_of):
    project = project_of(*TEXTS)
    user.open(project)
    user.press("Ctrl+Shift+L")
    user.settle()
    editor = QApplication.activePopupWidget()
    editor.pane.values.setFocus()
    user.press("Space", "Down", "Space")
    assert listed(user) == "bc"
    editor.show_field("year")
    user.settle()
    editor.pane.highest.setFocus()
    user.type("2000")
    user.until(lambda: listed(user) == "b")
    chips = user.page.library.corpus.filter.bar.chips
    assert [chip.title for chip in chips] == ["Author: Anna, Li", "Year: up to 2000"]
    user.click(editor.save_button)
    user.type("Early")
    user.press("Return")
    user.settle()
    user.click(editor.done_button)
    user.return_to_window()

    user.press("Ctrl+W")
    user.until(lambda: user.page is None)
    user.open(project)
    (chip,) = user.page.library.corpus.filter.bar.chips
    assert (chip.title, listed(user)) == ("Early", "b")
    user.click(chip, chip.cross.center())
    assert listed(user) == "abc"


def test_an_article_that_gets_a_tag_stays_listed_until_the_user_moves_on(user, project_of):
    project = project_of(*TEXTS)
    user.open(project)
    user.page.opened.filter_wanted.emit([("tag", "")])
    assert listed(user) == "bc"
    decide(project, "b", "Bread", Verdict.ACCEPTED)
    user.page.opened.catch_up()
    assert listed(user) == "bc"
    user.go("Structure")
    assert listed(user) == "c"


def test_an_import_offers_the_folders_and_the_parts_of_names_as_fields(user, project_of, write, tmp_path):
    table = user.open(project_of(TEXTS[2])).panel.table
    for name in ("spring/B1_anna", "spring/A2_omar", "autumn/B1_li", "autumn/A2_eva"):
        write(f"{name}.txt", f"This is the essay that was handed in as {name}.")
    user.drop(tmp_path / "spring", tmp_path / "autumn")
    user.until(QApplication.activeModalWidget)
    dialog = QApplication.activeModalWidget()
    user.until(dialog.isActiveWindow)
    user.type("term")
    user.press("Tab")
    user.type("level")
    assert user.cells(dialog.table, 2) == ["A2", "B1", "A2", "B1"]
    user.press("Return")
    user.return_to_window()
    user.until(lambda: len(table.rows) == 5)
    assert table.rows[-1].metadata == {"term": "autumn", "level": "B1"}
