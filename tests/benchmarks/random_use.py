"""Presses random keys and clicks at random on every page of each sample, and lists the internal errors that follow.

It needs no data. It works in a scratch folder, opens no other program, and has no network.
"""

import argparse
import os
import random
import socket
import sys
import tempfile
import time
import traceback
from collections import Counter, deque
from pathlib import Path

from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer, qInstallMessageHandler
from PySide6.QtGui import QDesktopServices, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QWidget

KEYS = [
    *"Return Return Esc Tab Tab Shift+Tab Space Up Down Down Left Right Home End PgUp PgDown Del Backspace".split(),
    *"Ctrl+Z Ctrl+Shift+Z Ctrl+A Ctrl+C Ctrl+F Ctrl+Return Shift+Down Shift+Right Ctrl+Shift+Right F2 F6".split(),
    *"ABCDEFGHIJKLMNOPQRSTUVWXYZ123?",
]
TYPED = ["liberty", "river", "the", "a, b", '"free will"', "<b>&amp;", "*", "(", "%_", "0", "-1", "99999", "=1+1", " "]
FILES = ["out", "out.docx", "out.png", "out.csv", "out.md", "out.svg"]
STEPS_A_VISIT, LONGEST_WAIT_SECONDS, SECONDS_TO_OPEN = 15, 5, 300


def front():
    return QApplication.activePopupWidget() or QApplication.activeModalWidget()


class RandomUser:
    """Acts from a timer, so that it goes on within menus and dialogs that wait for an answer."""

    def __init__(self, window, chance, folder):
        self.window, self.chance, self.folder = window, chance, folder
        self.last_steps, self.steps = deque(maxlen=6), 0

    def visit(self, kind, page):
        """Half of the time it doesn't wait for the page's results."""
        self.window.page.opened.go(kind.title, page)
        self.last_steps.append(f"{kind.title} › {page}")
        if self.chance.random() < 0.5:
            self.wait()
        commands = [command for command in kind.commands if command.page == page]
        loop, timer, last = QEventLoop(), QTimer(interval=25), self.steps + STEPS_A_VISIT

        def step():
            if self.steps < last:
                self.steps += 1
                self.act(commands)
            elif front():
                front().close()
            else:
                loop.quit()

        timer.timeout.connect(lambda: QTimer.singleShot(0, timer, step))
        timer.start()
        loop.exec()
        timer.stop()

    def wait(self, seconds=LONGEST_WAIT_SECONDS):
        deadline = time.monotonic() + seconds
        QTest.qWait(50)
        while not self.window.jobs.idle and time.monotonic() < deadline:
            QTest.qWait(50)

    def act(self, commands):
        draw, page = self.chance.random(), self.window.page
        (front() or self.window).activateWindow()
        focus = QApplication.focusWidget() or front() or self.window
        if isinstance(dialog := front(), QFileDialog):
            dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(self.folder / self.chance.choice(FILES)))
            dialog.accept() if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave else dialog.reject()
        elif (
            draw < 0.07
            and commands
            and not front()
            and (command := self.chance.choice(commands)).page == page.page_title
        ):
            self.last_steps.append(command.text)
            command.act(page.current)
        elif draw < 0.55:
            self.click(front() or page.splitter)
        elif draw < 0.65:
            self.last_steps.append(f"typed {(typed := self.chance.choice(TYPED))!r}")
            QTest.keyClicks(focus, typed)
        else:
            self.last_steps.append(key := self.chance.choice(KEYS))
            QTest.keySequence(focus, QKeySequence(key))

    def click(self, within):
        """Each control is as likely as any other, however small."""
        widgets = [widget for widget in (within, *within.findChildren(QWidget)) if widget.isVisible()]
        controls = [w for w in widgets if w.focusPolicy() != Qt.FocusPolicy.NoFocus and w.width() and w.height()]
        control = self.chance.choice(controls or [within])
        point = QPoint(self.chance.randrange(control.width() or 1), self.chance.randrange(control.height() or 1))
        target = control.childAt(point) or control
        self.last_steps.append(f"clicked {type(control).__name__} {control.accessibleName()}")
        click = QTest.mouseDClick if self.chance.random() < 0.2 else QTest.mouseClick
        click(target, Qt.MouseButton.LeftButton, pos=target.mapFrom(control, point))


def refuse(*_, **__):
    raise ConnectionRefusedError


def confine(folder):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ |= {"HF_HUB_OFFLINE": "1", "PYTHON_KEYRING_BACKEND": "keyring.backends.null.Keyring"}
    os.environ |= {f"LECTERN_{name}": str(folder / name) for name in ("CONFIG", "PROJECTS", "LOGS")}
    socket.getaddrinfo = socket.create_connection = refuse
    QDesktopServices.openUrl = lambda _: True
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)


def use_samples(folder, options):
    from workbench.operations.starts import STARTS
    from workbench.ui.application import make_application
    from workbench.ui.shell.main_window import MainWindow
    from workbench.ui.shell.preferences import Preferences
    from workbench.ui.shell.workspaces import WORKSPACES

    def note(kind, error, trace):
        place = "".join(traceback.format_tb(trace)[-2:])
        if not errors[place]:
            print(*traceback.format_exception(kind, error, trace), "after", list(user.last_steps), "\n", flush=True)
        errors[place] += 1

    qInstallMessageHandler(lambda *_: None)  # or Qt would say at each step what it can't do without a screen
    application, errors = make_application(), Counter()
    window = MainWindow(Preferences(folder))
    user = RandomUser(window, random.Random(options.seed), folder)
    sys.excepthook = note
    window.show()
    # Settings is left out, as it can remove this computer's models.
    kinds = [kind for kind in WORKSPACES if kind.title != "Settings" and kind.title in (options.only or [kind.title])]
    pages = [(kind, page) for kind in kinds for page in kind.pages]
    for start in STARTS.values():
        window.starter.try_sample(start)
        user.wait(SECONDS_TO_OPEN)
        for kind, page in user.chance.sample(pages * options.visits, len(pages) * options.visits):
            user.visit(kind, page)
        user.wait()
        window.page.opened.project.check()
    application.clipboard().clear()  # without a screen, what is left there crashes Qt as Python ends
    QTimer.singleShot(0, application.quit)
    application.exec()
    print(f"{user.steps:,} steps on {len(pages)} pages: {errors.total()} internal errors, in {len(errors)} places")
    return bool(errors)


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--seed", type=int, default=0)
    arguments.add_argument("--visits", type=int, default=3, help=f"to each page, of {STEPS_A_VISIT} steps each")
    arguments.add_argument("--only", nargs="+", metavar="WORKSPACE")
    options = arguments.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        confine(Path(scratch))
        sys.exit(use_samples(Path(scratch), options))


if __name__ == "__main__":
    main()
