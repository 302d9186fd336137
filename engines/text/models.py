"""The pretrained models that Lectern uses, and where they lie on this computer."""

import importlib.util
import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs

FOLDER_VARIABLE = "LECTERN_MODELS"


@dataclass(frozen=True)
class Model:
    title: str
    repository: str  # on the Hugging Face hub
    megabytes: int
    is_pipeline: bool = False

    @property
    def name(self) -> str:
        return self.repository.rpartition("/")[2]

    def __str__(self) -> str:
        return f"the {self.title} ({self.name}, {self.megabytes} MB)"


PIPELINES = {
    "en": Model("English grammar model", "spacy/en_core_web_sm", 15, is_pipeline=True),
    "de": Model("German grammar model", "spacy/de_core_news_sm", 18, is_pipeline=True),
}
ENGLISH_ENCODER = Model("English meaning model", "sentence-transformers/all-MiniLM-L6-v2", 92)
MULTILINGUAL_ENCODER = Model(
    "multilingual meaning model", "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", 480
)
MULTILINGUAL_BERT = Model("multilingual BERT model", "google-bert/bert-base-multilingual-uncased", 675)
NEARLY_ALL = 0.95


def encoder_for(english_share: float) -> Model:
    return ENGLISH_ENCODER if english_share >= NEARLY_ALL else MULTILINGUAL_ENCODER


def models_folder() -> Path:
    return Path(os.environ.get(FOLDER_VARIABLE) or platformdirs.user_cache_path("Lectern", appauthor=False) / "models")


def locate(model: Model) -> Path | None:
    """The model's folder, if it is installed as a Python package or has been fetched."""
    if model.is_pipeline and (package := importlib.util.find_spec(model.name)) and package.origin:
        for config in Path(package.origin).parent.glob("*/config.cfg"):
            return config.parent
    folder = models_folder() / model.name
    return folder if folder.is_dir() else None


def pipeline_for(language: str) -> Path | None:
    return locate(PIPELINES[language]) if language in PIPELINES else None
