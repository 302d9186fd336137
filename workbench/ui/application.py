"""Starting the window."""

import os
import signal
import sys
from pathlib import Path

import platformdirs
from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from engines.errors import LecternError
from resources import ICON
from workbench.ui.parts.failures import show_bug
from workbench.ui.shell.main_window import MainWindow
from workbench.ui.shell.preferences import Preferences
from workbench.ui.shell.responsiveness import load_ahead, stay_responsive

DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


class Application(QApplication):
    """Finder names a double-clicked project in an event, where other systems pass an argument."""

    file_opened = Signal(Path)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)


def make_application() -> Application:
    application = Application(sys.argv[:1])
    application.setApplicationName("Lectern")
    application.setWindowIcon(QIcon(str(ICON)))
    stay_responsive(application)
    return application


def run_window(project: Path | None) -> int:
    # Without a screen, Qt aborts the process with a message about plugins.
    if sys.platform == "linux" and not any(map(os.environ.get, DISPLAY_VARIABLES)):
        raise LecternError("There is no screen to open the window on. “lectern --help” lists what works without one.")
    application = make_application()
    sys.excepthook = show_bug
    window = MainWindow(Preferences(platformdirs.user_data_path("Lectern", appauthor=False)))
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: application.quit())
    application.file_opened.connect(window.open_project)
    window.show()
    if project:
        window.open_project(project)
    else:
        load_ahead(window)
    return application.exec()
