import platform
import sys
import tomllib
from types import SimpleNamespace

import pytest
from packaging.specifiers import SpecifierSet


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


@pytest.fixture
def computer(bootstrap, monkeypatch):
    """Makes the set-up see another computer, and gives the commands that it goes on to run."""

    def describe(system="linux", machine="x86_64", libc="glibc 2.36", macos="15.1", chip="1", python=(3, 12)):
        ran = []
        monkeypatch.setattr(
            bootstrap, "sys", SimpleNamespace(**vars(sys) | {"platform": system, "version_info": python})
        )
        processor = {"machine": lambda: machine, "libc_ver": lambda: libc.partition(" ")[::2]}
        monkeypatch.setattr(bootstrap, "platform", SimpleNamespace(**vars(platform) | processor))
        monkeypatch.setattr(bootstrap.sysconfig, "get_platform", lambda: f"win-{machine}")
        monkeypatch.setattr(bootstrap, "output_of", lambda program, *_: macos if "sw_vers" in program else chip)
        monkeypatch.setattr(bootstrap, "succeeds", lambda *command, quiet=False: ran.append(command) or True)
        return ran

    return describe


@pytest.mark.parametrize(
    ("described", "cause"),
    [
        ({"system": "darwin", "chip": ""}, "This Mac has an Intel processor"),
        ({"system": "darwin", "machine": "arm64", "macos": "13.7.4"}, "This is macOS 13.7.4, and Qt needs macOS 14"),
        ({"libc": "glibc 2.31"}, "This Linux has glibc 2.31, and Qt needs glibc 2.34"),
        ({"machine": "aarch64"}, "This Linux has glibc 2.36, and Qt needs glibc 2.39"),
        ({"libc": "musl 1.2"}, "This Linux has no glibc"),
        ({"machine": "armv7l"}, "processor is armv7l"),
    ],
)
def test_a_computer_with_no_wheels_is_told_why_before_anything_is_downloaded(bootstrap, computer, described, cause):
    ran = computer(**described)
    with pytest.raises(SystemExit, match=cause):
        bootstrap.main(["run"])
    assert ran == []


@pytest.mark.parametrize(
    ("described", "fetched"),
    [
        ({"python": (3, 14)}, "cpython-3.13"),
        ({"python": (3, 9)}, "cpython-3.13"),
        ({"system": "darwin", "machine": "x86_64"}, "cpython-3.13-macos-aarch64-none"),
        ({"system": "win32", "machine": "arm64"}, "cpython-3.13-windows-x86_64-none"),
        ({"system": "win32", "machine": "amd64"}, None),
        ({"system": "darwin", "machine": "arm64"}, None),
        ({"python": (3, 13)}, None),
    ],
)
def test_only_a_python_with_no_wheels_is_exchanged_for_another(bootstrap, computer, tmp_path, described, fetched):
    ran = computer(**described)
    assert bootstrap.why_not_this_computer() == ""
    bootstrap.make_environment(tmp_path)
    asked = [command[command.index("--python") + 1] for command in ran if "--python" in command]
    assert asked == ([fetched] if fetched else [])


def test_if_no_other_python_can_be_had_the_cause_is_named(bootstrap, computer, monkeypatch, tmp_path):
    computer(python=(3, 14))
    monkeypatch.setattr(bootstrap, "succeeds", lambda *command, quiet=False: "--python" not in command)
    with pytest.raises(SystemExit, match=r"This is Python 3\.14, .* for 3\.11 to 3\.13\. .* Install Python 3\.13"):
        bootstrap.make_environment(tmp_path)


def test_the_package_asks_for_the_same_pythons(bootstrap):
    project = tomllib.loads((bootstrap.ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    taken = [(3, minor) for minor in range(8, 20) if f"3.{minor}" in SpecifierSet(project["requires-python"])]
    assert (taken[0], taken[-1]) == (bootstrap.OLDEST_PYTHON, bootstrap.NEWEST_PYTHON)
