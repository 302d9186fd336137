"""Set up whatever is missing, then open Lectern, run its tests, or build the application.

usage: python packaging/bootstrap.py run [--cuda] [PROJECT]
       python packaging/bootstrap.py test [--cuda] [PYTEST OPTIONS]
       python packaging/bootstrap.py build [--cuda]

--cuda takes the build of torch for NVIDIA cards, a download of several gigabytes.
"""

from __future__ import annotations

import ctypes
import hashlib
import importlib.util
import os
import platform
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

# Where every version in constraints.txt has a wheel. This file itself runs on any Python from 3.8 on.
OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 13)
OLDEST_MACOS = 14
OLDEST_GLIBC = {"x86_64": (2, 34), "aarch64": (2, 39)}
# By system: the processor that Python must be built for, in Python's words and in uv's. Windows on Arm emulates it.
PYTHON_BUILDS = {"win32": ("AMD64", "-windows-x86_64-none"), "darwin": ("arm64", "-macos-aarch64-none")}
ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
TORCH_INDEXES = {"cpu": "https://download.pytorch.org/whl/cpu", "cuda": "https://download.pytorch.org/whl/cu130"}
HAS_TORCH = "import importlib.metadata as installed; installed.version('torch')"
SUITS = f"import runpy; assert not runpy.run_path({str(Path(__file__).resolve())!r})['why_not_this_python']()"
ON_SEVERAL_CORES = "--numprocesses=logical", "--maxprocesses=4", "--dist=worksteal"
HAS_CUDA = "import torch; assert torch.version.cuda"

# What Qt loads and pip can't install, with the Debian package that has each.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xinerama.so.0": "libxcb-xinerama0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
FONT_PACKAGE = "fonts-dejavu-core"

FETCH_PIPELINE = """
import sys
from engines.errors import LecternError
from engines.progress import silent
from engines.text.downloads import fetch
from engines.text.models import PIPELINES, locate

if not locate(PIPELINES["en"]):
    print(f"Downloading {PIPELINES['en']}.", flush=True)
    try:
        fetch(PIPELINES["en"], silent)
    except LecternError as error:
        sys.exit(str(error))
"""


def say(message: str) -> None:
    print(message, flush=True)


def succeeds(*command: str | Path, quiet: bool = False) -> bool:
    output = subprocess.DEVNULL if quiet else None
    return subprocess.run(command, stdout=output, stderr=output).returncode == 0


def output_of(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


def dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))


def why_not_this_computer() -> str:
    """Empty if the libraries are published for it."""
    if sys.platform == "darwin":
        # Asked of the system, as an Intel Python on Apple silicon, or an old one on a new macOS, is told otherwise.
        if output_of("/usr/sbin/sysctl", "-n", "hw.optional.arm64") != "1":
            return "This Mac has an Intel processor, and torch is published only for Macs with Apple silicon."
        macos = output_of("/usr/bin/sw_vers", "-productVersion")
        if int(macos.partition(".")[0]) < OLDEST_MACOS:
            return f"This is macOS {macos}, and Qt needs macOS {OLDEST_MACOS} or later. Update macOS."
    elif sys.platform == "linux":
        machine, (library, version) = platform.machine(), platform.libc_ver()
        if machine not in OLDEST_GLIBC:
            return f"This computer's processor is {machine}, and torch is published for {' and '.join(OLDEST_GLIBC)}."
        if library != "glibc" or tuple(map(int, version.split(".")[:2])) < OLDEST_GLIBC[machine]:
            found = f"glibc {version}" if library == "glibc" else "no glibc"
            return f"This Linux has {found}, and Qt needs glibc {dotted(OLDEST_GLIBC[machine])} or later."
    elif sys.platform != "win32":
        return "Its libraries are published only for Linux, macOS and Windows."
    return ""


def why_not_this_python() -> str:
    """Empty if the libraries are published for it."""
    version = sys.version_info[:2]
    if not OLDEST_PYTHON <= version <= NEWEST_PYTHON:
        wanted = f"{dotted(OLDEST_PYTHON)} to {dotted(NEWEST_PYTHON)}"
        return f"This is Python {dotted(version)}, and Lectern's libraries are published for {wanted}."
    if platform.python_implementation() != "CPython" or sysconfig.get_config_var("Py_GIL_DISABLED"):
        return "Lectern's libraries are published only for the standard build of CPython."
    if sys.platform in PYTHON_BUILDS:
        # On Windows, platform.machine() names the computer's processor whatever Python was built for.
        built_for = sysconfig.get_platform().rpartition("-")[2] if sys.platform == "win32" else platform.machine()
        wanted = PYTHON_BUILDS[sys.platform][0]
        if built_for.lower() != wanted.lower():
            return f"This Python is built for {built_for}, and Lectern's libraries are published for {wanted}."
    return ""


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing_system_packages() -> list[str]:
    if sys.platform != "linux" or not shutil.which("apt-get"):
        return []
    has_font = any(Path("/usr/share/fonts").rglob("*.[ot]tf"))
    missing = [package for library, package in QT_LIBRARIES.items() if not loads(library)]
    if not has_font:
        missing.append(FONT_PACKAGE)
    if not importlib.util.find_spec("ensurepip"):  # Debian packs it apart, and no environment gets pip without it
        missing.append(f"python{dotted(sys.version_info[:2])}-venv")
    return missing


