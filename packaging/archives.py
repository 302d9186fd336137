"""Packs a frozen application as each system's users expect to get it. This needs only the standard library."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

HERE = Path(__file__).resolve().parent
DIST = HERE.parent / "dist"
VERSION: str = tomllib.loads((HERE.parent / "pyproject.toml").read_text("utf-8"))["project"]["version"]
LARGEST_CPU_MEGABYTES = 450
ENDINGS = {"linux": ".tar.xz", "macos": ".dmg", "windows": "-setup.exe"}


def archive_path(system: str, machine: str, edition: str) -> Path:
    # An NSIS installer holds at most 2 GB.
    ending = ".zip" if (system, edition) == ("windows", "cuda") else ENDINGS[system]
    return DIST / f"lectern-{VERSION}-{system}-{machine}-{edition}{ending}"


def pack(folder: Path, system: str, machine: str, edition: str) -> None:
    archive = archive_path(system, machine, edition)
    DIST.mkdir(exist_ok=True)
    archive.unlink(missing_ok=True)
    {".xz": _tar, ".dmg": _disk_image, ".exe": _installer, ".zip": _zip}[archive.suffix](folder, archive)
    megabytes = archive.stat().st_size / 1e6
    print(f"Built {archive} ({megabytes:.0f} MB).")
    if edition == "cpu" and megabytes > LARGEST_CPU_MEGABYTES:
        sys.exit(f"That is over the limit of {LARGEST_CPU_MEGABYTES} MB.")


def _tar(folder: Path, archive: Path) -> None:
    # Unlike Python's tarfile, tar compresses on all cores.
    command = ["tar", "-cJf", str(archive), "--sort=name", "-C", str(folder.parent), folder.name]
    subprocess.run(command, check=True, env={"XZ_OPT": "-6 -T0", **os.environ})


def _zip(folder: Path, archive: Path) -> None:
    shutil.make_archive(str(archive.with_suffix("")), "zip", folder.parent, folder.name)


def _disk_image(folder: Path, archive: Path) -> None:
    (folder / "Applications").symlink_to("/Applications")  # to drag Lectern onto
    options = "-volname", "Lectern", "-fs", "HFS+", "-format", "ULMO"  # LZMA
    subprocess.run(["hdiutil", "create", *options, "-srcfolder", folder, archive], check=True)


def _installer(folder: Path, archive: Path) -> None:
    usual_place = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    makensis = shutil.which("makensis") or shutil.which("makensis", path=usual_place)
    if not makensis:
        sys.exit(f"The application is in {folder}. To make its installer, install NSIS 3 and try again.")
    files = [file for file in folder.rglob("*") if file.is_file()]
    values = {
        "SOURCE": folder,
        "ICON": folder.parent / "lectern.ico",
        "OUTPUT": archive,
        "VERSION": VERSION,
        "KILOBYTES": sum(file.stat().st_size for file in files) // 1024,
        "LONGEST_PATH": max(len(str(file.relative_to(folder))) for file in files),
    }
    definitions = [f"-D{name}={value}" for name, value in values.items()]
    subprocess.run([makensis, "-V2", "-WX", *definitions, HERE / "windows" / "installer.nsi"], check=True)
