"""Asking where to save a file."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

PROJECT_FILTER = "Lectern projects (*.lectern)"


def ask_where_to_save(parent: QWidget, title: str, suggested: Path, formats: Mapping[str, str]) -> Path | None:
    """`formats` maps each suffix to its name. A name typed without a suffix gets that of the chosen format."""
    filters = {f"{name} (*.{suffix})": suffix for suffix, name in formats.items()}
    dialog = QFileDialog(parent, title, str(suggested))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(filters))
    dialog.setDefaultSuffix(next(iter(formats)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return path
