import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox, QPushButton

from tests.engines.readers import made_files as made
from workbench.operations.concepts.passages import passages_of
from workbench.operations.library.corpus import list_documents
from workbench.operations.notes.citing import source_of
from workbench.project.file import Project

SURVEY = (
    "Survey of 2021\r\n\r\nRespondent;Answer;Themes;Email\r\n"
    "r1;Le café près de la gare était fermé, hélas.;café/gare;a@example.org\r\n;;;\r\n"
    "r2;<b>Très</b> bien, merci à l'équipe.;équipe;b@example.org\r\n"
)


@pytest.fixture
def project(user, tmp_path):
    user.open(made_project := Project.create(tmp_path / "test.lectern"))
    return made_project


def preview_of(user, *paths):
    user.drop(*paths)
    user.settle()
    return user.page.importer.review.dialog


def pick(box, title):
    """As `user.pick`, which would wait for the window behind the dialog."""
    box.showPopup()
    box.view().setCurrentIndex(box.model().index(box.findText(title), 0))
    QTest.keyClick(box.view(), Qt.Key.Key_Return)


def finish(user, button):
    user.click(button)
    user.until(lambda: not user.page.importer.is_running)


def test_columns_are_mapped_in_the_preview_for_all_tables_like_it(user, project, write):
    tables = [write(f"{n}.csv", SURVEY.replace("\nr", f"\n{n}r").encode("cp1252")) for n in "ab"]
    dialog = preview_of(user, *tables)
    assert dialog.separator.currentText() == "Detected: semicolon"
    assert dialog.fields["answer"].currentText() == "Text"
    assert user.cells(dialog.table, 1)[2] == "<b>Très</b> bien, merci à l'équipe."
    for column, field in {"respondent": "Id", "themes": "Keywords", "email": "Leave out"}.items():
        pick(dialog.fields[column], field)
    pick(dialog.keyword_separator, "Slash")
    pick(dialog.language, "French")
    finish(user, dialog.import_button)
    added = list_documents(project)
    assert [summary.id for summary in added] == ["ar1", "ar2", "br1", "br2"]
    assert (added[0].keywords, added[0].language, added[0].metadata) == (("café", "gare"), "fr", {})


def test_enter_imports_a_table_that_needs_no_correction(user, project, write):
    dialog = preview_of(user, write("a.csv", "title,text\nTides,The tide came in.\n"))
    user.until(dialog.import_button.hasFocus)
    user.press("Return")
    user.until(lambda: not user.page.importer.is_running)
    assert [summary.title for summary in list_documents(project)] == ["Tides"]


@pytest.mark.parametrize(("title", "keys"), [("Keywords", "Ctrl+1"), ("Contours", "Ctrl+3")])
def test_an_empty_project_offers_to_import_files(user, project, write, title, keys):
    user.press(keys)
    user.settle()
    buttons = user.presenter(title).view.findChildren(QPushButton)
    (button,) = [button for button in buttons if button.isVisible() and button.text().startswith("Import")]
    user.with_file_dialog(lambda: user.click(button), write("a.txt", "The tide came in."))
    user.until(lambda: user.page.opened.document)
    user.settle()
    assert not (button.isVisible() and button.text().startswith("Import"))


def test_a_wrong_encoding_is_named_and_can_be_put_right(user, project, write):
    dialog = preview_of(user, write("a.csv", SURVEY.encode("cp1252")))
    pick(dialog.encoding, "Unicode (utf-8)")
    user.settle()
    assert "not valid utf-8" in dialog.notice.text and not dialog.import_button.isEnabled()
    pick(dialog.encoding, "Western (cp1252)")
    user.settle()
    finish(user, dialog.import_button)
    assert len(list_documents(project)) == 2


def test_a_broken_table_is_skipped_and_a_pdf_beside_it_is_cited_by_page(user, project, write):
    dialog = preview_of(user, write("a.csv", 'id,text\n1,"Open\n2,Shut\n'), write("a.pdf", made.PAPERS["paper.pdf"]))
    assert "line 2 has a stray quotation mark" in dialog.notice.text
    finish(user, dialog.skip_button)
    last = passages_of(project).passages[-1]
    cited = source_of(project, last.document).quote(last.span)
    assert cited.source == "Müller, On Tides, “The moon”, PDF p. 2"


def test_closing_during_an_import_asks_once(user, project, write, monkeypatch):
    asked = []
    monkeypatch.setattr(QMessageBox, "question", lambda *_: asked.append(True) or QMessageBox.StandardButton.Yes)
    user.page.importer.add([write("a.txt", "The tide came in.")])
    user.window.close()
    user.until(user.window.isHidden)
    assert len(asked) == 1


def test_a_databases_export_needs_no_mapping_and_takes_a_correction(user, project, write):
    table = 'PMID,Title,Authors,Journal/Book,Publication Year\n7,Owls in barns,"Roe A, Poe B.",Ibis,2020\n'
    dialog = preview_of(user, write("a.csv", table))
    assert "PubMed" in dialog.known_as.text() and dialog.fields["authors"].currentText() == "Author"
    pick(dialog.fields["pmid"], "Id")
    finish(user, dialog.import_button)
    (added,) = list_documents(project)
    assert (added.id, added.title, added.values("author"), added.values("year")) == (
        "7",
        "Owls in barns",
        ["Roe A", "Poe B"],
        ["2020"],
    )
