import os
import threading
import time

import psutil
import pytest

from engines.errors import LecternError
from workbench.jobs.job import Job

PATIENCE = 60_000


def ignore(outcome):
    pass


@pytest.fixture
def outcome(qtbot, jobs):
    """Runs a step to its end, and gives its result or its error."""

    def run(step, long=True):
        landed = []
        jobs.start("view", "Working", lambda work: work.run(step, long=long), landed.append, landed.append)
        qtbot.waitUntil(lambda: bool(landed), timeout=PATIENCE)
        return landed[0]

    return run


@pytest.fixture
def begin(qtbot, jobs):
    def start_long_step(step, stage, landed):
        operation = lambda work: work.run(step, long=True)  # noqa: E731
        jobs.start("long", "Working", operation, landed.append, landed.append, lambda: landed.append("cancelled"))
        (job,) = jobs.cancellable()
        qtbot.waitUntil(lambda: job.stage == stage, timeout=PATIENCE)
        return job

    return start_long_step


def test_another_pages_long_step_gets_a_process_of_its_own_until_it_ends(jobs, steps, outcome, begin):
    long_process = outcome(steps.process_id)
    job = begin(steps.report_forever, "Counting", [])
    spare = outcome(steps.process_id)
    assert jobs.cancellable() == [job] and spare not in (long_process, os.getpid()) and not psutil.pid_exists(spare)


def test_long_work_does_not_hold_up_short_work_and_cancelling_keeps_the_process(jobs, steps, outcome, begin):
    long_process, landed = outcome(steps.process_id), []
    job = begin(steps.report_forever, "Counting", landed)
    assert job.fraction == 0.25
    assert outcome(steps.process_id, long=False) not in (long_process, os.getpid())
    jobs.cancel(job)
    assert outcome(steps.process_id) == long_process
    assert landed == ["cancelled"]


def test_a_step_that_ignores_the_cancel_is_killed(jobs, steps, outcome, begin):
    before = outcome(steps.process_id)
    jobs.cancel(begin(steps.hang, "Hanging", []))
    assert isinstance(after := outcome(steps.process_id), int) and after != before


def test_a_dead_process_fails_its_job_and_the_next_job_starts_another(steps, outcome):
    error = outcome(steps.die)
    assert isinstance(error, LecternError) and "stopped unexpectedly" in str(error)
    assert isinstance(outcome(steps.process_id), int)


def test_a_bug_arrives_with_its_traceback(steps, outcome):
    assert "in divide" in str(outcome(steps.divide))


def test_a_superseded_result_never_lands(qtbot, jobs):
    landed, release, returned = [], threading.Event(), threading.Event()
    jobs.start("view", "Old", lambda _: (release.wait(), returned.set()), landed.append, landed.append)
    jobs.start("view", "New", lambda _: release.set() or (returned.wait() and "new"), landed.append, landed.append)
    qtbot.waitUntil(lambda: jobs.idle)
    qtbot.wait(50)
    assert landed == ["new"]


def test_writes_keep_their_order_and_are_finished_before_shutting_down(jobs):
    written = []
    for number in range(5):
        jobs.write(lambda n=number: time.sleep(0.02 * (5 - n)) or written.append(n), ignore, ignore)
    jobs.shut_down()
    assert written == [0, 1, 2, 3, 4]


def test_time_remaining_follows_the_pace_so_far(monkeypatch):
    job = Job("Working", ignore, ignore)
    monkeypatch.setattr(time, "monotonic", lambda: 100.0)
    job.progress("Parsing", 10, 100)
    assert job.seconds_left() is None
    monkeypatch.setattr(time, "monotonic", lambda: 110.0)
    job.progress("Parsing", 40, 100)
    assert job.seconds_left() == pytest.approx(20)
