"""The pretrained models that Lectern uses, and where they lie on this computer."""

import importlib.util
import json
import os
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import platformdirs

from engines.text.languages import language_name

FOLDER_VARIABLE = "LECTERN_MODELS"
# Keeps the pipelines to English and these languages, for a site that may not use the others' licences.
LANGUAGES_VARIABLE = "LECTERN_PIPELINES"
# A pipeline works only with the spaCy whose version begins with the same two numbers.
PIPELINE_VERSION = "3.8.0"
# Beside an encoder's weights, which don't say what revision they are.
REVISION_FILE = "revision.txt"
WEIGHTS = "model.safetensors"


class Shape(NamedTuple):
    """What tells one encoder's files from another's."""

    layers: int
    vocabulary: int


class PinnedFile(NamedTuple):
    name: str
    sha256: str | None


@dataclass(frozen=True)
class Model:
    title: str
    name: str
    megabytes: int
    licence: str
    purpose: str
    revision: str  # a pipeline's version, or an encoder's commit on the Hugging Face hub
    files: tuple[PinnedFile, ...]  # what is downloaded
    publisher: str = ""  # an encoder's account on the hub
    shape: Shape | None = None  # a spaCy pipeline has none

    @property
    def is_pipeline(self) -> bool:
        return self.shape is None

    def __str__(self) -> str:
        return f"the {self.title} ({self.name}, {self.megabytes} MB)"


def spacy_pipeline(name: str, megabytes: int, licence: str, purpose: str = "", sha256: str | None = None) -> Model:
    """Any that spaCy's makers publish. Without its wheel's SHA-256, only the archive's own checksums guard it."""
    language = language_name(name.partition("_")[0])
    purpose = purpose or f"Clauses and phrases, word classes and names in {language}"
    wheel = PinnedFile(f"{name}-{PIPELINE_VERSION}-py3-none-any.whl", sha256)
    return Model(f"{language} grammar model", name, megabytes, licence, purpose, PIPELINE_VERSION, (wheel,))


# The checksums are those that pip records for the wheels. Those in the makers' meta files can be of an earlier upload.
# Chinese has a pipeline too, but Lectern can't find its words.
ALL_PIPELINES = (
    spacy_pipeline(
        "en_core_web_sm", 15, "MIT", sha256="1932429db727d4bff3deed6b34cfc05df17794f4a52eeb26cf8928f7c1a0fb85"
    ),
    spacy_pipeline(
        "de_core_news_sm", 18, "MIT", sha256="fec69fec52b1780f2d269d5af7582a5e28028738bd3190532459aeb473bfa3e7"
    ),
    spacy_pipeline("ca_core_news_md", 49, "GNU GPL 3.0"),
    spacy_pipeline("hr_core_news_md", 67, "CC BY-SA 4.0"),
    spacy_pipeline("da_core_news_md", 42, "CC BY-SA 4.0"),
    spacy_pipeline("nl_core_news_md", 42, "CC BY-SA 4.0"),
    spacy_pipeline("fi_core_news_md", 69, "CC BY-SA 4.0"),
    spacy_pipeline("fr_core_news_md", 46, "LGPL-LR"),
    spacy_pipeline("el_core_news_md", 43, "CC BY-NC-SA 3.0"),
    spacy_pipeline("it_core_news_md", 42, "CC BY-NC-SA 3.0"),
    spacy_pipeline("ja_core_news_md", 42, "CC BY-SA 4.0"),
    spacy_pipeline("ko_core_news_md", 69, "CC BY-SA 4.0"),
    spacy_pipeline("lt_core_news_md", 43, "CC BY-SA 4.0"),
    spacy_pipeline("mk_core_news_md", 45, "CC BY-SA 4.0"),
    spacy_pipeline("nb_core_news_md", 42, "MIT"),
    spacy_pipeline("pl_core_news_md", 50, "GNU GPL 3.0"),
    spacy_pipeline("pt_core_news_md", 42, "CC BY-SA 4.0"),
    spacy_pipeline("ro_core_news_md", 42, "CC BY-SA 4.0"),
    spacy_pipeline("ru_core_news_md", 42, "MIT"),
    spacy_pipeline("sl_core_news_md", 68, "CC BY-SA 4.0"),
    spacy_pipeline("es_core_news_md", 42, "GNU GPL 3.0"),
    spacy_pipeline("sv_core_news_md", 67, "CC BY-SA 4.0"),
    spacy_pipeline("uk_core_news_md", 69, "MIT"),
)


