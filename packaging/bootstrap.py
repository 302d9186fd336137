"""Set up whatever is missing, then open Lectern or run its tests.

usage: python packaging/bootstrap.py run [PROJECT]
       python packaging/bootstrap.py test [PYTEST OPTIONS]
"""

from __future__ import annotations

import ctypes
import hashlib
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
STAMP = VENV / "lectern-installed"
CPU_TORCH_INDEX = "https://download.pytorch.org/whl/cpu"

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
    return [package for library, package in QT_LIBRARIES.items() if not loads(library)] + [FONT_PACKAGE] * (
        not has_font
    )


def install_system_packages(packages: list[str]) -> None:
    if not packages:
        return
    commands = [["apt-get", "update"], ["apt-get", "install", "-y", "--no-install-recommends", *packages]]
    by_hand = " && ".join(shlex.join(["sudo", *command]) for command in commands)
    is_root = sys.platform != "win32" and os.geteuid() == 0
    if not is_root and not (shutil.which("sudo") and succeeds("sudo", "-n", "true", quiet=True)):
        sys.exit(
            f"Qt needs system libraries that only an administrator can install. Run this, then try again:\n{by_hand}"
        )
    say(f"Installing the system libraries that Qt needs: {', '.join(packages)}.")
    sudo = [] if is_root else ["sudo"]
    succeeds(*sudo, *commands[0])  # one unreachable source fails this, and need not stop the installation
    if not succeeds(*sudo, *commands[1]):
        sys.exit(f"The system libraries could not be installed. Run this, then try again:\n{by_hand}")


def install_python_packages() -> None:
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes()).hexdigest()
    if PYTHON.exists() and STAMP.exists() and STAMP.read_text() == wanted:
        return
    has_pip = PYTHON.exists() and succeeds(PYTHON, "-m", "pip", "--version", quiet=True)
    if not has_pip and not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit("Python could not create .venv. On Debian or Ubuntu, run: sudo apt-get install python3-venv")
    say(f"Installing the tested versions of Lectern's libraries in {VENV}. This takes a few minutes, once.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "-c", str(CONSTRAINTS)]
    if sys.platform == "linux" and not shutil.which("nvidia-smi"):
        # The usual build for Linux brings gigabytes of CUDA. If this one can't be had, the next step takes that.
        cpu_torch = ["--no-deps", "--retries", "1", "--timeout", "20", "--index-url", CPU_TORCH_INDEX, "torch"]
        subprocess.run([*pip, *cpu_torch], cwd=ROOT, stderr=subprocess.DEVNULL)
    if subprocess.run([*pip, "--editable", ".[dev]"], cwd=ROOT).returncode:
        sys.exit("The libraries could not be installed. Check the internet connection and the free disk space.")
    STAMP.write_text(wanted)


def main(arguments: list[str]) -> int:
    if not arguments or arguments[0] not in ("run", "test"):
        sys.exit(__doc__)
    if sys.version_info[:2] < OLDEST_PYTHON:
        sys.exit(f"Lectern needs Python 3.11 or later, and this is {sys.version.split()[0]}. Get one from python.org.")
    install_system_packages(missing_system_packages())
    install_python_packages()
    has_pipeline = succeeds(PYTHON, "-c", FETCH_PIPELINE)
    if arguments[0] == "run":  # the window works without the pipeline, and offers it where it is needed
        return subprocess.run([PYTHON, "-m", "workbench", *arguments[1:]]).returncode
    return subprocess.run([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT).returncode if has_pipeline else 1


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
