"""Loading a spaCy pipeline, with only the components that a task needs."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from engines.errors import LecternError
from engines.imports import import_without

if TYPE_CHECKING:
    from spacy.language import Language
    from threadpoolctl import ThreadpoolController

# The lemmatizers of these pipelines need a further library, so their lemmas come from the index's lemmatizer.
NEEDING_PYMORPHY = frozenset({"ru", "uk"})
GRAMMAR = ("tok2vec", "tagger", "morphologizer", "parser", "attribute_ruler", "lemmatizer", "trainable_lemmatizer")


@lru_cache(2)
def load_pipeline(folder: Path) -> "Language":
    """For tags, lemmas and dependencies."""
    return _load(folder, ["ner", "senter"])


@lru_cache(2)
def load_name_finder(folder: Path) -> "Language":
    """In the makers' pipelines it shares nothing with the other components."""
    return _load(folder, [*GRAMMAR, "senter"])


def load_whole(folder: Path) -> "Language":
    return _load(folder, [])


def one_thread() -> AbstractContextManager[object]:
    """Between the small products of a pipeline's networks, further threads only spin."""
    limited: AbstractContextManager[object] = _thread_pools().limit(limits=1, user_api="blas")
    return limited


def _load(folder: Path, without: Sequence[str]) -> "Language":
    import_without("thinc", "torch")
    import spacy
    from thinc.api import use_ops

    try:
        if spacy.util.load_meta(folder / "meta.json")["lang"] in NEEDING_PYMORPHY:
            without = [*without, "lemmatizer"]
        # numpy's BLAS knows newer processors than thinc's own, and runs the network twice as fast on them.
        with use_ops("numpy", use_blis=False):
            return spacy.load(folder, exclude=without)
    except (OSError, ValueError) as error:
        raise LecternError(
            f"The language model in {folder} is damaged. Delete that folder to fetch it anew."
        ) from error


@cache
def _thread_pools() -> "ThreadpoolController":
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
