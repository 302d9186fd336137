"""Takes the manual's screenshots of the real window, on the model-written samples.

usage: xvfb-run -s "-screen 0 1400x900x24" .venv/bin/python packaging/screenshots.py
"""

import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engines.progress import silent
from engines.text.downloads import fetch
from engines.text.models import ENGLISH_ENCODER, PIPELINES
from workbench.operations import starts
from workbench.operations.concepts import finding
from workbench.operations.notes import citing, keeping
from workbench.operations.work import Work
from workbench.project.file import Project
from workbench.ui.shell.main_window import MainWindow
from workbench.ui.shell.preferences import Preferences

DOCS = Path(__file__).parents[1] / "docs" / "guide"
# For each picture: the start whose sample it shows, the text to open, and the keys to press.
SHOTS = {
    "keywords": ("Keywords", "villages-downstream-ask-for-a-wetland", ["Ctrl+1", "A", "A", "R"]),
    "concepts": ("Concepts", "the-republican.md", ["Ctrl+2", "Return", "P"]),
    "contours": ("Contours", "L07-1", ["Ctrl+3", "Right", "Right"]),
    "compare": ("Contours", "L07-1", ["Ctrl+3", "Alt+3"]),
    "notes": ("Concepts", "the-republican.md", ["Ctrl+6"]),
    "structure": ("Keywords", "where-the-flood-water-comes-from", ["Ctrl+5"]),
}
# For the picture of Notes: the text, how the kept sentence begins, its concepts, the note and the heading.
QUOTATIONS: tuple[tuple[str, str, list[str], str, str], ...] = (
    (
        "the-republican.md",
        "By liberty I",
        ["liberty", "power"],
        "A kind master is still a master.",
        "Liberty and other people",
    ),
    ("the-empiricist.md", "By liberty I", ["liberty"], "", "Liberty and other people"),
    ("the-rationalist.md", "Liberty, therefore", ["liberty", "law"], "", "Liberty within"),
    ("the-stoic.md", "Liberty is wanting", ["liberty"], "", "Liberty within"),
)


def keep_quotations(project: Project) -> None:
    for document, opening, concepts, note, heading in QUOTATIONS:
        text = citing.source_of(project, document).document.text
        start = text.index(opening)
        kept = keeping.keep(project, document, (start, text.index(".", start) + 1))
        keeping.change(project, kept, concepts, note, heading)


def settle(window: MainWindow) -> None:
    quiet = 0
    while quiet < 10:
        QTest.qWait(50)
        quiet = quiet + 1 if window.jobs.idle else 0


def main() -> None:
    for model in (PIPELINES["en"], ENGLISH_ENCODER):
        fetch(model, silent)
    application = QApplication(sys.argv[:1])
    with tempfile.TemporaryDirectory() as home:
        finding.embed_passages(starts.open_sample(starts.STARTS["Concepts"], Path(home), Work()), Work())
        window = MainWindow(Preferences(Path(home)))
        window.show()
        window.activateWindow()
        settle(window)
        window.grab().save(os.fspath(DOCS / "start.png"))
        for name, (start, document, keys) in SHOTS.items():
            window.starter.try_sample(starts.STARTS[start])
            settle(window)
            assert window.page
            if name == "notes":
                keep_quotations(window.page.opened.project)
                window.page.opened.catch_up()
            window.page.opened.open_document(document)
            settle(window)
            for key in keys:
                QTest.keySequence(application.focusWidget() or window, QKeySequence(key))
                settle(window)
            window.grab().save(os.fspath(DOCS / f"{name}.png"))
        window.close()
        settle(window)


if __name__ == "__main__":
    main()
