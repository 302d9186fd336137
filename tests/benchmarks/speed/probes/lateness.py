"""How late a 10 ms timer is during a job. Arguments: the most seconds, the job, the project, any files."""

import json
import sys
import time
from itertools import pairwise
from pathlib import Path

from driving import opened_window, presenter, wait_until

INTERVAL_MS = 10


def import_files(window, files):
    window.page.importer.add(files)


def train(window, _):
    from widgets.keywords.model import TrainingCard

    wait_until(lambda: window.jobs.idle)
    page = presenter(window, "Keywords", "Model").view.findChild(TrainingCard)
    assert page.train_button.isEnabled()
    page.train_button.click()


# The settings with which the project opens, and what the user then does, if that doesn't start the job.
JOBS = {
    "import": ({}, import_files),
    "suggest": ({"workspace": "Keywords"}, None),
    "train": ({"workspace": "Keywords"}, train),
    "find": ({"workspace": "Concepts", "concepts.query": "justice"}, None),
    "contour": ({"workspace": "Contours"}, None),
    "groups": ({"workspace": "Contours", "contours.page": "Compare"}, None),
}


def watch(window, seconds, act, project, files):
    """From the moment when the project's page has been built, which is part of opening it."""
    from PySide6.QtCore import Qt, QTimer

    ticks, timer = [], QTimer(interval=INTERVAL_MS, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.monotonic()))
    window.open_project(project)
    wait_until(lambda: window.page)
    timer.start()
    if act:
        act(window, files)
    wait_until(lambda: window.jobs.idle, seconds)
    return [later - earlier - INTERVAL_MS / 1000 for earlier, later in pairwise(ticks)]


if __name__ == "__main__":
    (settings, action), (path, *paths) = JOBS[sys.argv[2]], map(Path, sys.argv[3:])
    with opened_window(path, **settings) as opened:
        print(json.dumps({"late": watch(opened, float(sys.argv[1]), action, path, paths)}))
