"""Keeps the interpreter from holding up the window: with a busy thread, with garbage, or with loading modules."""

import gc
import sys
from collections.abc import Sequence
from importlib import import_module

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication

# Painting enters Python hundreds of times, and waits this long each time if a thread is busy. The default is 5 ms.
SWITCH_SECONDS = 0.0002
COLLECT_EVERY_MS = 250
# What a project needs and the start screen doesn't, in steps of like length. The last imports all the rest.
LOADED_AHEAD = (
    "workbench.ui.library.workspace",
    "workbench.ui.concepts.workspace",
    "pyqtgraph",
    "workbench.ui.contours.workspace",
    "workbench.ui.keywords.site",
    "workbench.ui.keywords.workspace",
    "workbench.ui.shell.workspaces",
)
FIRST_PAUSE_MS, PAUSE_MS = 400, 20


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


def load_ahead(owner: QObject, modules: Sequence[str] = LOADED_AHEAD, pause: int = FIRST_PAUSE_MS) -> None:
    """While the user reads the start screen. It is done in steps on the window's thread, as modules make Qt objects."""

    def step() -> None:
        import_module(modules[0])
        load_ahead(owner, modules[1:], PAUSE_MS)

    if modules:
        QTimer.singleShot(pause, owner, step)
