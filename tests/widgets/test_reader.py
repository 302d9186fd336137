import pytest
from PySide6.QtCore import Qt

from widgets.reader.view import Mark, Reader


@pytest.fixture
def reader(qtbot):
    made = Reader()
    qtbot.addWidget(made)
    made.resize(500, 400)
    made.show()
    return made


def test_marks_stay_in_place_after_emoji_and_in_right_to_left_text(reader, read):
    (document,) = read("a.md", "# 🐦 Birds\n\n👩‍👩‍👧 q̣̇ sing\n\nשלום עולם 🐦 again")
    reader.show_document(document)
    words = ["Birds", "sing", "עולם", "again"]
    reader.page.mark({Mark.CURRENT: [(document.text.index(w), document.text.index(w) + len(w)) for w in words]})
    assert reader.page.marked(Mark.CURRENT) == words


@pytest.mark.parametrize("text", ["👩‍👩‍👧 q̣̇ 𝒳 sing", "مَرْحَبًا 🐦 بالعالم (2024) كتاب"])
def test_a_selection_is_reported_in_the_offsets_of_the_text_and_drawn_where_it_is_marked(reader, read, text):
    (document,) = read("a.txt", text)
    reader.show_document(document)
    word = document.text.split()[-1]
    span = (document.text.index(word), len(document.text))
    reported = []
    reader.page.selected.connect(lambda *selection: reported.append(selection))
    assert reader.page.find(word) and reported[-1] == span
    reader.page.mark({Mark.CURRENT: [span]})
    assert reader.page.extraSelections()[0].cursor.selectionStart() == reader.page.textCursor().selectionStart()


def test_a_mark_far_down_a_long_text_is_scrolled_to(reader, read):
    (document,) = read("a.txt", "Some filler text that runs on. " * 30 + "\n\nMore filler.\n\n" * 3_000 + "The needle.")
    reader.show_document(document)
    span = (len(document.text) - 7, len(document.text) - 1)
    reader.page.mark({Mark.CURRENT: [span]})
    assert reader.page.marked(Mark.CURRENT) == []
    reader.page.reveal(span)
    assert reader.page.marked(Mark.CURRENT) == ["needle"]
    assert reader.page.viewport().rect().contains(reader.page.cursorRect())


def test_html_in_a_document_is_shown_as_typed(reader, read):
    (document,) = read("a.jsonl", [{"title": "<b>Bold</b>", "text": "<i>x</i> &amp; y", "note": "<hr>"}])
    reader.show_document(document)
    assert reader.page.toPlainText() == "<b>Bold</b>\n\n<i>x</i> &amp; y"
    assert reader.caption.textFormat() == Qt.TextFormat.PlainText and "&lt;hr&gt;" in reader.caption.toolTip()


def test_the_margin_names_each_speaker_where_their_turn_begins(reader, read):
    reader.show_document(read("a.txt", "Interviewer: Why 🐦?\n\nAnn: They sing.\n\nAll day.\n\nInterviewer: Ah.")[0])
    lines = reader.page.document()
    named = [(name, lines.findBlock(place).text()) for place, name in reader.page.speakers.turns.items()]
    assert named == [("Interviewer", "Why 🐦?"), ("Ann", "They sing."), ("Interviewer", "Ah.")]
    assert reader.page.viewport().x() >= reader.page.speakers.width() > 0
    reader.show_document(read("b.txt", "Nobody speaks.")[0])
    assert reader.page.speakers.isHidden() and reader.page.viewportMargins().left() == 0
