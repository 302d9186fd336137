"""Settings, which belong to the user and not to a project."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from engines.errors import LecternError
from engines.neural.device import AUTOMATIC, DEVICES
from engines.neural.hardware import idle_card_advice
from widgets.parts.layout import PageView
from widgets.parts.style import choose
from widgets.parts.theme import THEME
from widgets.shell.settings_view import MOST_MEGABYTES, GeneralView, SettingsDialog
from workbench.jobs.runner import Jobs
from workbench.project import user_settings
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.open_project import OpenProject
from workbench.ui.parts.page import Page
from workbench.ui.parts.workspace import Workspace
from workbench.ui.shell.status import REFRESH_MS, StatusPresenter

ADVICE_JOB = "graphics card"


class GeneralSettings(QObject):
    """Each setting is stored as it is changed."""

    def __init__(self, view: GeneralView, jobs: Jobs, status: StatusPresenter) -> None:
        super().__init__(view)
        self._view, self._jobs, self._status = view, jobs, status
        view.user_name.setText(user_settings.user_name())
        view.cache.setValue(min(user_settings.cache_megabytes(), MOST_MEGABYTES))
        view.user_name.textEdited.connect(partial(self._store, user_settings.set_user_name))
        view.cache.valueChanged.connect(partial(self._store, user_settings.set_cache_megabytes))
        view.devices.activated.connect(lambda: status.choose_device(view.devices.currentData()))
        view.destroyed.connect(lambda: jobs.drop(ADVICE_JOB))
        timer = QTimer(self, interval=REFRESH_MS)
        timer.timeout.connect(self._refresh)
        timer.start()
        status.detect_devices()
        report = report_in(view.advice)
        jobs.start(ADVICE_JOB, "Looking", lambda work: work.run(idle_card_advice), view.advice.tell, report)
        self._refresh()

    def _store(self, store: Callable[[Any], None], value: object) -> None:
        try:
            store(value)
        except LecternError as error:
            report_in(self._view.notice)(error)
        else:
            self._view.notice.tell("")

    def _refresh(self) -> None:
        view, available = self._view, self._status.available
        view.theme.choose(THEME.choice)
        if available and not view.devices.count():
            for device in (AUTOMATIC, *available):
                view.devices.addItem(DEVICES[device], device)
            choose(view.devices, self._jobs.device)
        view.devices.setEnabled(bool(available))
        view.in_use.setText(f"In use: {self._status.device_in_use}" if available else "Looking at this computer…")


def _general_view(window: Any) -> GeneralView:
    view = GeneralView(user_settings.LEAST_CACHE_MEGABYTES)
    GeneralSettings(view, window.jobs, window.status)
    view.theme.chosen.connect(window.choose_theme)
    return view


# Each takes the main window.
VIEWS: dict[str, Callable[[Any], PageView]] = {
    "General": _general_view,
    "Models": lambda window: window.models.make_view(),
}


def show_settings_dialog(window: QWidget, page: str) -> None:
    SettingsDialog(window, {title: make(window) for title, make in VIEWS.items()}, page or "General").open()


class SettingsPage(Page):
    reader_place = None
    follows_filter = False

    def __init__(self, opened: OpenProject, title: str) -> None:
        self.name = f"settings.{title.lower()}"
        self.panel = VIEWS[title](opened.frame.window())
        super().__init__(opened, self.panel, self.panel.notice)


class SettingsWorkspace(Workspace):
    title, icon, key = "Settings", "settings", "Ctrl+,"
    is_at_foot = True
    pages = {  # noqa: RUF012
        "General": lambda self: SettingsPage(self.opened, "General"),
        "Models": lambda self: SettingsPage(self.opened, "Models"),
    }
