"""A trained ranker, and its file of arrays and JSON. Loading one runs no code."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy

from engines.errors import LecternError
from engines.files import cannot_write, replacing
from engines.keywords.ranker.archive.model import Archive
from engines.keywords.ranker.corpus_statistics import CorpusStatistics
from engines.keywords.ranker.tallies import Frequencies, Tally
from engines.keywords.ranker.trees import Trees

FILE = "ranker.safetensors"
# Raise this whenever features or keys change, since trees that were fitted to the old ones can't use the new.
REVISION = 2
MEMBERS = 4
ARCHIVE = "archive."
PLAIN = ("labels", "trust", "tagger_weights", "writes_lower_case")


@dataclass(frozen=True, eq=False)
class Ranker:
    """Member m of the first two stages was trained without the folds equal to m modulo MEMBERS, and scores them."""

    statistics: CorpusStatistics
    shortlisters: Sequence[Trees]  # choose a short list from all candidates
    rerankers: Sequence[Trees]  # rank that list
    labels: Mapping[str, str]  # what to look for in a text, and the tag that it stands for
    trust: float  # the trees' share of the score; the rest is the fixed formula's
    tagger_weights: Mapping[str, Sequence[float]]
    writes_lower_case: bool
    # A ranker of release 1 has neither, and suggests only what the text holds.
    archive: Archive | None = None
    joiner: Trees | None = None  # ranks the best of that list together with the archive's tags


def save(ranker: Ranker, folder: Path) -> None:
    statistics = ranker.statistics
    parts: dict[str, Any] = {
        "frequencies": statistics.frequencies,
        "verdicts": statistics.verdicts,
        "choices": statistics.choices,
        "traits": statistics.traits,
    }
    # Stored models name the two stages "sieve" and "judge".
    parts |= {f"sieve{m}": trees for m, trees in enumerate(ranker.shortlisters)}
    parts |= {f"judge{m}": trees for m, trees in enumerate(ranker.rerankers)}
    parts |= {"joiner": ranker.joiner} if ranker.joiner else {}
    arrays = {f"{name}.{f.name}": getattr(part, f.name) for name, part in parts.items() for f in fields(part)}
    plain = {"revision": REVISION, **{name: getattr(ranker, name) for name in PLAIN}}
    if archive := ranker.archive:
        plain["archive"] = {"ids": archive.ids, "names": archive.names, "encoder": archive.encoder}
        arrays |= {ARCHIVE + name: array for name, array in archive.as_arrays().items()}
    arrays |= {
        "documents": statistics.documents,
        "folds": statistics.folds,
        "plain": np.frombuffer(json.dumps(plain).encode(), np.uint8),
    }
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with replacing(folder / FILE) as partial:
            partial.write_bytes(safetensors.numpy.save({n: np.asarray(a, order="C") for n, a in arrays.items()}))
    except OSError as error:
        raise cannot_write(f"to {folder}", error) from error


def load(folder: Path) -> Ranker:
    """Loads the ranker, which then stays in memory until its file changes."""
    try:
        return _loaded(folder / FILE, (folder / FILE).stat().st_mtime_ns)
    except (OSError, ValueError, TypeError, KeyError, safetensors.SafetensorError) as error:
        raise LecternError("The trained ranker is missing, damaged or of another version. Train it again.") from error


@lru_cache(1)
def _loaded(path: Path, changed_at: int) -> Ranker:
    arrays = safetensors.numpy.load(path.read_bytes())
    plain = json.loads(arrays["plain"].tobytes())
    if plain["revision"] != REVISION:
        raise ValueError(plain["revision"])

    def part(kind: Any, name: str) -> Any:
        return kind(*(arrays[f"{name}.{field.name}"] for field in fields(kind)))

    tallies = (part(Tally, name) for name in ("verdicts", "choices", "traits"))
    statistics = CorpusStatistics(arrays["documents"], arrays["folds"], part(Frequencies, "frequencies"), *tallies)
    shortlisters, rerankers = (
        [part(Trees, f"{stage}{member}") for member in range(MEMBERS)] for stage in ("sieve", "judge")
    )
    ranker = Ranker(statistics, shortlisters, rerankers, **{name: plain[name] for name in PLAIN})
    if "archive" not in plain:
        return ranker
    stored = {name.removeprefix(ARCHIVE): array for name, array in arrays.items() if name.startswith(ARCHIVE)}
    return replace(ranker, archive=Archive.from_arrays(stored, **plain["archive"]), joiner=part(Trees, "joiner"))
