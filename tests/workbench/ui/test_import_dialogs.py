import pytest
from PySide6.QtWidgets import QApplication

from tests.workbench.ui.test_table_import import pick
from workbench.operations.library.corpus import load_documents
from workbench.operations.library.sections import list_speakers
from workbench.project.file import Project


@pytest.fixture
def project(user, tmp_path):
    user.open(made := Project.create(tmp_path / "test.lectern"))
    return made


def bring(user, *paths):
    user.drop(*paths)
    user.until(lambda: not user.page.importer.is_running)
    user.settle()


def test_the_report_names_a_guessed_encoding_and_leads_to_another(user, project, write):
    saved = "Le café était fermé, et l’élève déçu répéta qu’il préférait être à côté de la fenêtre.".encode("cp1252")
    bring(user, write("lettre.txt", saved))
    report = QApplication.activeModalWidget()
    assert "lettre.txt\nIts encoding was guessed: Western (cp1252)." in report.details.toPlainText()
    user.click(next(button for button in report.buttons.buttons() if "encodings" in button.text()))
    dialog = QApplication.activeModalWidget()
    user.until(lambda: "café" in dialog.sample.toPlainText())
    assert not dialog.read_button.isEnabled()
    pick(dialog.encoding, "Unicode (utf-8)")
    user.until(lambda: "not valid utf-8" in dialog.notice.text)
    pick(dialog.encoding, "Cyrillic (cp1251)")
    user.until(dialog.read_button.isEnabled)
    assert dialog.sample.toPlainText() == saved.decode("cp1251")
    user.click(dialog.read_button)
    user.until(lambda: user.cells(dialog.table, 2) == ["your choice"])
    user.until(lambda: user.page.opened.document.text == saved.decode("cp1251"))
    assert load_documents(project, ["lettre.txt"])[0].text == saved.decode("cp1251")
    dialog.reject()
    report.reject()


def test_the_interviewer_is_left_out_of_all_interviews_at_once(user, project, write):
    bring(
        user,
        *(
            write(
                f"{name}.txt",
                f"Interviewer: Why boats?\n\n{name}: They float.\n\nInterviewer: And?\n\n{name}: No more.",
            )
            for name in ("Ann", "Ben")
        ),
    )
    user.press("Ctrl+J")
    user.settle()
    dialog = QApplication.activeModalWidget()
    assert user.cells(dialog.table, 0)[:2] == ["What Interviewer says", "What Ann says"]
    dialog.everywhere.setFocus()
    user.press("Space")
    user.click(dialog.exclude_button)
    user.settle()
    assert user.cells(dialog.table, 2) == ["(excluded)", "Ann", "the author"]
    assert [speaker.excluded for speaker in list_speakers(project, ["Ann.txt", "Ben.txt"])] == [True, False] * 2
    dialog.reject()
    user.until(lambda: user.page.opened.document.analysed_text.split() == "They float. No more.".split())
