"""The embeddings of articles and tags. Each is made once, and whoever finds one missing does without it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from engines.arrays import Flags, Reals
from engines.cache import Cache, digest
from engines.errors import NotCached
from engines.keywords.ranker.keys import Keys, look_up, word_key
from engines.progress import Progress
from engines.text.document import Document, batches, single_spaced
from engines.text.embeddings import embed
from engines.text.models import cache_name

OPENING_CHARACTERS = 800
SAVED_EVERY = 200_000  # characters
STAGE = "Reading your articles for meaning"


@dataclass(frozen=True, eq=False)
class Meanings:
    keys: Keys  # of the texts, sorted
    vectors: Reals

    @classmethod
    def kept(cls, encoder: Path | None, cache: Cache) -> "Meanings":
        try:
            return cache.load(cls, digest(cache_name(encoder))) if encoder else NO_MEANINGS
        except NotCached:
            return NO_MEANINGS

    def of(self, texts: Sequence[str]) -> Reals:
        """A row for each text, which is zero where it has not been embedded."""
        places, found = look_up(self.keys, _keys(texts))
        vectors = np.zeros((len(texts), self.vectors.shape[1]), np.float32)
        vectors[found] = self.vectors[places[found]]
        return vectors

    def holds(self, texts: Sequence[str]) -> Flags:
        return look_up(self.keys, _keys(texts))[1]


NO_MEANINGS = Meanings(np.zeros(0, np.uint64), np.zeros((0, 0), np.float16))


def opening_text(document: Document) -> str:
    return single_spaced(document.analysed_text[: 20 * OPENING_CHARACTERS])[:OPENING_CHARACTERS]


def missing(texts: Sequence[str], encoder: Path, cache: Cache) -> list[str]:
    distinct = list(dict.fromkeys(texts))
    held = Meanings.kept(encoder, cache).holds(distinct)
    return [text for text, is_held in zip(distinct, held, strict=True) if not is_held]


def embed_missing(texts: Sequence[str], encoder: Path, cache: Cache, device: str, progress: Progress) -> None:
    """Saves as it goes, so that little is lost when it is stopped."""
    wanted = missing(texts, encoder, cache)
    for run in batches([len(text) for text in wanted], SAVED_EVERY):
        done = run.start

        def report(*_: object, done: int = done) -> None:
            progress(STAGE, done, len(wanted))

        keys, vectors = _keys(wanted[run]), embed(wanted[run], encoder, device, progress=report).astype(np.float16)
        if len((kept := Meanings.kept(encoder, cache)).keys):
            keys, vectors = np.concatenate([kept.keys, keys]), np.concatenate([kept.vectors, vectors])
        keys, places = np.unique(keys, return_index=True)
        cache.save(digest(cache_name(encoder)), Meanings(keys, vectors[places]))


def _keys(texts: Sequence[str]) -> Keys:
    # Whole texts would crowd the words out of the function's cache.
    return np.array([word_key.__wrapped__(text) for text in texts], np.uint64)
