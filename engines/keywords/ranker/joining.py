"""The ranker's last stage, where the best phrases of the text meet the tags that the archive proposes."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engines.arrays import Flags, Integers, Reals
from engines.keywords.ranker.archive.evidence import Evidence, going_together, implied, named_alike
from engines.keywords.ranker.archive.model import Archive
from engines.keywords.ranker.features import Columns
from engines.keywords.ranker.keys import Keys, look_up
from engines.keywords.ranker.phrases import Phrases, tag_key
from engines.keywords.ranker.stages import LOWEST, REJECTION_PENALTY, chance, ranks, trust_for

FROM_THE_TEXT, FROM_THE_ARCHIVE, BY_LETTERS = 25, 35, 6
NONE = -1
# What the last stage is told of a phrase, besides the odds that the stage before gave it.
OF_PHRASES = ("count", "first position", "in title", "tf-idf", "words", "name", "chosen", "passed over", "rate")
# Their sum, with these weights, chooses the archive's candidates and stands in for the trees while those know little.
PROPOSING = {"ridge": 0.6, "nearest": 0.15, "ridge by meaning": 0.25}
RANKED = ("ridge", "nearest", "ridge by meaning", "meaning of the name", "proposed")


@dataclass(frozen=True, eq=False)
class InText:
    """The best phrases of a batch's documents, in the documents' order."""

    candidates: Integers  # their places among all the batch's phrases
    documents: Integers
    keys: Keys
    odds: Reals
    columns: Columns

    @classmethod
    def of(cls, phrases: Phrases, columns: Columns, odds: Reals, is_short: Flags) -> "InText":
        """Known tags are kept however low they stand, since the archive may think better of them."""
        is_best = is_short & (ranks(phrases.documents, np.where(is_short, odds, -np.inf)) < FROM_THE_TEXT)
        kept = np.flatnonzero(is_best | (columns["uses"] > 0))
        described = {name: columns[name][kept] for name in (*OF_PHRASES, "rejections", "uses")}
        return cls(kept, phrases.documents[kept], phrases.keys[kept], odds[kept], described)

    @classmethod
    def nothing(cls) -> "InText":
        none = np.zeros(0, int)
        columns: Columns = dict.fromkeys((*OF_PHRASES, "rejections", "uses"), none)
        return cls(none, none, none.astype(np.uint64), none.astype(float), columns)


@dataclass(frozen=True, eq=False)
class Joined:
    """A row for each candidate, in the documents' order."""

    documents: Integers
    candidates: Integers  # the place among the batch's phrases, or NONE if the text doesn't hold it
    tags: Integers  # the place among the archive's tags, or NONE if it is new
    rows: Reals
    formula: Reals  # log-odds without the trees
    penalty: Reals

    def odds(self, by_trees: Reals, archive: Archive) -> Reals:
        trust = trust_for(archive.tags.nnz)
        odds: Reals = trust * by_trees + (1 - trust) * self.formula - self.penalty
        return odds


def join(in_text: InText, archive: Archive, evidence: Evidence, language: str) -> Joined:
    scores, size = dict(evidence.scores), len(evidence.own)
    is_used = scores["uses"] > 0
    keys, numbers = _tags_by_key(archive, language)
    places, found = look_up(keys, in_text.keys)
    # A tag that only the article itself has is new to it. Anything else would give its label away.
    found &= is_used[in_text.documents, numbers[places]]
    its_tags = np.where(found, numbers[places], NONE)
    cells = in_text.documents[found], its_tags[found]
    is_in_text, text_chances = np.zeros(is_used.shape, bool), np.zeros(is_used.shape, np.float32)
    is_in_text[cells], text_chances[cells] = True, chance(in_text.odds[found])

    proposed: Reals = np.sum([weight * scores[name] for name, weight in PROPOSING.items()], axis=0) * is_used
    scores["proposed"] = proposed
    likely = np.maximum(text_chances, proposed.clip(0, 1))
    scores |= {"together": going_together(archive, evidence, likely), **named_alike(archive, likely, language)}
    scores |= implied(archive, evidence, likely)
    by_name = (scores["meaning of the name"].clip(0) ** 3 + 0.3 * scores["letters in the text"] ** 3) * 0.2
    by_company = 0.2 * (scores["together"] + scores["follows from a likely tag"])
    appeal = np.where(is_used, proposed + by_name + by_company, -np.inf)
    # A tag may stand in the text as a part of a compound, or with an ending that no stemmer knows.
    spelt = scores["letters in the text"] * (is_used & ~is_in_text)
    is_proposed = (_highest(appeal, FROM_THE_ARCHIVE) & is_used) | (_highest(spelt, BY_LETTERS) & (spelt > 0.5))
    absent_documents, absent_tags = np.nonzero(is_proposed & ~is_in_text)

    is_likely = ranks(in_text.documents, in_text.odds) < FROM_THE_TEXT
    kept = np.flatnonzero(is_likely | (found & is_proposed[in_text.documents, its_tags]))
    documents = np.concatenate([in_text.documents[kept], absent_documents])
    order = np.argsort(documents, kind="stable")
    documents, tags = documents[order], np.concatenate([its_tags[kept], absent_tags])[order]

    def of_phrases(values: Reals | Integers | Flags, otherwise: float) -> Reals:
        return np.concatenate([values[kept], np.full(len(absent_tags), otherwise)], dtype=float)[order]

    def of_tags(values: Reals) -> Reals:
        return np.where(tags == NONE, 0, values[documents, tags])

    candidates, text_odds = of_phrases(in_text.candidates, NONE).astype(int), of_phrases(in_text.odds, LOWEST)
    columns: dict[str, NDArray[Any]] = {name: of_tags(values) for name, values in scores.items()}
    columns |= {f"rank by {name}": ranks(documents, columns[name]) for name in RANKED}
    columns |= {name: of_phrases(in_text.columns[name], NONE) for name in OF_PHRASES}
    columns |= {
        "odds in the text": text_odds,
        "rank in the text": ranks(documents, text_odds),
        "expected in the text": np.bincount(documents, chance(text_odds), size)[documents],
        "best proposal": proposed.max(axis=1)[documents],
        "closeness": evidence.closeness[:, :3].sum(axis=1)[documents],
        "has meaning": evidence.has_meaning[documents],
    }
    by_archive = columns["proposed"].clip(1e-4, 0.9)
    against = np.log1p(columns["rejections"] / (1 + columns["uses"]))
    against = np.maximum(
        against, of_phrases(np.log1p(in_text.columns["rejections"] / (1 + in_text.columns["uses"])), 0)
    )
    formula = np.where(candidates == NONE, np.log(by_archive / (1 - by_archive)) - 1, text_odds)
    # An exact count would give away a much used tag's label, since it is one less where the article has the tag.
    columns["uses"] = (1.5 * np.log(1 + columns["uses"])).round()
    rows = np.stack(list(columns.values()), axis=1, dtype=np.float32)
    return Joined(documents, candidates, tags, rows, formula, REJECTION_PENALTY * against)


def _highest(values: Reals, count: int) -> Flags:
    """Which are among the highest of their row."""
    is_high = np.zeros(values.shape, bool)
    np.put_along_axis(
        is_high, np.argpartition(-values, min(count, values.shape[1] - 1), axis=1)[:, :count], True, axis=1
    )
    return is_high


@lru_cache(2)
def _tags_by_key(archive: Archive, language: str) -> tuple[Keys, Integers]:
    """Sorted keys, and the most used tag with each."""
    return np.unique(np.array([tag_key(name, language) for name in archive.names], np.uint64), return_index=True)
