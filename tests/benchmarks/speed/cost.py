"""What a command costs, with all the processes that it starts."""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass

import psutil

from workbench.jobs.engine_process import THREAD_VARIABLES

SAMPLE_SECONDS = 0.2


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float  # the peak of its processes together
    printed: str

    def __str__(self):
        return f"{self.seconds:.1f} s, {self.cpu_seconds:.1f} CPU s, {self.megabytes:,.0f} MB"

    def __add__(self, later):
        seconds, cpu_seconds = self.seconds + later.seconds, self.cpu_seconds + later.cpu_seconds
        return Cost(seconds, cpu_seconds, max(self.megabytes, later.megabytes), later.printed)

    @property
    def report(self):
        """What a probe or a peer measured itself."""
        return json.loads(self.printed)


def cost_of(*command, cores=None):
    """On the first so many cores, or on all. Every library chooses its own number of threads."""
    pinned = ["taskset", "-c", ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))]
    environment = {name: value for name, value in os.environ.items() if name not in THREAD_VARIABLES}
    with tempfile.TemporaryFile("w+") as printed, tempfile.TemporaryFile("w+") as said:
        before, started, peak, sampled = os.times(), time.monotonic(), 0, 0
        process = psutil.Popen([*pinned, *map(str, command)], stdout=printed, stderr=said, env=environment)
        while process.poll() is None:
            if time.monotonic() - sampled > SAMPLE_SECONDS:
                peak, sampled = max(peak, _resident(process)), time.monotonic()
            time.sleep(0.01)
        seconds, after = time.monotonic() - started, os.times()
        printed.seek(0)
        said.seek(0)
        if process.returncode or "Traceback" in said.read():
            said.seek(0)
            sys.exit(f"{subprocess.list2cmdline(process.args)} failed:\n{said.read()}")
        cpu = after.children_user + after.children_system - before.children_user - before.children_system
        return Cost(seconds, cpu, peak / 1e6, printed.read())


def _resident(process):
    """Libraries that several processes share count once for each, so this errs on the high side."""
    total = 0
    with suppress(psutil.NoSuchProcess):
        for member in (process, *process.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += member.memory_info().rss
    return total
