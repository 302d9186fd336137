import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals")

# The step is called from a thread that ends, and then from another, as in the window.
WINDOW = """
import signal, sys, threading
import job_steps
from workbench.jobs.engine_process import EngineProcess

def call(step):
    return engine.call(step, (), lambda *_: None, lambda: None)

if __name__ == "__main__":
    signal.signal(signal.SIGINT, lambda *_: None)
    engine = EngineProcess(1)
    first = threading.Thread(target=lambda: print(call(job_steps.process_id), flush=True))
    first.start()
    first.join()
    call(getattr(job_steps, sys.argv[1]))
elif sys.argv[1] == "process_id":
    print("loading", flush=True)
    import time
    time.sleep(0.5)
"""


@pytest.fixture
def window(steps, write):
    def start(step):
        command = [sys.executable, write("importable/window.py", WINDOW), step]
        environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[3])}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, env=environment, text=True, start_new_session=True, **pipes)

    return start


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def test_an_engine_process_ends_with_a_killed_window_even_inside_one_long_call(window):
    with window("hold_the_interpreter") as parent:
        first, second = int(parent.stdout.readline()), int(parent.stdout.readline())
        engine, deadline = psutil.Process(second), time.monotonic() + 30
        time.sleep(0.2)  # for it to enter the call
        parent.kill()
        while is_running(engine) and time.monotonic() < deadline:
            time.sleep(0.02)
        if has_outlived := is_running(engine):
            engine.kill()
    assert first == second and not has_outlived


def test_ctrl_c_does_not_reach_an_engine_process_that_is_still_loading(window):
    with window("process_id") as parent:
        assert parent.stdout.readline() == "loading\n"
        os.killpg(parent.pid, signal.SIGINT)
        assert (parent.communicate()[1], parent.returncode) == ("", 0)
