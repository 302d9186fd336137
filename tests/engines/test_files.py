import sys
import threading
from pathlib import Path

import pytest

from engines import files
from engines.files import FileInUse, at_any_depth, extended, replacing

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows keeps an open file from being replaced")
DEEP = "\\".join(["Research and teaching"] * 9)


def save(path, text):
    with replacing(path) as partial:
        partial.write_text(text)


def test_a_file_that_windows_holds_is_named_and_left_as_it_is(write, monkeypatch):
    def refuse(self, target):
        error = PermissionError(13, "Access is denied")
        error.winerror = 5
        raise error

    export = write("tags.csv", "old")
    monkeypatch.setattr(Path, "replace", refuse)
    monkeypatch.setattr(files, "PAUSES", (0, 0))
    with pytest.raises(FileInUse, match=r"tags\.csv is open in another program"):
        save(export, "new")
    assert [file.read_text() for file in export.parent.iterdir()] == ["old"]


@on_windows
def test_a_file_that_is_really_open_is_replaced_once_it_is_closed(write):
    export = write("tags.csv", "old")
    with export.open() as held:
        with pytest.raises(FileInUse):
            save(export, "new")
        assert held.read() == "old"
        closing = threading.Timer(0.05, held.close)
        closing.start()
        save(export, "new")
        closing.join()
    assert [file.read_text() for file in export.parent.iterdir()] == ["new"]


def test_a_folder_in_the_way_is_not_taken_for_an_open_file(tmp_path):
    (tmp_path / "tags.csv").mkdir()
    with pytest.raises(OSError, match=r"tags\.csv"):
        save(tmp_path / "tags.csv", "new")


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("C:\\Users\\Ada\\books.lectern-data", "C:\\Users\\Ada\\books.lectern-data"),
        (f"C:\\{DEEP}\\old\\..\\cache", f"\\\\?\\C:\\{DEEP}\\cache"),
        (f"\\\\server\\share\\{DEEP}", f"\\\\?\\UNC\\server\\share\\{DEEP}"),
        (f"\\\\?\\C:\\{DEEP}", f"\\\\?\\C:\\{DEEP}"),
    ],
    ids=["short", "long", "on a server", "extended already"],
)
def test_only_a_long_windows_path_gets_the_prefix_that_lifts_the_limit(path, expected):
    assert extended(path) == expected


def test_a_file_is_written_far_below_the_260th_character(tmp_path):
    folder = at_any_depth(tmp_path.joinpath(*["Research and teaching"] * 14))
    folder.mkdir(parents=True)
    save(folder / "entry", "kept")
    assert (folder / "entry").read_text() == "kept"
