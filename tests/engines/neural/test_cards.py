import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from engines.neural import device, hardware

CUDA_13 = ["sm_75", "sm_80", "sm_86", "sm_90a", "sm_100", "sm_120"]


def torch_with(cuda, is_usable=True, capability=(8, 9), builds=CUDA_13):
    card = SimpleNamespace(name="GeForce", major=capability[0], minor=capability[1])
    return SimpleNamespace(
        cuda=SimpleNamespace(
            is_available=lambda: is_usable, get_device_properties=lambda index: card, get_arch_list=lambda: builds
        ),
        backends=SimpleNamespace(mps=SimpleNamespace(is_available=lambda: False)),
        version=SimpleNamespace(cuda=cuda),
    )


@pytest.mark.parametrize(
    ("card", "cuda", "is_usable", "is_frozen", "advice"),
    [
        ("NVIDIA RTX 4060\n", None, False, False, "(NVIDIA RTX 4060), but this copy of Lectern runs on the CPU only"),
        ("NVIDIA RTX 4060\n", None, False, False, "set Lectern up again"),
        ("NVIDIA RTX 4060\n", None, False, True, "whose file name has “cuda” in it"),
        ("NVIDIA RTX 4060\n", "13.0", False, False, "driver for CUDA 13.0"),
        ("NVIDIA RTX 4060\n", "13.0", True, False, ""),
        (None, None, False, False, ""),
    ],
)
def test_an_idle_nvidia_card_is_named_with_the_remedy(monkeypatch, card, cuda, is_usable, is_frozen, advice):
    def nvidia_smi(command, **options):
        if card is None:
            raise FileNotFoundError
        return SimpleNamespace(stdout=card)

    monkeypatch.setitem(sys.modules, "torch", torch_with(cuda, is_usable))
    monkeypatch.setattr(subprocess, "run", nvidia_smi)
    monkeypatch.setattr(sys, "frozen", is_frozen, raising=False)
    said = hardware.idle_card_advice()
    assert advice in said and bool(said) == bool(advice)


@pytest.mark.parametrize(
    ("capability", "builds", "why"),
    [
        ((6, 1), CUDA_13, "(compute capability 6.1) is too old for CUDA 13.0, which needs compute capability 7.5."),
        ((7, 0), [*CUDA_13, "compute_120"], "(compute capability 7.0) is too old"),
        ((13, 0), CUDA_13, "(compute capability 13.0) is not among the cards that this build for CUDA 13.0 knows."),
    ],
)
def test_a_card_that_torch_has_no_code_for_leaves_the_work_to_the_cpu(monkeypatch, caplog, capability, builds, why):
    monkeypatch.setitem(sys.modules, "torch", torch_with("13.0", capability=capability, builds=builds))
    assert device.available_devices() == ["cpu"]
    assert [device.choose_device(wanted) for wanted in ("auto", "cuda", "cpu")] == ["cpu"] * 3
    (said,) = caplog.messages
    assert why in said and hardware.idle_card_advice() == said


@pytest.mark.parametrize(
    ("capability", "builds"),
    [((7, 5), CUDA_13), ((8, 9), CUDA_13), ((9, 0), CUDA_13), ((13, 0), [*CUDA_13, "compute_120"])],
)
def test_a_card_that_torch_has_code_for_is_used(monkeypatch, capability, builds):
    monkeypatch.setitem(sys.modules, "torch", torch_with("13.0", capability=capability, builds=builds))
    assert device.choose_device("auto") == "cuda"


@pytest.mark.parametrize(("platform", "threads"), [("darwin", "1"), ("linux", "None")])
def test_on_macos_openmp_starts_no_worker_threads(platform, threads):
    script = f"import os, sys; sys.platform = {platform!r}; import engines; print(os.environ.get('OMP_NUM_THREADS'))"
    unset = {name: value for name, value in os.environ.items() if name != "OMP_NUM_THREADS"}
    said = subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parents[3], env=unset, text=True)
    assert said.strip() == threads
