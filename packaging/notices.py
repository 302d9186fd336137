"""The licences of everything that the application is built from."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Mapping
from importlib.metadata import Distribution
from pathlib import Path, PurePath

COMMON_TEXTS = Path(__file__).parent / "licences"
RESOURCES = Path(__file__).parents[1] / "resources"
# The icons and the typefaces.
SHIPPED = {
    "Lucide": ("ISC and MIT", "icons/LICENSE"),
    "Inter": ("OFL-1.1", "fonts/Inter-LICENSE"),
    "Literata": ("OFL-1.1", "fonts/Literata-LICENSE"),
}
NOTICE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)
PREFACE = """Lectern is built from the following. Each has a file here with its authors, the address of its
source, and its notices. The licences that some of them only name are in this folder too.

Those under the GNU LGPL are unchanged. Their shared libraries are separate files, which you may replace, and
Lectern's source builds the whole application again with any other version of them.

"""


def licence_of(installed: Distribution) -> str:
    said = installed.metadata
    # "Other/Proprietary" is what some tools write when they are told nothing.
    named = (line for line in said.get_all("Classifier", []) if line.startswith("License") and "Other/" not in line)
    classifiers = [line.rpartition(":: ")[2] for line in named]
    stated = said.get_all("License-Expression") or classifiers or said.get_all("License") or ["see its file"]
    return "; ".join(line.strip().partition("\n")[0] for line in stated)


def write_notices(folder: Path, libraries: Iterable[Distribution], binaries: Iterable[Path], pipeline: Path) -> None:
    shutil.copytree(COMMON_TEXTS, folder, dirs_exist_ok=True)
    lines = []
    for installed in libraries:
        lines.append(f"{installed.name} {installed.version}: {licence_of(installed)}")
        notices = [file for file in installed.files or () if file.name == "METADATA" or _is_notice(file)]
        _join(folder / f"{installed.name}.txt", {file.as_posix(): Path(str(file.locate())) for file in notices})

    lines.append(f"Python {sys.version.split()[0]}: PSF-2.0")
    places = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    _join(folder / "Python.txt", {file.name: file for place in places for file in place.glob("LICENSE*")})
    lines.append("spaCy's English pipeline, en_core_web_sm: MIT")
    _join(folder / "en_core_web_sm.txt", {file.name: file for file in pipeline.glob("LICENSE*")})
    for name, (licence, text) in SHIPPED.items():
        lines.append(f"{name}: {licence}")
        shutil.copyfile(RESOURCES / text, folder / f"{name}.txt")
    if sys.platform == "win32":
        lines.append("Microsoft's Visual C++ runtime: redistributable code under the terms of Visual Studio")
    for package in _system_packages(binaries):
        lines.append(f"{package}, a system library: see its file")
        _join(folder / f"{package}.txt", {"copyright": Path("/usr/share/doc", package, "copyright")})
    (folder / "README.txt").write_text(PREFACE + "\n".join(lines) + "\n", "utf-8")


def _is_notice(file: PurePath) -> bool:
    return bool(NOTICE.search(str(file))) and file.suffix not in (".py", ".pyc")


def _system_packages(binaries: Iterable[Path]) -> list[str]:
    """On Debian and Ubuntu, the packages whose libraries PyInstaller took."""
    names = [f"*/{file.name}" for file in binaries if file.is_relative_to("/usr/lib") or file.is_relative_to("/lib")]
    if not names or not shutil.which("dpkg-query"):
        return []
    owners = subprocess.run(["dpkg-query", "--search", *names], capture_output=True, text=True).stdout
    packages = {line.partition(":")[0] for line in owners.splitlines()}
    return sorted(package for package in packages if Path("/usr/share/doc", package, "copyright").exists())


def _join(target: Path, notices: Mapping[str, Path]) -> None:
    """In one file, as torch keeps its notices in folders so deep that Windows can't unpack them."""
    target.write_bytes(
        b"".join(f"===== {name}\n\n".encode() + file.read_bytes() + b"\n\n" for name, file in notices.items())
    )
