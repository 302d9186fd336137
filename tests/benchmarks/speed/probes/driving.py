"""The real window, for the probes. It is imported late, as every engine process imports the probe again."""

import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

PATIENCE = 300


@contextmanager
def opened_window(project, **settings):
    """Shows the start screen until it has loaded ahead. The project will open with these settings."""
    from workbench.operations import projects
    from workbench.project.file import Project
    from workbench.ui.application import make_application
    from workbench.ui.shell.main_window import MainWindow
    from workbench.ui.shell.preferences import Preferences
    from workbench.ui.shell.responsiveness import LOADED_AHEAD, load_ahead

    projects.remember((Project.open if project.exists() else Project.create)(project), settings)
    application = make_application()
    with tempfile.TemporaryDirectory() as home:
        window = MainWindow(Preferences(Path(home)))
        window.show()
        load_ahead(window)
        wait_until(lambda: window.windowHandle().isExposed() and LOADED_AHEAD[-1] in sys.modules)
        application.processEvents()
        try:
            yield window
        finally:
            window.jobs.shut_down()


def wait_until(condition, seconds=PATIENCE):
    """Runs the event loop. Whether the condition came to hold in that time."""
    from PySide6.QtCore import QEventLoop, QTimer

    loop, timer, deadline = QEventLoop(), QTimer(interval=2), time.monotonic() + seconds
    timer.timeout.connect(lambda: loop.quit() if condition() or time.monotonic() > deadline else None)
    timer.start()
    loop.exec()
    return bool(condition())


def seconds_to(window, act, is_done=lambda: True):
    """From the act until its outcome is painted."""
    started = time.monotonic()
    act()
    assert is_done() or wait_until(is_done)
    window.repaint()
    return time.monotonic() - started


def presenter(window, workspace, page):
    return window.page.workspace_named(workspace).page(page)
