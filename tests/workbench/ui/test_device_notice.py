from engines.neural.fallback import GPU_FAILED

STEP = """
from engines.neural import fallback

def work(device, progress):
    if device == "cuda":
        raise RuntimeError("CUDA error: unspecified launch failure")
    return device

def on_a_failing_gpu(progress):
    fallback.choose_device = str
    return fallback.on_device("cuda", work, progress)
"""


def test_the_status_bar_keeps_saying_that_the_gpu_failed_however_short_the_job(user, write, monkeypatch):
    monkeypatch.syspath_prepend(write("importable/failing_gpu.py", STEP).parent)
    step, landed = __import__("failing_gpu").on_a_failing_gpu, []
    user.window.jobs.start("view", "Working", lambda work: work.run(step, long=True), landed.append, landed.append)
    user.settle()
    assert landed == ["cpu"]
    user.until(lambda: GPU_FAILED in user.window.statusBar().summary.text())
