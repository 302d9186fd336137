"""Setting the size that each project's cache is kept within."""

from PySide6.QtWidgets import QInputDialog, QWidget

from engines.errors import LecternError
from widgets.parts.report_dialog import ReportDialog
from workbench.project import user_settings

MOST_MEGABYTES = 10_000_000


def ask_cache_limit(window: QWidget) -> None:
    def store(megabytes: int) -> None:
        try:
            user_settings.set_cache_megabytes(megabytes)
        except LecternError as error:
            ReportDialog(window, "Not saved", str(error), "").open()

    dialog = QInputDialog(window)
    dialog.setWindowTitle("Cache size")
    dialog.setLabelText(
        "Lectern keeps its analyses beside each project, so as not to repeat them.\n"
        "Beyond this size, those that were used longest ago are dropped.\n\nMegabytes for each project:"
    )
    dialog.setIntRange(user_settings.LEAST_CACHE_MEGABYTES, MOST_MEGABYTES)
    dialog.setIntStep(500)
    dialog.setIntValue(min(user_settings.cache_megabytes(), MOST_MEGABYTES))
    dialog.intValueSelected.connect(store)
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()
