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
