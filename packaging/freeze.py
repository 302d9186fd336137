"""Freezes the installed Lectern with PyInstaller, and packs it in dist/. `bootstrap.py build` runs this."""

import os
import platform
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
WORK, DIST = ROOT / "build" / "frozen", ROOT / "dist"
LARGEST_CPU_MEGABYTES = 600
SYSTEMS = {"linux": "linux", "darwin": "macos", "win32": "windows"}
# PyInstaller takes every plugin, with all that it links to: GTK, or Qt's virtual keyboard, which is under the GPL.
UNUSED_QT_PLUGINS = ("qgtk3", "qtvirtualkeyboard", "qpdf", "qvnc", "qeglfs", "qlinuxfb", "qtuiotouch", "qevdev")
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


def freeze() -> Path:
    """The folder that users get."""
    made = WORK / "made"
    shutil.rmtree(made, ignore_errors=True)
    options = ["--noconfirm", "--log-level", "WARN", "--workpath", str(WORK), "--distpath", str(made)]
    if subprocess.run([sys.executable, "-m", "PyInstaller", *options, HERE / "lectern.spec"], cwd=HERE).returncode:
        sys.exit("PyInstaller failed.")
    folder = made / "Lectern"
    if sys.platform == "darwin":
        shutil.rmtree(folder)
        folder.mkdir()
        shutil.move(made / "Lectern.app", folder)
    elif sys.platform == "linux":
        shutil.copytree(HERE / "linux", folder, dirs_exist_ok=True)
        shutil.copy(ROOT / "resources" / "lectern.svg", folder)
    shutil.move(made / "licences", folder)
    shutil.copy(ROOT / "LICENSE", folder / "LICENSE.txt")
    return folder


def pack(folder: Path, name: str) -> Path:
    DIST.mkdir(exist_ok=True)
    if sys.platform == "win32":
        return Path(shutil.make_archive(str(DIST / name), "zip", folder.parent, folder.name))
    # Unlike Python's tarfile, tar compresses on all cores.
    archive = DIST / f"{name}.tar.xz"
    command = ["tar", "-cJf", str(archive), "-C", str(folder.parent), folder.name]
    subprocess.run(command, check=True, env={"XZ_OPT": "-1 -T0", **os.environ})
    return archive


def main() -> None:
    import torch

    edition = "cuda" if torch.version.cuda else "cpu"
    if edition != sys.argv[1]:
        sys.exit(f"The {sys.argv[1]} build of torch could not be installed. Delete {sys.prefix}, and try again.")
    name = f"lectern-{version('lectern-workbench')}-{SYSTEMS[sys.platform]}-{platform.machine().lower()}-{edition}"
    uninstall_unused_plugins()
    archive = pack(freeze(), name)
    megabytes = archive.stat().st_size / 1e6
    print(f"Built {archive} ({megabytes:.0f} MB).")
    if edition == "cpu" and megabytes > LARGEST_CPU_MEGABYTES:
        sys.exit(f"That is over the limit of {LARGEST_CPU_MEGABYTES} MB.")


if __name__ == "__main__":
    main()
