"""Files that ship with Lectern."""

from pathlib import Path

SAMPLE_FOLDER = Path(__file__).parent / "sample"
ICON = Path(__file__).parent / "lectern.svg"
