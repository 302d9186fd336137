"""Exporting any workspace's figure."""

from PySide6.QtWidgets import QWidget

from widgets.figures.dialog import FigureDialog
from widgets.figures.figure import Drawing
from widgets.figures.files import FORMATS, Size, figure_file
from widgets.figures.options import Options
from widgets.parts.notice import Notice
from widgets.parts.saving import ask_where_to_save
from workbench.operations.exporting import saving
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.open_project import OpenProject

SIZE_SETTING, STYLE_SETTING = "figure.size", "figure.style"


def export_figure(
    opened: OpenProject,
    parent: QWidget,
    notice: Notice,
    drawing: Drawing | None,
    name: str = "Figure",
    own_size: Size | None = None,
) -> None:
    """Asks for a size, a style, labels and a file, and saves the figure. `name` is the suggested file name.

    A figure that needs an `own_size` is offered in it, and leaves the remembered size to the others.
    """
    if drawing is None:
        notice.tell("There is no figure to export yet.")
        return
    style = Options(*opened.settings.get(STYLE_SETTING, ()))
    dialog = FigureDialog(parent, drawing, own_size or Size(*opened.settings.get(SIZE_SETTING, ())), style)

    def save() -> None:
        size, options = dialog.chosen, dialog.options
        sizes = {} if own_size else {SIZE_SETTING: list(size)}
        opened.remember({**sizes, STYLE_SETTING: [options.points, options.is_grey]})
        if not (path := ask_where_to_save(parent, "Export the figure", opened.project.path.with_name(name), FORMATS)):
            return
        if (suffix := path.suffix.lower().removeprefix(".")) not in FORMATS:
            notice.tell(f"Can't tell which format {path.name} should have. End it in .pdf, .svg or .png.", None, True)
            return
        content = figure_file(drawing, suffix, size, options)

        def write() -> None:
            with saving(path) as partial:
                partial.write_bytes(content)

        opened.write(write, lambda _: opened.announced.emit(f"Exported the figure to {path.name}."), report_in(notice))

    dialog.accepted.connect(save)
    dialog.open()
