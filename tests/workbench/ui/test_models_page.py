import pytest
from PySide6.QtWidgets import QMessageBox

from engines.text import models
from widgets.shell.models_dialog import ModelsDialog

ENCODER_ROW, STATE = models.MODELS.index(models.ENGLISH_ENCODER), 4


@pytest.fixture
def page(user, encoder, tmp_path, monkeypatch):
    monkeypatch.setenv(models.FOLDER_VARIABLE, str(tmp_path / "models"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    user.window.models.open()
    dialog = user.window.findChild(ModelsDialog)
    user.click_row(dialog.table, ENCODER_ROW)
    yield dialog
    dialog.reject()


def test_offline_a_model_is_taken_from_a_folder_and_removed_again(user, page, encoder, tmp_path, monkeypatch):
    assert user.cells(page.table, STATE)[ENCODER_ROW] == "Not downloaded" and not page.remove_button.isEnabled()
    user.click(page.download_button)
    assert user.cells(page.table, STATE)[ENCODER_ROW] == "Downloading…" and page.stop_button.isVisible()
    user.until(lambda: "could not download it" in page.notice.text)

    user.with_file_dialog(lambda: user.click(page.folder_button), tmp_path, returns=False)
    user.until(lambda: "does not hold the English meaning model" in page.notice.text)
    user.with_file_dialog(lambda: user.click(page.folder_button), encoder, returns=False)
    user.until(lambda: page.notice.text == "The English meaning model is ready.")
    assert user.cells(page.table, STATE)[ENCODER_ROW] == "Ready" and not page.download_button.isEnabled()

    monkeypatch.setattr(QMessageBox, "question", lambda *_: QMessageBox.StandardButton.Yes)
    user.click(page.remove_button)
    user.until(lambda: "was removed" in page.notice.text)
    assert models.locate(models.ENGLISH_ENCODER) is None

    user.until(page.devices.isEnabled)
    page.devices.setCurrentText("CPU")
    page.devices.activated.emit(page.devices.currentIndex())
    user.until(lambda: page.in_use.text() == "In use: CPU")
    assert user.window.preferences.device == "cpu"