def _offered_pipelines() -> dict[str, Model]:
    by_language = {model.name.partition("_")[0]: model for model in ALL_PIPELINES}
    wanted = os.environ.get(LANGUAGES_VARIABLE, "").lower().replace(",", " ").split()
    return {code: model for code, model in by_language.items() if not wanted or code in ("en", *wanted)}


PIPELINES = _offered_pipelines()
ENGLISH_ENCODER = Model(
    "English meaning model",
    "all-MiniLM-L6-v2",
    92,
    "Apache 2.0",
    "Concepts and keywords by meaning, in a project that is nearly all English",
    revision="1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    files=(
        PinnedFile("config.json", "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41"),
        PinnedFile("tokenizer.json", "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037"),
        PinnedFile("tokenizer_config.json", "acb92769e8195aabd29b7b2137a9e6d6e25c476a4f15aa4355c233426c61576b"),
        PinnedFile(WEIGHTS, "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"),
    ),
    publisher="sentence-transformers",
    shape=Shape(layers=6, vocabulary=30_522),
)
MULTILINGUAL_ENCODER = Model(
    "multilingual meaning model",
    "paraphrase-multilingual-MiniLM-L12-v2",
    480,
    "Apache 2.0",
    "Concepts and keywords by meaning, in any other project",
    revision="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    files=(
        PinnedFile("config.json", "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e"),
        PinnedFile("tokenizer.json", "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8"),
        PinnedFile("tokenizer_config.json", "5036ea374ffedd706e3bef33e2e0d6953cb868ef8a490e76e32ba0faa37a6b9b"),
        PinnedFile(WEIGHTS, "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"),
    ),
    publisher="sentence-transformers",
    shape=Shape(layers=12, vocabulary=250_037),
)
MULTILINGUAL_BERT = Model(
    "multilingual BERT model",
    "bert-base-multilingual-uncased",
    675,
    "Apache 2.0",
    "Only for training the BERT keyword tagger with the paper's settings",
    revision="7cbf9a625e29989f6b9c6c2fa68234c304f7e38f",
    files=(
        PinnedFile("config.json", "fba5d4b0a351a43f6ccb7a6587301fd9f6876ca36aae62af762af67c8f18db1c"),
        PinnedFile("tokenizer.json", "41a9e8ccfd02a7bf5bb8426ed22eec3a5bd81d85d7c10ef4a5cbdbfa21faa21b"),
        PinnedFile("tokenizer_config.json", "a025160ef0431f1a392f6f050c1310f4c5d9fb6f275932dbccba73c4d214bf10"),
        PinnedFile(WEIGHTS, "b33adb2b700b7029a64a4a14ddec6bda8555d2ca879e80a75789fd9542a6290e"),
    ),
    publisher="google-bert",
    shape=Shape(layers=12, vocabulary=105_879),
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
            if suits_spacy(config.parent):
                return config.parent
    return None


def locate(model: Model) -> Path | None:
    """The model's folder, if it is built in or has been fetched. A pipeline for another spaCy counts as absent."""
    folder = models_folder() / model.name
    is_stored = suits_spacy(folder) if model.is_pipeline else folder.is_dir()
    return built_in(model) or (folder if is_stored else None)


def pipeline_for(language: str) -> Path | None:
    return locate(PIPELINES[language]) if language in PIPELINES else None


def suits_spacy(pipeline: Path) -> bool:
    return revision_of(pipeline).split(".")[:2] == PIPELINE_VERSION.split(".")[:2]


def cache_name(folder: Path) -> str:
    """Stands for a model in the cache's keys, so that no result of one revision is taken for another's."""
    revision = revision_of(folder)
    return f"{folder.name}@{revision}" if revision else folder.name


def revision_of(folder: Path) -> str:
    """The model's revision, or an empty text if it has none, like an encoder that was copied there by hand."""
    for file in (folder / "meta.json", folder / REVISION_FILE):
        try:
            return _read_revision(file, file.stat().st_mtime_ns)
        except (OSError, ValueError, LookupError, TypeError):
            continue
    return ""


@lru_cache(64)
def _read_revision(file: Path, modified: int) -> str:
    content = file.read_text("utf-8")
    return content.strip() if file.name == REVISION_FILE else str(json.loads(content)["version"])
