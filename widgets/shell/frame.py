"""What surrounds an open project's pages: the rail, the top bar, and the reader at the side."""

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QSplitter, QStackedWidget, QWidget

from widgets.parts.layout import column, rule, toolbar
from widgets.parts.notice import Notice
from widgets.shell.rail import Rail
from widgets.shell.top_bar import TopBar

NARROWEST_READER = 320
# In a narrower window the page and the reader take turns.
WIDE_ENOUGH_FOR_BOTH = 1000


class _PageArea(QScrollArea):
    """The page fills it, and scrolls only if it is too low. Qt would give a page all the height that it would like."""

    def __init__(self, stack: QStackedWidget) -> None:
        super().__init__()
        self._stack = stack
        self.least_height = 0
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(stack)

    def minimumSizeHint(self) -> QSize:
        return QSize(self._stack.minimumSizeHint().width(), super().minimumSizeHint().height())

    def fit(self) -> None:
        least = QSize(0, max(self.least_height, self._stack.minimumSizeHint().height()))
        self._stack.resize(self.viewport().size().expandedTo(least))

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self.fit()
        return super().viewportEvent(event)


class Frame(QWidget):
    share_dragged = Signal(float)  # the reader's share of the width

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.rail, self.top_bar, self.stack = Rail(), TopBar(), QStackedWidget()
        self._blank = QWidget()
        self.stack.addWidget(self._blank)
        self.notice = Notice()
        self.file_notice = Notice()  # of the state of the file, which no passing error may hide
        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        self.splitter.setProperty("ruled", True)
        self._page_area = _PageArea(self.stack)
        self.splitter.addWidget(self._page_area)
        self.splitter.splitterMoved.connect(self._report_share)
        for notice in (self.file_notice, self.notice):
            notice.setProperty("banner", True)
        self._right = right = column(
            self.top_bar, rule(), self.file_notice, self.notice, self.splitter, stretch=self.splitter
        )
        right.setSpacing(0)
        layout = toolbar(self.rail, rule(vertical=True), right, stretch=right)
        layout.setSpacing(0)
        self.setLayout(layout)

    @property
    def has_room_for_both(self) -> bool:
        return self.window().width() >= WIDE_ENOUGH_FOR_BOTH

    def add_banner(self, banner: QWidget) -> None:
        """It stands above every page, while it is not hidden."""
        self._right.insertWidget(self._right.indexOf(self.splitter), banner)

    def set_reader(self, reader: QWidget) -> None:
        self._reader = reader
        reader.setMinimumWidth(NARROWEST_READER)
        self.splitter.addWidget(reader)
        for pane in range(2):
            self.splitter.setStretchFactor(pane, 1)

    def put_view_away(self) -> None:
        """Between two pages, so that neither is laid out and drawn for a width that it won't have."""
        self.show_view(self._blank)

    def show_view(self, view: QWidget, least_height: int = 0) -> None:
        # A stack is as large as its largest page, unless the others' sizes are ignored.
        if earlier := self.stack.currentWidget():
            earlier.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        if self.stack.indexOf(view) < 0:
            self.stack.addWidget(view)
        view.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._page_area.least_height = least_height
        self._page_area.fit()
        self.stack.setCurrentWidget(view)
        self._page_area.verticalScrollBar().setValue(0)

    def show_reader(self, share: float) -> None:
        """With a share of 0 the reader is closed, and with 1 it has the whole width."""
        if 0 < share < 1 and self._reader.isHidden():
            # Shown at its earlier width, the reader would set its text twice.
            self._reader.resize(round((self.splitter.width() - 1) * share), self.splitter.height())
        self._reader.setVisible(share > 0)
        self._page_area.setVisible(share < 1)
        if 0 < share < 1:
            self.splitter.setSizes([round(10_000 * (1 - share)), round(10_000 * share)])

    def _report_share(self) -> None:
        page, reader = self.splitter.sizes()
        self.share_dragged.emit(round(reader / (page + reader), 3))
