import subprocess
import sys
from pathlib import Path

# In a process of its own, as the tests' application is a plain one.
SCRIPT = """
import sys
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication
from workbench.ui import application

def quit_once_open():
    if any(window.windowTitle().startswith("test") for window in QApplication.topLevelWidgets()):
        QApplication.exit(7)

def make_application(make=application.make_application):
    made = make()
    QTimer.singleShot(0, lambda: made.sendEvent(made, QFileOpenEvent(sys.argv[1])))
    QTimer(made, interval=50, timeout=quit_once_open).start()
    return made

application.make_application = make_application
application.platformdirs.user_data_path = lambda *_, **__: Path(sys.argv[2])
sys.exit(application.run_window(None))
"""


def test_a_project_that_finder_names_in_an_event_is_opened(project_of, tmp_path):
    project = project_of({"id": "a", "text": "The tide came in."})
    command = [sys.executable, "-c", SCRIPT, project.path, tmp_path / "settings"]
    ended = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True, timeout=120)
    assert ended.returncode == 7, ended.stderr
