import sys

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="system libraries are installed on Linux only")
def test_without_the_rights_the_exact_command_is_printed(bootstrap, monkeypatch):
    monkeypatch.setattr("os.geteuid", lambda: 1000)
    monkeypatch.setattr("shutil.which", lambda program: None)
    with pytest.raises(SystemExit, match=r"sudo apt-get install -y --no-install-recommends libegl1 libgl1$"):
        bootstrap.install_system_packages(["libegl1", "libgl1"])


@pytest.mark.parametrize(
    ("installed", "edition", "index"),
    [
        (None, "cpu", "cpu"),
        (None, "cuda", "cuda"),
        ("cpu", "cuda", "cuda"),
        ("cuda", "cuda", None),
        ("cuda", "cpu", None),
    ],
)
def test_torch_is_replaced_only_when_cuda_is_asked_for(bootstrap, monkeypatch, installed, edition, index):
    asked, answers = [], {bootstrap.HAS_TORCH: installed is not None, bootstrap.HAS_CUDA: installed == "cuda"}
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(bootstrap, "succeeds", lambda *command, quiet: answers[command[-1]])
    monkeypatch.setattr(bootstrap, "pip_install", lambda *arguments, quiet=False: asked.extend(arguments) or True)
    bootstrap.install_torch("python", edition)
    assert [name for name, url in bootstrap.TORCH_INDEXES.items() if url in asked] == ([index] if index else [])
