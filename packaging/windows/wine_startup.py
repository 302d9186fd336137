"""Runs first in every Python under Wine 8, where Qt fails if it reads the desktop's settings. No part of Lectern."""

import sys


class BeforeWidgets:
    """An import hook that finds nothing, so that a process that opens no window still loads no Qt."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name == "PySide6.QtWidgets":
            from PySide6.QtGui import QGuiApplication

            QGuiApplication.setDesktopSettingsAware(False)


sys.meta_path.insert(0, BeforeWidgets())
