"""What Lectern remembers for a user, across projects."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings

from engines.neural.device import AUTOMATIC, DEVICES
from widgets.parts.theme import SCHEMES

MOST_RECENT = 8


class Preferences:
    def __init__(self, folder: Path) -> None:
        """`folder` also holds the samples' projects."""
        self.folder = folder
        self._stored = QSettings(str(folder / "preferences.ini"), QSettings.Format.IniFormat)

    @property
    def recent(self) -> list[Path]:
        return [Path(name) for name in str(self._stored.value("recent", "")).split("\n") if name]

    def add_recent(self, path: Path) -> None:
        self._set_recent([path, *(other for other in self.recent if other != path)])

    def forget_recent(self, path: Path) -> None:
        self._set_recent([other for other in self.recent if other != path])

    @property
    def device(self) -> str:
        stored = str(self._stored.value("device"))
        return stored if stored in DEVICES else AUTOMATIC

    @device.setter
    def device(self, device: str) -> None:
        self._stored.setValue("device", device)

    @property
    def geometry(self) -> QByteArray:
        stored = self._stored.value("geometry")
        return stored if isinstance(stored, QByteArray) else QByteArray()

    @geometry.setter
    def geometry(self, geometry: QByteArray) -> None:
        self._stored.setValue("geometry", geometry)
        self._stored.sync()

    @property
    def theme(self) -> str:
        stored = str(self._stored.value("theme"))
        return stored if stored in SCHEMES else "system"

    @theme.setter
    def theme(self, theme: str) -> None:
        self._stored.setValue("theme", theme)

    def _set_recent(self, paths: list[Path]) -> None:
        self._stored.setValue("recent", "\n".join(map(str, paths[:MOST_RECENT])))
