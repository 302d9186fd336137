"""Asking where to save a file."""

import re
from collections.abc import Mapping
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

PROJECT_FILTER = "Lectern projects (*.lectern)"
FILE_TYPE = re.compile(r"\.[A-Za-z][A-Za-z0-9]*")


def ask_where_to_save(parent: QWidget, title: str, suggested: Path, formats: Mapping[str, str]) -> Path | None:
    """`formats` maps each suffix to its name. A name typed without a suffix gets that of the chosen format."""
    filters = {f"{name} (*.{suffix})": suffix for suffix, name in formats.items()}
    dialog = QFileDialog(parent, title, str(suggested.parent))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(filters))
    dialog.setDefaultSuffix(next(iter(formats)))
    dialog.selectFile(suggested.name)  # only now, since setting the filters would cut the name at its last full stop
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if path is None or path.suffix[1:] in formats or FILE_TYPE.fullmatch(path.suffix):
        return path
    # Qt adds no suffix to a name with a full stop in it, such as "Fig. 1", and so has not asked about replacing it.
    path = path.with_name(f"{path.name.rstrip('.')}.{dialog.defaultSuffix()}")
    if path.exists():
        answer = QMessageBox.question(parent, title, f"{path.name} already exists. Replace it?")
        return path if answer == QMessageBox.StandardButton.Yes else None
    return path
