import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from engines.text.sections import Attribution, attributed, sections_of
from widgets.reader.view import Annotation, Mark, Reader, SelectionAction
from workbench.project import user_settings
from workbench.ui.parts.reading import Reading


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


def test_the_margin_makes_room_for_the_speakers_names(reader, read):
    reader.show_document(read("b.txt", "Nobody speaks.")[0])
    usual = reader.page.rect_at(0).left()
    (document,) = read("a.txt", "Interviewer: Why 🐦?\n\nAnn: They sing.\n\nAll day.\n\nInterviewer: Ah.")
    reader.show_document(document)
    named = [(name, document.text[start:].split()[0]) for start, name in reader.margin.turns]
    assert named == [("Interviewer", "Why"), ("Ann", "They"), ("Interviewer", "Ah.")]
    assert reader.page.rect_at(0).left() > usual + 40


@pytest.fixture
def book(reader, read):
    """Far longer than what is laid out at a time."""
    chapters = (
        f"## Chapter {n}. Tides\n\n" + f"The tide of day {n} came in slowly. " * 20 + "\n\n" for n in range(1, 150)
    )
    (document,) = read("a.md", "# The Sea\n\n" + "".join(chapters) + "### Last words\n\nThe sea is calm.")
    reader.show_document(document)
    return document


def test_underscores_are_hidden_and_not_copied_while_offsets_stay(reader, read, qtbot):
    (document,) = read("a.txt", "🐦 By liberty I mean _a power of acting_, in_deed. And so on.")
    reader.show_document(document)
    start, end = document.italics[0]
    assert (
        "_a" not in reader.page.toPlainText() and reader.page.typeset.cursor((start + 2,) * 2).charFormat().fontItalic()
    )
    reader.page.select((start - 5, end + 9))
    qtbot.keyClick(reader.page, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert QApplication.clipboard().text() == "mean a power of acting, in_deed"


def test_scrolling_passes_through_the_whole_book_without_a_leap(reader, book):
    bar, places = reader.page.verticalScrollBar(), [0]
    while reader.page.in_view[1] < len(book.text):
        bar.setValue(bar.value() + 250)
        places.append(reader.page.place)
        assert 0 < places[-1] - places[-2] < 1_000
    assert reader.scroll_bar.value() == reader.scroll_bar.maximum()
    # A click anywhere, also between paragraphs, lands on words in view.
    reader.scroll_bar.setValue(len(book.text) // 2)
    first, last = reader.page.in_view
    assert all(first <= reader.page.offset_at(QPoint(200, y)) <= last for y in range(5, 300))


def test_the_keys_turn_pages_and_select_across_what_was_not_laid_out(reader, book, qtbot):
    page, start = reader.page, reader.headings[40].start
    reader.go_to(start)
    for _ in range(60):
        before = page.in_view
        qtbot.keyClick(page, Qt.Key.Key_PageDown, Qt.KeyboardModifier.ShiftModifier)
        assert before[0] < page.place < before[1]
    assert page.selection[0] == start and page.place <= page.selection[1] <= page.in_view[1]
    reader.scroll_bar.setValue(500)
    qtbot.keyClick(page, Qt.Key.Key_Right)
    assert page.selection == (page.place + 1,) * 2 and page.place <= 500


def test_the_contents_lead_to_a_heading_and_the_path_names_it(reader, book, qtbot):
    reader.contents_button.click()
    qtbot.keyClicks(reader.contents.box, "last")
    reader.contents.tree.itemClicked.emit(reader.contents.tree.currentItem(), 0)
    assert reader.caption.text() == "The Sea › Chapter 149 › Last words" and reader.contents.isHidden()
    assert reader.page.in_view[1] == len(book.text)


def test_the_caption_names_an_editor_only_while_the_editors_words_are_in_view(reader, book):
    chapter = sections_of(book)[70]
    reader.show_document(attributed(book, {chapter.id: Attribution(author="Bo Chen")}))
    assert "Bo Chen" not in reader.caption.text()
    reader.go_to(book.blocks[chapter.blocks[0]].start)
    assert reader.caption.text().endswith("in italics: by Bo Chen")


def test_find_steps_through_its_matches_and_leaves_the_workspaces_marks(reader, book, qtbot):
    reader.find_button.click()
    qtbot.keyClicks(reader.find_bar.box, '"DAY 14"')
    assert reader.find_bar.count.text() == "1 of 20" and reader.page.marked(Mark.FOUND_CURRENT) == ["day 14"]
    reader.page.mark({Mark.CURRENT: [(0, 3)]})
    reader.find_bar.previous_button.click()
    assert reader.find_bar.count.text() == "20 of 20"
    assert {mark: len(spans) for mark, spans in reader.scroll_bar.ticks if spans} == {Mark.CURRENT: 1, Mark.FOUND: 20}
    reader.find_bar.finish()
    assert list(reader.page.marks) == [Mark.CURRENT]


def test_the_bar_on_a_selection_and_the_margin_reach_their_owners(reader, book, qtbot):
    kept, clicked = [], []
    reader.add_selection_action(SelectionAction("Keep", "highlighter", kept.append))
    reader.add_selection_action(SelectionAction("Elsewhere", "tag", kept.append, lambda: False))
    reader.annotation_clicked.connect(clicked.append)
    start = book.text.index("slowly")
    qtbot.mouseDClick(reader.page.viewport(), Qt.MouseButton.LeftButton, pos=reader.page.rect_at(start + 2).center())
    qtbot.mouseRelease(reader.page.viewport(), Qt.MouseButton.LeftButton, pos=reader.page.rect_at(start + 2).center())
    offered = {button.title: button for button in reader.selection_bar.buttons.values() if button.isVisible()}
    assert list(offered) == ["Copy", "Keep"]
    offered["Keep"].click()
    assert kept == [(start, start + 6)] and reader.selection_bar.isHidden()

    reader.annotate(
        [Annotation("near", kept[0], "quote", "Kept"), Annotation("far", (90_000, 90_005), "quote", "Kept")]
    )
    (button,) = reader.margin.buttons.values()
    button.click()
    assert clicked == ["near"]


def test_back_and_forward_cross_texts_and_the_size_is_remembered(reader, book, read):
    documents = {document.id: document for document in (book, *read("b.txt", "A note."))}

    def open_document(name):
        reading.show(documents[name], lambda: None)

    reading = Reading(reader, reader, None, open_document, pytest.fail)
    open_document("a.md")
    chapter = reader.headings[70].start
    reader.go_to(chapter)
    open_document("b.txt")
    reader.back_button.click()
    assert reader.page.place == chapter
    reader.back_button.click()
    assert reader.page.place == 0 and not reader.back_button.isEnabled()
    reader.forward_button.click()
    usual = reader.page.typeset.em
    for _ in range(3):
        reader.size_button.menu().actions()[0].trigger()
    assert reader.page.place == chapter and reader.page.typeset.em > usual and user_settings.text_size() == 140
    reader.forward_button.click()
    assert reader.page.toPlainText() == "A note." and reading.places() == {"a.md": chapter}
