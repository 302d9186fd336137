"""Writing a file so that it is either whole or untouched, and saying why it could not be written."""

import errno
import os
import re
import shutil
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


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write to. It replaces `path` if the block succeeds, and is removed if not."""
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        yield partial
        partial.replace(path)
    finally:
        with suppress(OSError):  # which would hide the reason why the block failed
            partial.unlink()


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
