"""The pretrained models that Lectern uses, and where they lie on this computer."""

import importlib.util
import os
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import platformdirs

FOLDER_VARIABLE = "LECTERN_MODELS"


class Shape(NamedTuple):
    """What tells one encoder's files from another's."""

    layers: int
    vocabulary: int


@dataclass(frozen=True)
class Model:
    title: str
    repository: str  # on the Hugging Face hub
    megabytes: int
    purpose: str
    shape: Shape | None = None  # a spaCy pipeline has none

    @property
    def is_pipeline(self) -> bool:
        return self.shape is None

    @property
    def name(self) -> str:
        return self.repository.rpartition("/")[2]

    def __str__(self) -> str:
        return f"the {self.title} ({self.name}, {self.megabytes} MB)"


PIPELINES = {
    "en": Model(
        "English grammar model",
        "spacy/en_core_web_sm",
        15,
        "Clauses and phrases for the contours of English texts, and word classes for keywords",
    ),
    "de": Model("German grammar model", "spacy/de_core_news_sm", 18, "Word classes and sentence structure in German"),
}
ENGLISH_ENCODER = Model(
    "English meaning model",
    "sentence-transformers/all-MiniLM-L6-v2",
    92,
    "Concepts and keywords by meaning, in a project that is nearly all English",
    Shape(layers=6, vocabulary=30_522),
)
MULTILINGUAL_ENCODER = Model(
    "multilingual meaning model",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    480,
    "Concepts and keywords by meaning, in any other project",
    Shape(layers=12, vocabulary=250_037),
)
MULTILINGUAL_BERT = Model(
    "multilingual BERT model",
    "google-bert/bert-base-multilingual-uncased",
    675,
    "Only for training the BERT keyword tagger with the paper's settings",
    Shape(layers=12, vocabulary=105_879),
)
MODELS = (*PIPELINES.values(), ENGLISH_ENCODER, MULTILINGUAL_ENCODER, MULTILINGUAL_BERT)
NEARLY_ALL = 0.95


def encoder_for(english_share: float) -> Model:
    return ENGLISH_ENCODER if english_share >= NEARLY_ALL else MULTILINGUAL_ENCODER


def models_folder() -> Path:
    return Path(os.environ.get(FOLDER_VARIABLE) or platformdirs.user_cache_path("Lectern", appauthor=False) / "models")


def built_in(model: Model) -> Path | None:
    """The model's folder, if it is installed as a Python package, as the English pipeline is in the application."""
    if model.is_pipeline and (package := importlib.util.find_spec(model.name)) and package.origin:
        for config in Path(package.origin).parent.glob("*/config.cfg"):
            return config.parent
    return None


def locate(model: Model) -> Path | None:
    """The model's folder, if it is built in or has been fetched."""
    folder = models_folder() / model.name
    return built_in(model) or (folder if folder.is_dir() else None)


def pipeline_for(language: str) -> Path | None:
    return locate(PIPELINES[language]) if language in PIPELINES else None
