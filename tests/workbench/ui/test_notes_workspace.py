import json
import zipfile

import docx
import pytest
from lxml import etree
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from engines.readers.source import Options
from widgets.notes.cards import CardRow
from widgets.reader.view import Mark
from workbench.operations import starts
from workbench.operations.concepts.judging import write_note
from workbench.operations.library.importing import import_paths
from workbench.operations.notes import citing, keeping
from workbench.operations.work import Work
from workbench.project import documents

SHELF = (
    {
        "id": "a",
        "title": "On Tides",
        "author": "Ann Lee",
        "year": 1901,
        "text": "The tide is slow.\n\nIt ebbs.",
    },
    {"id": "b", "title": "Winds (tr. Roy)", "author": "Bo Chen", "year": 1850, "text": "Calm.\n\nThe wind is quick."},
)


def keep(project, document, words, *concepts):
    start = citing.source_of(project, document).document.text.index(words)
    return keeping.keep(project, document, (start, start + len(words)), concepts)


def listed(panel):
    return [row.words if isinstance(row, CardRow) else f"# {row.title}" for row in panel.list.rows]


def answer(user, text):
    """In the dialog that asks for a name."""
    user.until(lambda: (dialog := QApplication.activeModalWidget()) and dialog.isActiveWindow())
    user.type(text)
    user.press("Return")
    user.settle()
    user.return_to_window()


def footnotes_in(path):
    """In the order of their marks in the text."""
    with zipfile.ZipFile(path) as file:
        body, notes = (etree.fromstring(file.read(f"word/{name}.xml")) for name in ("document", "footnotes"))
    word = {"w": body.nsmap["w"]}
    marks = body.xpath("//w:footnoteReference/@w:id", namespaces=word)
    return ["".join(notes.xpath(f"w:footnote[@w:id={mark}]//w:t/text()", namespaces=word)).strip() for mark in marks]


@pytest.fixture
def no_models(monkeypatch, tmp_path):
    """Ask for it before `user`, whose engine processes take the environment as they start."""
    monkeypatch.setenv("LECTERN_MODELS", str(tmp_path / "no models"))


def test_from_browse_to_a_word_file_with_the_right_footnotes(no_models, user, tmp_path):
    index = user.open(starts.open_sample(starts.STARTS["Concepts"], tmp_path, Work()), "Concepts", "Browse").panel
    assert index.table.current.name == "liberty"
    index.table.setFocus()
    user.press("Return")
    user.settle()
    cards = user.page.current.panel.list
    for document, opening in ("republican", "§ 2."), ("empiricist", "§ 9."), ("republican", "§ 5."):
        wanted = [f"the-{document}.md", opening]
        row = next(n for n, card in enumerate(cards.rows) if [card.passage.document, card.passage.text[:4]] == wanted)
        cards.setFocus()
        user.press("Home", *["Down"] * row, "Q")
        user.settle()
    panel = user.go("Notes").panel
    assert [row.concepts for row in panel.list.rows] == [("liberty",)] * 3
    user.with_file_dialog(lambda: user.click(panel.export_button), tmp_path / "liberty.docx")
    user.settle()
    assert footnotes_in(tmp_path / "liberty.docx") == [
        "The Republican (model-written), A Discourse of the Commonwealth, part 1, ch. 1, § 2.",
        "The Empiricist (model-written), An Inquiry into Experience, part 2, ch. 4, § 9.",
        "The Republican (model-written), Discourse of the Commonwealth, part 1, ch. 2, § 5.",
    ]


def test_a_note_leads_to_its_passage_and_its_removal_can_be_undone(user, project_of):
    project = project_of(*SHELF)
    with project.reading() as db:
        passage = documents.block_ids(db, ["b"])["b"][-1]
    write_note(project, passage, "Not always")
    panel = user.open(project, "Notes").panel
    assert user.page.opened.reader.page.marked(Mark.PASSAGE) == ["The wind is quick."]
    user.press("Backspace")
    user.until(panel.content.empty.isVisible)
    assert "press Q" in panel.content.empty.sentence.text()
    user.click(user.page.top_bar.undo_button)
    user.until(lambda: [row.note for row in panel.list.rows] == ["Not always"])


