"""Six short model-written texts of different genres, with a metadata.csv, which many tests import."""

from pathlib import Path

SAMPLE_FOLDER = Path(__file__).parent / "texts"
