"""The texts are model-written."""

import csv

import pytest

from engines.words.results import Line
from widgets.parts.theme import colour
from widgets.reader.view import Mark
from widgets.words.lines import LinesView

TEXTS = [
    {"id": "a", "side": "sea", "text": "The old ship sailed. A ship sank, and the old ships waited. " * 3},
    {"id": "b", "side": "land", "text": "The cart stood by the road. We saw one ship from the cart. " * 3},
]


def test_from_a_word_in_the_reader_to_its_lines_and_back(user, project_of, tmp_path):
    user.open(project_of(*TEXTS))
    user.press("Return")
    reader = user.page.opened.reader.page
    reader.setFocus()
    reader.select((8, 12))
    user.press("W")
    user.settle()
    panel = user.page.current.panel
    assert (panel.query.field.text(), panel.hits.text()) == ("ship", "12 hits")

    user.pick(panel.order, "By 1st word after")
    user.settle()
    user.click_row(panel.lines.table, 0)
    user.settle()
    assert user.page.opened.document.id == "b"
    assert (reader.marked(Mark.CURRENT), len(reader.marked(Mark.SUGGESTED))) == (["ship"], 3)

    user.click(panel.views, panel.views.tabRect(2).center())
    user.settle()
    assert (user.cells(panel.rates, 0), user.cells(panel.rates, 3)) == (["land", "sea"], ["3", "9"])
    user.click_row(panel.rates, 1)
    user.settle()
    user.with_file_dialog(lambda: user.click(panel.export_button), tmp_path / "lines.csv")
    user.settle()
    with (tmp_path / "lines.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["match"] for row in csv.DictReader(file)] == ["ship"] * 6 + ["ships"] * 3

    panel.query.field.setText('old "ship')
    user.click(panel.query.button)
    assert "never closed" in panel.notice.text
    assert panel.query.field.selectionStart() == 4


def test_each_line_shows_its_texts_level_and_is_exported_with_its_fields(user, project_of, tmp_path):
    essays = [{**text, "level": level, "match": "own"} for text, level in zip(TEXTS, ("A1", "B2"), strict=True)]
    panel = user.open(project_of(*essays), "Words", "Search").panel
    panel.query.field.setText("ship")
    user.click(panel.query.button)
    user.settle()
    assert user.cells(panel.lines.table, 1) == ["A1"] * 9 + ["B2"] * 3
    user.with_file_dialog(lambda: user.click(panel.export_button), tmp_path / "lines.csv")
    user.settle()
    *_, last = csv.DictReader((tmp_path / "lines.csv").read_text("utf-8-sig").splitlines())
    assert [last[name] for name in ("match", "level", "side", "metadata_match")] == ["ship", "B2", "land", "own"]


def test_each_row_of_each_list_opens_as_many_lines_as_it_counts(user, project_of):
    def first_row(panel):
        user.settle()
        assert user.cells(panel.table, 1)[0] == str(len(panel.lines.table.rows))
        return panel.table.word, len(panel.lines.table.rows)

    frequencies = user.open(project_of(*TEXTS), "Words", "Frequencies").panel
    assert first_row(frequencies) == ("ship", 9)
    user.click(frequencies.units, frequencies.units.tabRect(1).center())
    assert first_row(frequencies) == ("ship", 12)
    user.page.opened.filter_wanted.emit([("side", "land")])
    assert first_row(frequencies) == ("cart", 6)
    user.page.opened.filter_wanted.emit([])

    keyness = user.go("Words", "Keyness")
    keyness.these.set([("side", "sea")])
    assert first_row(keyness.panel) == ("old", 6)
    assert keyness.panel.plot.drawing

    collocations = user.go("Words", "Collocations").panel
    user.type("ship")
    user.press("Return")
    assert first_row(collocations) == ("old", 9)
    user.click(collocations.search_button)
    user.settle()
    assert (user.page.page_title, user.page.current.panel.hits.text()) == ("Search", "9 hits")


@pytest.mark.parametrize(("language", "word", "side"), [("ru", "слово", -1), ("he", "שלום", 1), ("ar", "كتاب", 1)])
def test_what_comes_before_a_match_stands_beside_it_where_its_script_begins(qtbot, language, word, side):
    qtbot.addWidget(view := LinesView())
    view.resize(900, 200)
    view.show_lines([Line("a", "", language, f"{word} ", word, "", (0, len(word)), (0, 0))], 0, 1)
    view.show()
    picture = view.table.viewport().grab(view.table.visualRect(view.table.model().index(0, 0))).toImage()
    columns = [[picture.pixelColor(x, y) for y in range(4, picture.height() - 4)] for x in range(picture.width())]
    match = [x for x, pixels in enumerate(columns) if colour("warning_soft") in pixels]
    ink = [x for x, pixels in enumerate(columns) if len({pixel.name() for pixel in pixels}) > 1]
    before = [x for x in ink if not match[0] - 2 <= x <= match[-1] + 2]
    edge = match[0] if side < 0 else match[-1]
    assert before and all(0 < side * (x - edge) < 2 * (match[-1] - match[0]) for x in before)


def test_keyness_leaves_room_for_its_words_on_a_small_screen(user, project_of):
    panel = user.open(project_of(*TEXTS), "Words", "Keyness").panel
    user.window.showNormal()
    user.window.resize(1280, 680)
    user.settle()
    assert (
        panel.table.rows and panel.table.columnWidth(0) > panel.table.fontMetrics().horizontalAdvance("wohnungen") + 16
    )
