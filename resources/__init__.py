"""Files that ship with Lectern."""

from pathlib import Path

SAMPLES_FOLDER = Path(__file__).parent / "samples"
ICON = Path(__file__).parent / "lectern.svg"
ICON_FOLDER = Path(__file__).parent / "icons"
STYLE_SHEET = Path(__file__).parent / "theme.qss"
FONT_FOLDER = Path(__file__).parent / "fonts"
# A wheel holds the manual here. In a checkout it is docs/.
_PACKED_MANUAL = Path(__file__).parent / "manual"
MANUAL_FOLDER = _PACKED_MANUAL if _PACKED_MANUAL.is_dir() else Path(__file__).parents[1] / "docs"
