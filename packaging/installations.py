"""Installing an archive as a user would, for the smoke test."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

UNINSTALL_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Lectern"
PROJECT_KEY = r"HKCU\Software\Classes\.lectern"
FILE_TYPE_KEYS = ".lectern", "Lectern.Project"
UNINSTALL_SECONDS = 300


def expect(is_so: object, what: str) -> None:
    if not is_so:
        sys.exit(f"FAILED: {what}")
    print(f"ok: {what}", flush=True)


@dataclass(frozen=True)
class System:
    """This one, or the Windows that Wine makes of it."""

    is_wine: bool

    @property
    def launcher(self) -> list[str]:
        return ["wine"] if self.is_wine else []

    def succeeds(self, *command: str | Path) -> bool:
        quiet = subprocess.DEVNULL
        return subprocess.run([*self.launcher, *command], stdout=quiet, stderr=quiet).returncode == 0

    def path(self, path: Path) -> str:
        """As the program must be told it."""
        return "Z:" + str(path).replace("/", "\\") if self.is_wine else str(path)

    @contextmanager
    def running(self) -> Iterator[None]:
        """Wine's services keep the pipes of the program that starts them, so one that nobody reads does that."""
        if not self.is_wine:
            yield
            return
        quiet = subprocess.DEVNULL
        with subprocess.Popen(["wine", "cmd"], stdin=subprocess.PIPE, stdout=quiet, stderr=quiet):
            self.succeeds("cmd", "/c", "exit")
            yield

    @contextmanager
    def users_file_types(self) -> Iterator[None]:
        """Windows counts a user's file types among the system's. Wine 8 doesn't, so they are copied there."""
        for name in FILE_TYPE_KEYS:
            self.succeeds("reg", "copy", rf"HKCU\Software\Classes\{name}", rf"HKCR\{name}", "/s", "/f")
        try:
            yield
        finally:
            for name in FILE_TYPE_KEYS:
                self.succeeds("reg", "delete", rf"HKCR\{name}", "/f")

    def application_data(self) -> Path:
        if self.is_wine:
            return next(Path(os.environ["WINEPREFIX"]).glob("drive_c/users/*/AppData/Local")).parent
        return Path(os.environ["LOCALAPPDATA"]).parent


@contextmanager
def installed(archive: Path, folder: Path, system: System) -> Iterator[Path]:
    """The program. What is no archive is taken to be the program already."""
    if archive.name.endswith("-setup.exe"):
        yield from _by_installer(archive, system)
    elif archive.suffix == ".dmg":
        volume = folder / "volume"
        subprocess.run(["hdiutil", "attach", "-readonly", "-nobrowse", "-mountpoint", volume, archive], check=True)
        try:
            shutil.copytree(volume / "Lectern.app", folder / "Lectern.app", symlinks=True)
        finally:
            subprocess.run(["hdiutil", "detach", volume], check=True)
        yield folder / "Lectern.app" / "Contents" / "MacOS" / "lectern"
    elif archive.suffix in (".xz", ".zip"):
        shutil.unpack_archive(archive, folder)
        yield folder / "Lectern" / ("lectern.exe" if archive.suffix == ".zip" else "lectern")
    else:
        yield archive


def _by_installer(installer: Path, system: System) -> Iterator[Path]:
    place = system.application_data() / "Local" / "Programs" / "Lectern"
    shortcut = system.application_data() / "Roaming/Microsoft/Windows/Start Menu/Programs/Lectern.lnk"

    def traces() -> list[bool]:
        keys = [system.succeeds("reg", "query", key) for key in (UNINSTALL_KEY, PROJECT_KEY)]
        return [(place / "_internal").exists(), shortcut.exists(), *keys]

    if any(traces()):
        sys.exit("Lectern is installed for this user, and the smoke test would remove it. Uninstall it first.")
    expect(system.succeeds(installer, "/S") and all(traces()), "installs, with a Start menu entry and the file type")
    kept = place / "a user's own file.txt"
    try:
        kept.touch()
        yield place / "lectern.exe"
    finally:
        # The uninstaller hands over to a copy of itself, and returns at once.
        system.succeeds(place / "uninstall.exe", "/S")
        deadline = time.monotonic() + UNINSTALL_SECONDS
        while any(traces()) and time.monotonic() < deadline:
            time.sleep(2)
        left = list(place.glob("*"))
        kept.unlink(missing_ok=True)
    expect(not any(traces()) and left == [kept], "uninstalls, and leaves only the user's own file")
    place.rmdir()
