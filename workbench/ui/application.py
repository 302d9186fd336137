"""Starting the window."""

import os
import signal
import sys
from pathlib import Path

import platformdirs
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from engines.errors import LecternError
from resources import ICON
from workbench.ui.parts.failures import show_bug
from workbench.ui.shell.main_window import MainWindow
from workbench.ui.shell.preferences import Preferences
from workbench.ui.shell.responsiveness import stay_responsive

DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def make_application() -> QApplication:
    application = QApplication(sys.argv[:1])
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
    window.show()
    if project:
        window.open_project(project)
    return application.exec()
