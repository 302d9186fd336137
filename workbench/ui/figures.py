"""Exporting any workspace's figure."""

from PySide6.QtWidgets import QWidget

from widgets.figure import Drawing
from widgets.figure_dialog import FigureDialog
from widgets.figure_files import FORMATS, Size, figure_file
from widgets.notice import Notice
from widgets.saving import ask_where_to_save
from workbench.operations.exporting import saving
from workbench.ui.desk import Desk
from workbench.ui.failures import report_in

SIZE_SETTING = "figure.size"


def export_figure(desk: Desk, parent: QWidget, notice: Notice, drawing: Drawing | None, name: str = "Figure") -> None:
    """Asks for a size and a file. `name` is the file's name that is suggested."""
    if drawing is None:
        notice.tell("There is no figure to export yet.")
        return
    dialog = FigureDialog(parent, drawing, Size(*desk.settings.get(SIZE_SETTING, ())))

    def save() -> None:
        size = dialog.chosen
        desk.remember({SIZE_SETTING: list(size)})
        if not (path := ask_where_to_save(parent, "Export the figure", desk.project.path.with_name(name), FORMATS)):
            return
        if (suffix := path.suffix.lower().removeprefix(".")) not in FORMATS:
            notice.tell(f"Can't tell which format {path.name} should have. End it in .pdf, .svg or .png.", None, True)
            return
        content = figure_file(drawing, suffix, size)

        def write() -> None:
            with saving(path) as partial:
                partial.write_bytes(content)

        desk.jobs.write(write, lambda _: desk.announced.emit(f"Exported the figure to {path.name}."), report_in(notice))

    dialog.accepted.connect(save)
    dialog.open()
