import multiprocessing
import os

import pytest

from engines.errors import Cancelled, LecternError
from workbench.jobs.worker_pool import WorkerPool
from workbench.operations.work import Work


def test_much_work_is_spread_over_single_threaded_processes_and_comes_back_in_order(steps, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    reports = []
    work = Work(progress=lambda *report: reports.append(report), spread=WorkerPool(2))

    results = list(work.map(steps.nap, [(0, 0.3), (1, 0), (2, 0)], [10, 5, 5], "Napping"))

    numbers, processes, threads = zip(*results, strict=True)
    assert numbers == (0, 1, 2)
    assert len(set(processes) - {os.getpid()}) == 2
    assert set(threads) == {"1"}
    assert reports == [("Napping", done, 20) for done in (0, 10, 15, 20)]
    assert not multiprocessing.active_children()


def test_a_little_work_starts_no_process(steps):
    results = Work(spread=WorkerPool(2)).map(steps.nap, [(0, 0), (1, 0)], [0.1, 0.1], "Napping")

    assert {process for _, process, _ in results} == {os.getpid()}


def test_cancelling_stops_processes_that_hang(steps):
    checks = []

    def check():
        checks.append(None)
        if len(checks) > 10:
            raise Cancelled

    with pytest.raises(Cancelled):
        list(WorkerPool(2, check=check)(steps.hang, [()] * 5))
    assert not multiprocessing.active_children()


def test_a_process_that_dies_fails_the_work_with_a_message(steps):
    with pytest.raises(LecternError, match="stopped unexpectedly"):
        list(WorkerPool(2)(steps.die, [()] * 3))
    assert not multiprocessing.active_children()