def install_system_packages(packages: list[str]) -> None:
    if not packages:
        return
    commands = [["apt-get", "update"], ["apt-get", "install", "-y", "--no-install-recommends", *packages]]
    by_hand = " && ".join(shlex.join(["sudo", *command]) for command in commands)
    is_root = sys.platform != "win32" and os.geteuid() == 0
    # In a terminal, sudo can ask for the password.
    if not is_root and not (shutil.which("sudo") and (os.isatty(0) or succeeds("sudo", "-n", "true", quiet=True))):
        sys.exit(
            f"Only an administrator can install the packages that are missing. Run this, then try again:\n{by_hand}"
        )
    say(f"Installing the system's packages that are missing: {', '.join(packages)}.")
    sudo = [] if is_root else ["sudo"]
    succeeds(*sudo, *commands[0])  # one unreachable source fails this, and need not stop the installation
    if not succeeds(*sudo, *commands[1]):
        sys.exit(f"Those packages could not be installed. Run this, then try again:\n{by_hand}")


def python_in(environment: Path) -> Path:
    return environment / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def make_environment(environment: Path) -> None:
    """With this Python if it will do, and otherwise with one that uv finds on this computer or downloads."""
    reason = why_not_this_python()
    with_this_python = ROOT / "build" / "uv" if reason else environment
    if not succeeds(sys.executable, "-m", "venv", "--clear", with_this_python):
        sys.exit(f"Python could not create {with_this_python}. Its message above says why.")
    if not reason:
        return
    say(f"{reason} Getting one that will do, through uv.")
    helper, wanted = python_in(with_this_python), f"cpython-{dotted(NEWEST_PYTHON)}"
    build = PYTHON_BUILDS[sys.platform][1] if sys.platform in PYTHON_BUILDS else ""
    venv = "venv", "--quiet", "--no-project", "--clear", "--python", wanted + build, environment
    if not (
        succeeds(helper, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "uv")
        and succeeds(helper, "-m", "uv", *venv)
        and succeeds(python_in(environment), "-m", "ensurepip", quiet=True)
    ):
        sys.exit(f"{reason} No other could be fetched. Install Python {dotted(NEWEST_PYTHON)}, and run this with it.")


def pip_install(python: Path, *arguments: str | Path, quiet: bool = False) -> bool:
    return succeeds(python, "-m", "pip", "install", "--quiet", "-c", CONSTRAINTS, *arguments, quiet=quiet)


def install_torch(python: Path, edition: str | None) -> None:
    """With no edition, or if the CPU's can't be had, torch is left to come from PyPI with the other libraries."""
    if edition == "cuda" and not succeeds(python, "-c", HAS_CUDA, quiet=True):
        say("Installing the build of torch for NVIDIA cards. This is a download of several gigabytes.")
        # PyTorch's index lacks the tested versions of torch's own requirements, so PyPI stays in use beside it.
        if not pip_install(python, "--force-reinstall", "--extra-index-url", TORCH_INDEXES["cuda"], "torch"):
            sys.exit("That build could not be installed. pip's message above says why.")
    elif edition == "cpu" and sys.platform == "linux" and not succeeds(python, "-c", HAS_TORCH, quiet=True):
        # PyPI's build for Linux brings gigabytes of CUDA.
        hurried = "--retries", "1", "--timeout", "20"
        pip_install(python, "--no-deps", *hurried, "--index-url", TORCH_INDEXES["cpu"], "torch", quiet=True)


def set_up(environment: Path, edition: str | None, *lectern: str) -> Path:
    """The environment's Python, with the tested versions. `lectern` tells pip how to install Lectern itself."""
    python, stamp = python_in(environment), environment / "lectern-installed"
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes()).hexdigest()
    is_current = python.exists() and stamp.exists() and stamp.read_text() == wanted
    if not is_current:
        has_pip = python.exists() and succeeds(python, "-m", "pip", "--version", quiet=True)
        # One left by a Python that won't do would fail again and again.
        if not (has_pip and succeeds(python, "-c", SUITS, quiet=True)):
            make_environment(environment)
        say(f"Installing the tested versions of Lectern's libraries in {environment}. This takes a few minutes, once.")
    if not is_current or edition == "cuda":
        install_torch(python, edition)
    if not is_current:
        if not pip_install(python, *lectern):
            sys.exit("The libraries could not be installed. pip's message above says why.")
        stamp.write_text(wanted)
    return python


def build(edition: str) -> int:
    """From a wheel, in an environment of its own, so that neither a developer's tools nor another torch gets in."""
    python = set_up(ROOT / "build" / edition, edition, f"{ROOT}[freeze,japanese]")
    return int(
        not pip_install(python, "--no-deps", "--force-reinstall", ROOT)
        or not succeeds(python, "-c", FETCH_PIPELINE)
        or not succeeds(python, ROOT / "packaging" / "freeze.py", edition)
    )


def main(arguments: list[str]) -> int:
    action, *rest = [argument for argument in arguments if argument != "--cuda"] or [""]
    if action not in ("run", "test", "build") or (action == "build" and rest):
        sys.exit(__doc__)
    if reason := why_not_this_computer():
        sys.exit(f"Lectern can't run here. {reason}")
    wants_cuda = "--cuda" in arguments
    if wants_cuda and sys.platform == "darwin":
        sys.exit("There is no CUDA on macOS. Leave out --cuda: Lectern uses Apple's GPU by itself.")
    install_system_packages(missing_system_packages())
    if action == "build":
        return build("cuda" if wants_cuda else "cpu")
    edition = "cuda" if wants_cuda else None if shutil.which("nvidia-smi") else "cpu"
    python = set_up(VENV, edition, "--editable", f"{ROOT}[dev]")
    has_pipeline = succeeds(python, "-c", FETCH_PIPELINE)
    if action == "run":  # the window works without the pipeline, and offers it where it is needed
        return subprocess.run([python, "-m", "workbench", *rest]).returncode
    if not has_pipeline:
        return 1
    return subprocess.run([python, "-m", "pytest", *ON_SEVERAL_CORES, *rest], cwd=ROOT).returncode


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
