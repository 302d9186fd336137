import pytest

from workbench.jobs.runner import Jobs

STEPS = """
import ctypes
import os
import time

def process_id(progress):
    return os.getpid()

def report_forever(progress):
    while True:
        progress("Counting", 1, 4)
        time.sleep(0.01)

def hang(progress):
    progress("Hanging", 0, 0)
    time.sleep(600)

def hold_the_interpreter(progress):
    print(os.getpid(), flush=True)
    ctypes.PyDLL(None).sleep(600)

def die(progress):
    os._exit(9)

def nap(number, seconds, progress):
    time.sleep(seconds)
    return number, os.getpid(), os.environ.get("OMP_NUM_THREADS")

def divide(progress):
    return 1 / 0
"""


@pytest.fixture
def steps(write, monkeypatch):
    """In a module of their own, which a spawned process can import."""
    monkeypatch.syspath_prepend(write("importable/job_steps.py", STEPS).parent)
    return __import__("job_steps")


@pytest.fixture
def jobs(qtbot):
    made = Jobs()
    yield made
    made.shut_down()
