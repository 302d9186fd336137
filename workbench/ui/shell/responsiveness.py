"""Keeps the interpreter from holding up the window while a job's thread works on a large corpus."""

import gc
import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

# Painting enters Python hundreds of times, and waits this long each time if a thread is busy. The default is 5 ms.
SWITCH_SECONDS = 0.0002
NEVER = 2**31 - 1


def stay_responsive(application: QGuiApplication) -> None:
    """A full garbage collection visits every loaded passage, so it waits until the user is in another program."""
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.set_threshold(*gc.get_threshold()[:2], NEVER)

    def collect(state: Qt.ApplicationState) -> None:
        if state != Qt.ApplicationState.ApplicationActive:
            gc.collect()

    application.applicationStateChanged.connect(collect)
