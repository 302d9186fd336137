"""The features of a candidate that come from the training corpus and its keywords."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engines.arrays import Integers, Reals
from engines.keywords.ranker.features import Columns, Members, prior, text_features, traits, words_in_documents
from engines.keywords.ranker.keys import Keys, joined, look_up, word_key
from engines.keywords.ranker.phrases import Phrases
from engines.keywords.ranker.tallies import UNSEEN, Frequencies, Tally
from engines.text.document import Document

# Rates are smoothed as if each key had also been seen this often, and chosen at this rate.
SMOOTHING, USUAL_RATE = 2.0, 0.02


@dataclass(frozen=True, eq=False)
class CorpusStatistics:
    documents: Keys  # all that were read, sorted
    folds: Integers  # each document's fold; UNSEEN if it has no labels
    frequencies: Frequencies
    verdicts: Tally  # by tag: documents that have it, whether it occurs there or not, and rejections
    choices: Tally  # by tag: labelled documents in which it occurs, and those that have it
    traits: Tally  # by trait: candidates that have it, and those that were chosen

    def place(self, documents: Sequence[Document]) -> tuple[Integers, Integers]:
        """Each document's fold, and 1 if the frequencies count it."""
        places, found = look_up(self.documents, document_keys(documents))
        return np.where(found, self.folds[places], UNSEEN), found.astype(np.int32)


def document_keys(documents: Sequence[Document]) -> Keys:
    """The keys include the title, since a model may be used in a project whose documents have the same ids."""
    return np.array([word_key(f"{document.id}\n{document.title}") for document in documents], np.uint64)


def counted_keys(phrases: Phrases) -> Keys:
    """Each document's distinct words and phrases, for the frequencies.

    Not the phrases that are candidates only as tags, or a document's own tag would raise its frequency elsewhere.
    """
    stems = phrases.words.forms["stem"][words_in_documents(phrases.words)[0]]
    return np.concatenate([_as_words(stems), phrases.keys[phrases.is_run]])


def all_features(phrases: Phrases, statistics: CorpusStatistics, folds: Integers, were_counted: Integers) -> Columns:
    """`folds` and `were_counted` are by document. Nothing here depends on the keywords of a document's own fold."""
    folds, were_counted = folds[phrases.documents], were_counted[phrases.documents]
    columns, members = text_features(phrases), Members.of(phrases)

    def rarity(keys: Keys, counted: Integers) -> Reals:
        return np.log((1 + len(statistics.documents)) / (1 + statistics.frequencies.among_others(keys, counted)))

    of_phrase = rarity(phrases.keys, were_counted * phrases.is_run)
    of_words = rarity(_as_words(phrases.words.forms["stem"][members.words]), were_counted[members.owners])
    uses, rejections = statistics.verdicts.without(phrases.keys, folds)
    seen, chosen = statistics.choices.without(phrases.keys, folds) * (uses + rejections > 0)
    columns |= {
        "prior": prior(columns),
        "rarity": of_phrase,
        "tf-idf": columns["density"] * of_phrase,
        "early tf-idf": columns["earliness"] * of_phrase,
        **members.spread("word rarity", of_words),
        "as written": np.where(uses > 0, columns["as written"], 1),
        "uses": uses,
        "rejections": rejections,
        "chosen": chosen,
        "passed over": seen - chosen,
        "rate": _log_rate(seen, chosen),
        "used where absent": (uses - chosen) / (uses + 1),
    }
    columns["cohesion"] = of_phrase - columns["most word rarity"]
    for name, (keys, owners) in traits(phrases).items():
        rates = _log_rate(*statistics.traits.without(keys, folds[owners]))
        columns[f"rate of {name}"] = np.bincount(owners, rates) / np.bincount(owners)
    return columns


def as_rows(columns: Columns) -> Reals:
    return np.stack(list(columns.values()), axis=1, dtype=np.float32)


def _log_rate(seen: Reals, chosen: Reals) -> Reals:
    return np.log((chosen + SMOOTHING * USUAL_RATE) / (seen + SMOOTHING))


def _as_words(stems: Keys) -> Keys:
    """Keys for words, distinct from those of one-word phrases, which are counted in fewer documents."""
    return joined(stems, np.ones(len(stems), np.uint64))
