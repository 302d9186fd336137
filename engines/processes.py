"""Ties a spawned process to the program that started it."""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
from multiprocessing.process import BaseProcess


def follow_parent() -> None:
    """For a spawned process to call first. It leaves Ctrl+C to its parent, and ends as soon as that has ended.

    One long call into a library can hold the interpreter for minutes, so the system ends it, with no Python code.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if parent := multiprocessing.parent_process():
        _exit_when_ready(parent.sentinel)
        # For a parent that ended before that was arranged.
        threading.Thread(target=_exit_after, args=(parent,), daemon=True).start()


def _exit_after(parent: BaseProcess) -> None:
    parent.join()
    os._exit(1)


if sys.platform == "win32":

    def start_process(process: BaseProcess) -> None:
        process.start()

    def _exit_when_ready(sentinel: int) -> None:
        """The sentinel is the parent's handle. A thread of the system waits on it, and then calls TerminateProcess."""
        kernel, wait, this_process = ctypes.windll.kernel32, ctypes.c_void_p(), ctypes.c_void_p(-1)
        forever, only_once = ctypes.c_ulong(0xFFFFFFFF), ctypes.c_ulong(8)
        kernel.RegisterWaitForSingleObject(
            ctypes.byref(wait), ctypes.c_void_p(sentinel), kernel.TerminateProcess, this_process, forever, only_once
        )

else:
    import fcntl
    from multiprocessing import resource_tracker

    def start_process(process: BaseProcess) -> None:
        """The process inherits a blocked SIGINT, so that Ctrl+C prints no traceback while it loads its modules."""
        resource_tracker.ensure_running()  # which unblocks the signal, the first time
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            process.start()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def _exit_when_ready(sentinel: int) -> None:
        """The sentinel is a pipe that closes with the parent. That raises SIGIO, whose handler is C's own _exit.

        Linux's PR_SET_PDEATHSIG would not do: it fires when the thread that started the process ends.
        """
        libc = ctypes.CDLL(None)
        libc.signal(int(signal.SIGIO), libc._exit)
        fcntl.fcntl(sentinel, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(sentinel, fcntl.F_SETFL, fcntl.fcntl(sentinel, fcntl.F_GETFL) | os.O_ASYNC)
