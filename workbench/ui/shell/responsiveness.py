"""Keeps the interpreter from holding up the window while a job's thread works on a large corpus."""

import gc
import sys

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication

# Painting enters Python hundreds of times, and waits this long each time if a thread is busy. The default is 5 ms.
SWITCH_SECONDS = 0.0002
COLLECT_EVERY_MS = 250


def stay_responsive(application: QGuiApplication) -> None:
    """Also moves garbage collection to the window's thread, as Qt crashes if a job's thread frees one of its objects.

    A full collection visits every loaded passage, so it waits until the user is in another program.
    """
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.disable()
    timer = QTimer(application, interval=COLLECT_EVERY_MS)
    timer.timeout.connect(lambda: gc.collect(1))
    timer.start()

    def collect(state: Qt.ApplicationState) -> None:
        if state != Qt.ApplicationState.ApplicationActive:
            gc.collect()

    application.applicationStateChanged.connect(collect)
