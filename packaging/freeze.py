"""Freezes the installed Lectern with PyInstaller, and packs it in dist/. `bootstrap.py build` runs this."""

import argparse
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import archives

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
SYSTEMS = {"linux": "linux", "darwin": "macos", "win32": "windows"}
# PyInstaller takes every plugin, with all that it links to: GTK, or Qt's virtual keyboard, which is under the GPL.
UNUSED_QT_PLUGINS = ("qgtk3", "qtvirtualkeyboard", "qpdf", "qvnc", "qeglfs", "qlinuxfb", "qtuiotouch", "qevdev")
# On Linux these hold a hundred megabytes of symbols, which only a debugger reads.
WITH_SYMBOLS = ("torch/lib/libtorch_cpu.so", "torch/lib/libtorch_python.so", "blis/*.so")
# Windows stops at 260 characters, and the folder that Lectern is installed in needs the rest.
LONGEST_PATH = 140
ICON_FILES = {"darwin": ("lectern.icns", 512), "win32": ("lectern.ico", 256)}


def write_icon(folder: Path) -> str | None:
    """In the platform's own format. On Linux, the desktop entry names the icon."""
    from PySide6.QtGui import QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    from resources import ICON

    if sys.platform not in ICON_FILES:
        return None
    name, pixels = ICON_FILES[sys.platform]
    image = QImage(pixels, pixels, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    if not image.save(str(folder / name)):
        sys.exit(f"Qt could not write {name}.")
    return str(folder / name)


def uninstall_unused_plugins() -> None:
    from PySide6.QtCore import QLibraryInfo

    for plugin in list(Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath)).glob("*/*")):
        if plugin.name.removeprefix("lib").startswith(UNUSED_QT_PLUGINS):
            plugin.unlink()


def freeze(work: Path, runtime_hooks: list[str]) -> Path:
    """The folder that users get."""
    made = work / "made"
    shutil.rmtree(made, ignore_errors=True)
    made.mkdir(parents=True)
    options = ["--noconfirm", "--log-level", "WARN", "--workpath", str(work), "--distpath", str(made)]
    command = [sys.executable, "-m", "PyInstaller", *options, str(HERE / "lectern.spec"), "--", *runtime_hooks]
    if subprocess.run(command, cwd=HERE).returncode:
        sys.exit("PyInstaller failed.")
    folder = made / "Lectern"
    if sys.platform == "darwin":
        shutil.rmtree(folder)
        folder.mkdir()
        shutil.move(made / "Lectern.app", folder)
    elif sys.platform == "linux":
        shutil.copytree(HERE / "linux", folder, dirs_exist_ok=True)
        shutil.copy(ROOT / "resources" / "lectern.svg", folder)
        libraries = [file for pattern in WITH_SYMBOLS for file in (folder / "_internal").glob(pattern)]
        subprocess.run(["strip", "--strip-unneeded", *libraries], check=True)
    shutil.move(made / "licences", folder)
    shutil.copy(ROOT / "LICENSE", folder / "LICENSE.txt")
    return folder


def check_for_windows(folder: Path) -> None:
    """What would work on the computer that built it, and not on a user's."""
    from libraries import CPP_RUNTIME
    from PyInstaller.depend.bindepend import get_imports

    for file in folder.rglob("*"):
        if len(str(file.relative_to(folder))) > LONGEST_PATH:
            sys.exit(f"{file.relative_to(folder)} is longer than {LONGEST_PATH} characters.")
        if file.suffix in (".dll", ".pyd"):
            for name, _ in get_imports(str(file)):
                if CPP_RUNTIME.fullmatch(name) and not (folder / "_internal" / name).exists():
                    sys.exit(f"{file.relative_to(folder)} needs {name}, which is not in the application.")


def main() -> None:
    import torch

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("edition", choices=["cpu", "cuda"])
    parser.add_argument("--work", type=Path, default=ROOT / "build" / "frozen")
    parser.add_argument("--no-pack", action="store_true", help="leave the application in WORK/made/Lectern")
    parser.add_argument("--runtime-hook", action="append", default=[], help="a script that it runs first")
    options = parser.parse_args()
    if options.edition != ("cuda" if torch.version.cuda else "cpu"):
        sys.exit(f"The {options.edition} build of torch could not be installed. Delete {sys.prefix}, and try again.")
    uninstall_unused_plugins()
    folder = freeze(options.work, options.runtime_hook)
    if sys.platform == "win32":
        check_for_windows(folder)
    if not options.no_pack:
        archives.pack(folder, SYSTEMS[sys.platform], platform.machine().lower(), options.edition)


if __name__ == "__main__":
    main()
