import pytest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from widgets.parts.saving import ask_where_to_save


@pytest.mark.parametrize(
    ("typed", "saved"),
    [("Fig. 1", "Fig. 1.pdf"), ("Essays 2024.1", "Essays 2024.1.pdf"), ("Fig. 1.png", "Fig. 1.png"), ("Fig. 2", None)],
)
def test_a_full_stop_in_a_name_is_no_format_and_nothing_is_replaced_unasked(qapp, monkeypatch, tmp_path, typed, saved):
    (tmp_path / "Fig. 2.pdf").touch()
    monkeypatch.setattr(QFileDialog, "exec", lambda _: True)
    monkeypatch.setattr(QMessageBox, "question", lambda *_: QMessageBox.StandardButton.No)
    path = ask_where_to_save(None, "Export", tmp_path / typed, {"pdf": "PDF", "png": "PNG"})
    assert path == (saved and tmp_path / saved)
