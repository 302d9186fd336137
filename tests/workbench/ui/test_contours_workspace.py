from engines.text import models


def test_a_missing_model_is_offered_and_a_failed_download_is_explained(user, project_of, monkeypatch, tmp_path):
    monkeypatch.setenv(models.FOLDER_VARIABLE, str(tmp_path / "none"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    user.open(project_of({"text": "The dog barked at the moon. " * 12}))
    assert user.workspace("Keywords").panel.table.rows
    user.press("Ctrl+3")
    user.settle()
    contours = user.workspace("Contours").panel
    assert contours.plot.values.tolist() == [6, 6, 6]
    user.pick(contours.measure, "Clauses per sentence")
    assert contours.notice.button.text() == "Download (15 MB)"
    user.click(contours.notice.button)
    user.settle()
    assert "Connect to the internet" in contours.notice.text