def test_quotations_are_arranged_searched_and_exported_with_footnotes(user, project_of, write, tmp_path):
    project = project_of(SHELF[1])
    tides = "---\nid: a\ntitle: On Tides\nauthor: Ann Lee\nyear: 1901\n---\n\nThe tide is *slow*. It turns.\n\nIt ebbs."
    import_paths(project.path, [write("a.md", tides)], Options(language="en"), Work())
    keep(project, "a", "The tide is slow.", "speed")
    keep(project, "b", "The wind is quick.", "speed")
    keep(project, "a", "It ebbs.")
    panel = user.open(project, "Notes").panel
    tide, wind, ebb = listed(panel)

    user.press("H")
    answer(user, "Water")
    assert listed(panel) == ["# Water", "# Under no heading", tide, wind, ebb]
    user.click_row(panel.list, 2)
    user.press("Ctrl+Up")
    user.settle()
    user.press("End")
    point = QPointF(panel.list.visualRect(panel.list.model().index(1, 0)).topLeft() + QPoint(9, 9))
    how = Qt.DropAction.MoveAction, QMimeData(), Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    panel.list.dropEvent(QDropEvent(point, *how))
    user.settle()
    assert listed(panel) == ["# Water", ebb, tide, "# Under no heading", wind]
    user.press("Ctrl+Down")
    user.settle()
    user.press("End")
    panel.move_menu.aboutToShow.emit()
    panel.move_menu.actions()[-1].trigger()
    answer(user, "Air")
    user.press("Up", "Ctrl+Up")
    user.settle()
    user.press("Return")
    answer(user, "Sky")
    assert listed(panel) == ["# Sky", wind, "# Water", tide, ebb]

    user.with_file_dialog(lambda: user.click(panel.export_button), path := tmp_path / "out.docx")
    user.settle()
    assert footnotes_in(path) == [
        "Bo Chen, Winds, trans. Roy (1850), ¶ 2.",
        "Ann Lee, On Tides (1901), ¶ 1.",
        "Lee, On Tides, ¶ 2.",
    ]
    paragraphs = docx.Document(path).paragraphs
    assert [one.text for one in paragraphs if one.style.name == "Quote"] == [wind, "The tide is slow.", ebb]
    assert [run.text for one in paragraphs for run in one.runs if run.italic] == ["slow", "Winds", "On Tides"]

    user.click(panel.grouping, panel.grouping.tabRect(1).center())
    assert listed(panel) == ["# speed", wind, tide, "# Under no concept", ebb]
    user.press("Ctrl+F")
    user.type("LEE speed")
    assert (listed(panel), panel.count.text()) == (["# speed", tide], "1 of 3 quotations")
    user.click(panel.style_choice, panel.style_choice.tabRect(2).center())
    user.click_row(panel.list, 1)
    user.press("C")
    user.settle()
    assert QApplication.clipboard().text() == "“The tide is slow” (Lee, par. 1)."
    assert "<i>slow</i>" in QApplication.clipboard().mimeData().html()


def test_a_reference_is_pasted_edited_and_exported(user, project_of, write, tmp_path):
    panel = user.open(project_of(*SHELF), "Library").panel
    user.click(panel.reference_button)
    user.until(QApplication.activeModalWidget)
    dialog = QApplication.activeModalWidget()
    QApplication.clipboard().setText("On Tides")
    user.click(dialog.paste_button)
    user.until(lambda: "holds no reference" in dialog.notice.text)
    QApplication.clipboard().setText("@book{k, title={On Tides}, publisher={<b>Harbour}, year=1980}")
    user.click(dialog.paste_button)
    user.settle()
    dialog.fields["edition"].setText("3")
    assert dialog.citation.text() == "Ann Lee, <i>On Tides</i>, 3rd ed. (1901; &lt;b&gt;Harbour, 1980)."
    user.click(dialog.save_button)
    user.settle()
    user.return_to_window()

    shelf = write("shelf.ris", "TY  - BOOK\nTI  - Winds\nAU  - Chen, Bo\nA4  - Roy, Al\nER  - \n")
    user.with_file_dialog(lambda: user.command("Take references"), shelf)
    user.settle()
    user.with_file_dialog(lambda: user.command("Export the references"), path := tmp_path / "out.json")
    user.settle()
    tides, winds = json.loads(path.read_text("utf-8"))
    assert (tides["edition"], tides["original-date"]) == ("3", {"date-parts": [[1901]]})
    assert winds["translator"] == [{"family": "Roy", "given": "Al"}]


