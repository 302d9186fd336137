"""Launch to a usable window, beside a bare PySide6 and pyqtgraph window."""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BARE = """
import pyqtgraph
from PySide6.QtWidgets import QApplication
application = QApplication([])
plot = pyqtgraph.PlotWidget()
plot.setWindowTitle("Lectern")
plot.resize(1280, 720)
plot.show()
application.exec()
"""
RUNS = 7
HEAVY = re.compile(r"/(torch|spacy|gensim|sklearn|pandas)/")


def cpu_seconds(pid):
    return sum(int((task / "schedstat").read_text().split()[0]) for task in Path(f"/proc/{pid}/task").iterdir()) / 1e9


def _started(command, home):
    """Seconds until the window is on the screen, CPU seconds until it is idle, and the heavy libraries it loaded."""
    started = time.monotonic()
    with subprocess.Popen(command, env={**os.environ, "XDG_DATA_HOME": home}) as process:
        while subprocess.run(
            ["xdotool", "search", "--onlyvisible", "--name", "Lectern$"], capture_output=True
        ).returncode:
            if process.poll() is not None:
                sys.exit(f"{command[0]} did not open a window.")
            time.sleep(0.02)
        shown, spent = time.monotonic() - started, 0
        while (now := cpu_seconds(process.pid)) - spent > 0.01:
            spent = now
            time.sleep(0.3)
        heavy = set(HEAVY.findall(Path(f"/proc/{process.pid}/maps").read_text()))
        process.kill()
    return shown, spent, heavy


def launch(bench):
    commands = {"bare": [sys.executable, "-c", BARE], "checkout": [sys.executable, "-m", "workbench"]}
    if bench.frozen:
        commands["frozen"] = [bench.frozen]
    with tempfile.TemporaryDirectory() as home:
        # In turn, so that a busy moment slows all alike. The first round only warms the disk's cache.
        rounds = [[_started(command, home) for command in commands.values()] for _ in range(RUNS + 1)][1:]
    before = None
    for name, runs in zip(commands, zip(*rounds, strict=True), strict=True):
        shown, spent, heavy = zip(*runs, strict=True)
        wall, cpu = statistics.median(shown), statistics.median(spent)
        ratio = f"; {wall / before[1]:.2f} and {cpu / before[2]:.2f} times {before[0]}" if before else ""
        yield f"{name}: {wall:.2f} s, {cpu:.2f} CPU s{ratio}; heavy libraries: {set().union(*heavy) or 'none'}"
        before = name, wall, cpu
