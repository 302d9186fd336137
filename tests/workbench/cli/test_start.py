import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a screen")
def test_the_window_without_a_screen_is_one_line_and_has_loaded_neither_commands_nor_pandas():
    bare = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
    command = [sys.executable, "-X", "importtime", "-m", "workbench", "books.lectern"]
    ended = subprocess.run(command, cwd=Path(__file__).parents[3], env=bare, capture_output=True, text=True)
    *imports, message = ended.stderr.splitlines()
    loaded = {line.rpartition("|")[2].strip() for line in imports}
    assert ended.returncode == 1 and message.startswith("Error: There is no screen")
    assert "PySide6" in loaded and not loaded & {"pandas.core", "typer"}


INTERRUPTED_AT_IMPORT = """
import os, signal, sys
from workbench.__main__ import main

def interrupt(event, arguments):
    if event == "import" and arguments[0] == os.environ["MODULE"]:
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt as error:
            raise ImportError("as a compiled library reports it") from error

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(interrupt)
main()
"""


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize(
    ("module", "command"),
    [("multiprocessing", []), ("PySide6", []), ("typer", ["documents"]), ("spacy", ["contours", "counts"])],
)
def test_ctrl_c_while_modules_load_ends_the_program_in_silence(path, module, command):
    arguments, environment = [sys.executable, "-c", INTERRUPTED_AT_IMPORT, *command, path], {"MODULE": module}
    ended = subprocess.run(arguments, cwd=Path(__file__).parents[3], env=os.environ | environment, capture_output=True)
    assert ended.stderr == b"" and ended.returncode in (130, -2)
