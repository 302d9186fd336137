"""Writing a file so that it is either whole or untouched, and saying why it could not be written."""

import errno
import ntpath
import os
import re
import shutil
import sys
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from engines.errors import LecternError

DISK_FULL = "The disk is full. Free some space and try again."
NO_RIGHT = "It is read-only, or you have no right to write there. Change that, or choose another place."
CAUSES = {
    errno.ENOSPC: DISK_FULL,
    errno.EDQUOT: "Your share of the disk is full. Free some space and try again.",
    errno.EFBIG: "The file would be larger than this disk or your account allows. Choose another disk.",
    errno.EACCES: NO_RIGHT,
    errno.EPERM: NO_RIGHT,
    errno.EROFS: "The disk is read-only. Choose another place.",
    errno.ENOENT: "Its folder does not exist. Create it, or choose another place.",
}
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
NEARLY_FULL_BYTES = 256 * 1024
# Windows's "access is denied" and "sharing violation": it gives either for a file that is open.
OPEN_ELSEWHERE = (5, 32)
# A virus scanner or another of Lectern's processes holds a file only for a moment.
PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 0)
# Windows stops at 260 characters. The rest is left for the names of what a folder holds.
LONGEST_PLAIN_PATH = 170
# The names of half-written files, and of what SQLite keeps beside one.
PARTIAL_NAME = re.compile(r"\.[0-9a-f]{12,32}\.partial(-\w+)?")

_probed_folders: set[Path] = set()


class FileInUse(LecternError):
    """Windows can't replace a file that another program has open."""


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write to. It replaces `path` if the block succeeds, and is removed if not."""
    partial = path.with_name(_partial_name())
    try:
        yield partial
        _replace(partial, path)
    finally:
        with suppress(OSError):  # which would hide the reason why the block failed
            partial.unlink()


def _partial_name() -> str:
    return f".{uuid.uuid4().hex[:12]}.partial"


def _replace(partial: Path, path: Path) -> None:
    for pause in PAUSES:
        try:
            partial.replace(path)
            return
        except PermissionError as error:
            is_writable_file = path.is_file() and os.access(path, os.W_OK)
            is_held = getattr(error, "winerror", None) in OPEN_ELSEWHERE and (is_writable_file or not path.exists())
            if not is_held:
                raise
        time.sleep(pause)
    raise FileInUse(
        f"{path} is open in another program, so it was left as it is. Close it there and try again, or choose "
        "another name."
    )


def can_write(path: Path) -> bool:
    """Whether this file may be changed, or a file be made in this folder."""
    if sys.platform == "win32" and path.is_dir() and path not in _probed_folders:
        # There, os.access knows nothing of a folder's rights.
        probe = path / _partial_name()
        try:
            probe.touch()
            probe.unlink()
        except OSError as error:
            return error.errno in NO_ROOM
        _probed_folders.add(path)
    return os.access(path, os.W_OK, effective_ids=os.access in os.supports_effective_ids)


def cannot_write(target: object, error: Exception) -> LecternError:
    """The error to raise when writing `target` failed. It names the system's own reason, and a remedy that fits."""
    number = error_number(error)
    reason = os.strerror(number) if number else str(error)
    return LecternError(f"Can't write {target}. {CAUSES.get(number) or f'{reason}. Choose another place.'}")


def error_number(error: BaseException) -> int:
    """The system's errno, or 0. Libraries written in Rust, and `shutil.copytree`, give it only in their message."""
    if isinstance(error, OSError) and error.errno:
        return error.errno
    if found := re.search(r"\[Errno (\d+)\]", str(error)):
        return int(found[1])
    if found := re.search(r"\(os error (\d+)\)", str(error)):
        # On Windows that is the system's own code, which OSError translates from its fourth argument.
        return OSError(int(found[1]), "", None, int(found[1])).errno or 0
    return 0


def is_disk_full(path: Path) -> bool:
    """For failures that come without a reason."""
    return shutil.disk_usage(nearest_existing(path)).free < NEARLY_FULL_BYTES


def nearest_existing(path: Path) -> Path:
    return next(place for place in (path, *path.absolute().parents) if os.access(place, os.F_OK))


def at_any_depth(folder: Path) -> Path:
    """The same folder, named so that Windows's limit on the length of a path doesn't hold for what is in it."""
    return Path(extended(str(folder.absolute()))) if sys.platform == "win32" else folder


def extended(path: str) -> str:
    r"""A long Windows path with the \\?\ that lifts the limit. A short one stays as users know it."""
    if len(path) <= LONGEST_PLAIN_PATH or path.startswith("\\\\?\\"):
        return path
    # With the prefix, Windows no longer resolves ".." or "/".
    path = ntpath.normpath(path)
    return "\\\\?\\UNC" + path[1:] if path.startswith("\\\\") else "\\\\?\\" + path
