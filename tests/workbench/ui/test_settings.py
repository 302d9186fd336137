import pytest
from PySide6.QtWidgets import QMessageBox

from engines.text import models
from widgets.parts.theme import THEME
from widgets.parts.tokens import DARK, LIGHT
from widgets.shell.models_view import ModelsView
from workbench.project import user_settings

ENCODER_ROW, STATE = models.MODELS.index(models.ENGLISH_ENCODER), 4


@pytest.fixture
def page(user, encoder, tmp_path, monkeypatch):
    monkeypatch.setenv(models.FOLDER_VARIABLE, str(tmp_path / "models"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    user.command("Models")
    view = user.window.findChild(ModelsView)
    view.table.scrollTo(view.table.model().index(ENCODER_ROW, 0))
    user.click_row(view.table, ENCODER_ROW)
    yield view
    view.window().reject()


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


def test_the_name_the_theme_the_device_and_the_cache_are_set_and_kept(user, project_of):
    page = user.open(project_of({"text": "The tide came in."}), "Settings").panel
    user.press("Ctrl+A")
    user.type("Ada")
    user.press("Tab", "Right", "Right")
    assert THEME.tokens is DARK and user.window.palette().window().color().name() == DARK.window
    assert user.window.preferences.theme == "dark"
    user.command("Theme: light")
    assert THEME.tokens is LIGHT
    page.cache.setValue(800)
    assert (user_settings.user_name(), user_settings.cache_megabytes()) == ("Ada", 800)
    user.until(page.devices.isEnabled)
    page.devices.setCurrentText("CPU")
    page.devices.activated.emit(page.devices.currentIndex())
    user.until(lambda: page.in_use.text() == "In use: CPU")
    assert user.window.preferences.device == "cpu"
