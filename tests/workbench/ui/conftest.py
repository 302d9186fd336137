import gc
import multiprocessing
import os
import threading

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from workbench.ui.shell.main_window import MainWindow
from workbench.ui.shell.preferences import Preferences

# Given in seconds. Long jobs run at low priority, so on a busy machine they crawl.
PATIENCE = 1_000 * int(os.environ.get("LECTERN_TEST_PATIENCE", 400))


class User:
    """Works the real window as a person does: keys go to whatever has the focus."""

    def __init__(self, qtbot, folder):
        self.qtbot, self.folder = qtbot, folder
        self.windows = []  # kept, as pytest can crash on a plot that was collected

    @property
    def window(self):
        return self.windows[-1]

    @property
    def page(self):
        return self.window.page

    def presenter(self, workspace, page=None):
        """Of a page, by default the workspace's first, without turning to it."""
        made = self.page.workspace_named(workspace)
        return made.page(page or next(iter(made.pages)))

    def go(self, workspace, page=None):
        """Clicks the way to a page, and returns its presenter."""
        self.click(self.page.rail.buttons[workspace])
        if page and page != self.page.page_title:
            tabs = self.page.top_bar.pages
            QApplication.processEvents()
            self.click(tabs, tabs.tabRect(list(self.page.workspace.pages).index(page)).center())
        self.settle()
        return self.page.current

    def command(self, name):
        """Does what the command box finds first by this name."""
        self.press("Ctrl+K")
        box = QApplication.activePopupWidget()
        QTest.keyClicks(box.query, name)
        self.until(lambda: not self.window.jobs.is_running("findables"))
        QTest.keyClick(box.query, Qt.Key.Key_Return)
        QApplication.processEvents()

    def launch(self):
        self.windows.append(MainWindow(Preferences(self.folder)))
        self.window.showNormal()  # the tests' screen is so small that the window would fill it
        self.window.resize(1280, 720)
        self.return_to_window()

    def return_to_window(self):
        self.window.activateWindow()
        self.until(self.window.isActiveWindow)

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)

    def settle(self):
        QApplication.processEvents()
        self.until(lambda: self.window.jobs.idle)

    def press(self, *keys):
        for key in keys:
            QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(key))

    def type(self, text):
        QTest.keyClicks(QApplication.focusWidget(), text)

    def click(self, widget, place=None):
        assert widget.isVisible() and widget.isEnabled()
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=place or widget.rect().center())

    def click_row(self, table, row):
        self.click(table.viewport(), table.visualRect(table.model().index(row, 0)).center())

    def pick(self, box, title):
        box.showPopup()
        index = box.model().index(box.findText(title, Qt.MatchFlag.MatchStartsWith), 0)
        box.view().setCurrentIndex(index)
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        self.return_to_window()

    def with_file_dialog(self, act, path, returns=True):
        """Do what opens a file dialog, and type the path into it."""
        answered = []

        def answer():
            if isinstance(dialog := QApplication.activeModalWidget(), QFileDialog):
                timer.stop()
                if dialog.fileMode() == QFileDialog.FileMode.ExistingFile and not path.exists():
                    dialog.reject()  # or the dialog's warning would wait for ever
                    raise FileNotFoundError(path)
                dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
                dialog.accept()
                answered.append(True)

        timer = QTimer(interval=20)
        timer.timeout.connect(answer)
        timer.start()
        act()
        self.until(lambda: answered)
        if returns:
            self.return_to_window()

    def drop(self, *paths, on=None):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        QApplication.sendEvent(on or self.window, QDragEnterEvent(QPoint(200, 200), *how))
        QApplication.sendEvent(on or self.window, QDropEvent(QPointF(200, 200), *how))

    def open(self, project, *place):
        """`place` is a workspace, and perhaps its page. A new project opens on the Library."""
        self.drop(project.path)
        self.settle()
        return self.go(*place) if place else self.page and self.page.current

    def cells(self, table, column):
        return [table.model().index(row, column).data() for row in range(table.model().rowCount())]


@pytest.fixture
def user(qtbot, tmp_path):
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    gc.disable()  # as in the application: Qt crashes if a job's thread frees one of its objects
    made = User(qtbot, tmp_path / "home")
    made.launch()
    yield made
    QApplication.clipboard().clear()  # without a screen, what is left there crashes Qt as Python ends
    made.window.close()
    made.until(made.window.isHidden)
    gc.collect(1)
    gc.enable()
    assert not multiprocessing.active_children()
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("lectern")]