def test_an_editors_introduction_is_pointed_out_on_import_and_credited_in_one_click(user, project_of, write):
    project = project_of(*SHELF)
    user.open(project, "Library")
    banner = user.page.library.apparatus.banner
    assert banner.isHidden()
    about, own = "Lee thought much of the sea. " * 5, "The sea is wide and it is deep. " * 400
    front = "---\ntitle: The Sea\nauthor: Ann Lee\neditor: Bo Chen\nlanguage: en\n---"
    user.drop(write("sea.md", f"{front}\n\n## Introduction\n\n{about}\n\n## Chapter 1\n\n{own}\n\n## Index\n\nSea, 1."))
    user.until(banner.isVisible)
    user.settle()
    assert banner.credit_button.title == "Credit to Bo Chen" and "1 more" in banner.sentence.text()
    user.click(banner.credit_button)
    user.settle()
    assert "“Index”" in banner.sentence.text()
    user.click(banner.own_button)
    user.until(banner.isHidden)
    assert keep(project, "sea.md", "Lee thought").cited.who == "Chen, introduction to Sea"
    for _ in range(2):
        user.click(user.page.top_bar.undo_button)
    user.until(banner.isVisible)
    user.click(banner.close_button)
    user.command("Find editors")
    user.until(banner.isVisible)


def select(user, words):
    """In the reader, as a drag would."""
    opened = user.page.opened
    start = opened.document.text.index(words)
    opened.reader.page.setFocus()
    opened.reader.page.setTextCursor(opened.reader.page.typeset.cursor((start, start + len(words))))


def test_selected_words_are_kept_noted_and_copied_from_any_workspace(user, project_of):
    text = "The sea is wide. The tide came in.\n\nThen it went out again."
    user.open(project_of({"id": "a", "title": "Tides", "author": "Ann Lee", "year": 1901, "text": text}), "Library")
    opened = user.page.opened
    opened.read("a")
    user.settle()
    select(user, "The sea is wide. ")
    user.press("Q")
    user.settle()
    select(user, "tide came in.\n\nThen")
    user.press("C")
    user.settle()
    assert QApplication.clipboard().text() == "“tide came in.\n\nThen”\nAnn Lee, Tides (1901), ¶ 1."

    select(user, "ent ou")  # a drag that is a letter short at either end
    user.press("N")
    user.until(lambda: isinstance(QApplication.focusWidget(), QPlainTextEdit))
    user.type("Twice a day")
    QApplication.activeModalWidget().concepts.field.setFocus()
    user.type("ebb")
    user.press("Return")
    QApplication.processEvents()
    user.type("change")
    user.press("Ctrl+Return")
    user.settle()
    marks = opened.reader.margin.annotations
    assert [(opened.document.text[slice(*mark.span)], mark.icon) for mark in marks] == [
        ("The sea is wide.", "bookmark"),
        ("went out", "message-square"),
    ]
    assert marks[1].tip == "Twice a day\nchange, ebb"

    user.return_to_window()
    user.click(opened.reader.margin.buttons[marks[0]])
    user.until(QApplication.activeModalWidget)
    user.click(QApplication.activeModalWidget().remove_button)
    user.settle()
    assert opened.reader.margin.annotations == marks[1:]
    user.click(user.page.top_bar.undo_button)
    user.until(lambda: opened.reader.margin.annotations == marks)
