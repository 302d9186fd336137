"""From the start screen to a first result, with no model downloaded and no name asked for."""

import pytest
from pyqtgraph import PlotCurveItem
from PySide6.QtWidgets import QAbstractItemView, QGraphicsView

from resources import SAMPLES_FOLDER
from workbench.operations.starts import STARTS
from workbench.project import user_settings


def has_a_result(user):
    """Asks nothing of how a page is built: tags are marked in the text, passages are listed, and a contour is drawn."""
    view = user.page.current.view
    if user.page.workspace.title == "Keywords":
        return user.page.opened.reader.page.marks
    if user.page.workspace.title == "Concepts":
        return any(each.isVisible() and each.model().rowCount() for each in view.findChildren(QAbstractItemView))
    drawn = (item for plot in view.findChildren(QGraphicsView) if plot.isVisible() for item in plot.items())
    return any(isinstance(item, PlotCurveItem) and item.yData is not None and len(item.yData) > 2 for item in drawn)


@pytest.fixture(autouse=True)
def no_models(monkeypatch, tmp_path):
    monkeypatch.setenv("LECTERN_MODELS", str(tmp_path / "no models"))


@pytest.mark.parametrize("workspace", STARTS)
def test_each_sample_opens_on_a_result(user, workspace):
    user.click(user.window.start_screen.cards[workspace].sample_button)
    user.until(lambda: user.page and has_a_result(user))
    assert user.page.workspace.title == workspace and "model-written" in user.window.windowTitle()


@pytest.mark.parametrize("workspace", STARTS)
def test_files_dropped_on_a_card_lead_to_a_result_in_its_workspace(user, workspace):
    folder = SAMPLES_FOLDER / STARTS[workspace].sample
    user.drop(folder, on=user.window.start_screen.cards[workspace])
    user.until(lambda: user.page and user.page.workspace.title == workspace and has_a_result(user))
    assert user.page.opened.project.path == user_settings.projects_folder() / f"{folder.name}.lectern"


def test_a_project_that_was_never_named_is_renamed_later(user, write, tmp_path):
    user.drop(write("tide.txt", "The tide came in over the sand."))
    user.until(lambda: user.page and user.page.opened.listed)
    user.settle()
    user.with_file_dialog(lambda: user.command("Rename or move"), tmp_path / "Tides")
    user.until(lambda: user.page and user.page.opened.project.name == "Tides" and user.page.opened.listed)
    assert user.window.preferences.recent == [tmp_path / "Tides.lectern"]
    assert not list(user_settings.projects_folder().glob("*.lectern"))
