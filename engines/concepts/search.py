"""Scoring every passage of a corpus for a concept."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engines.arrays import Integers
from engines.cache import versions
from engines.concepts.heuristics import Heuristic
from engines.concepts.methods import METHODS
from engines.concepts.passages import Passages, load_passages
from engines.concepts.topics import TopicModel
from engines.concepts.training import FEWEST_PASSAGES, TopicSettings, build_topics, can_have_topics, load_topics
from engines.progress import Progress
from engines.provenance import Provenance
from engines.text.document import Document
from engines.text.index import Corpus, build_index

# A passage of this many words counts half: three words that all belong to a topic are slight evidence.
HALF_WEIGHT_LENGTH = 40


@dataclass(frozen=True)
class Scores:
    """Each array has an entry for each passage. Present passages score above absent ones, all from 0 to 1."""

    document: Integers  # its place in the corpus
    position: Integers  # the block's place in the document
    score: NDArray[np.float64]
    present: NDArray[np.bool_]
    explicit: NDArray[np.bool_]
    forms: frozenset[str]  # of the query's words, as the corpus has them
    warnings: list[str]
    provenance: Provenance


def prepare(
    corpus: Corpus, documents: Sequence[Document], method: str, settings: TopicSettings, progress: Progress
) -> None:
    build_index(corpus, documents, progress)
    if trainer := METHODS[method].trainer:
        build_topics(corpus, documents, trainer, settings, progress)


def score_passages(corpus: Corpus, query: str, method: str, settings: TopicSettings, progress: Progress) -> Scores:
    """Raises NotCached until prepare has run."""
    chosen, passages = METHODS[method], load_passages(corpus)
    mentions = passages.mentions(query)
    warnings = [
        f"“{word}” is not in the corpus. Check its spelling, or try a related word." for word in mentions.missing
    ]
    used_settings: dict[str, object] = {}
    libraries = ["lectern-workbench", "simplemma"]
    present, evidence = np.zeros(len(passages), bool), []
    if chosen.uses_word:
        present |= mentions.explicit
        evidence.append(mentions.strength)
    if chosen.heuristic and not can_have_topics(passages):
        warnings.append(f"Topics need at least {FEWEST_PASSAGES} passages, so only the word itself can be found.")
    elif chosen.heuristic:
        model = load_topics(corpus, chosen.trainer, settings)
        has_topic, weight = _by_topics(model, chosen.heuristic, mentions.terms, passages)
        present |= has_topic
        evidence.append(weight)
        if not has_topic.any() and not mentions.missing:
            warnings.append(f"“{query}” belongs to no topic, so no passage is found without the word.")
        used_settings = {"topics": settings.topic_count(passages), "seed": settings.seed}
        used_settings |= {"word classes filtered in": " and ".join(settings.pipelines)} if settings.pipelines else {}
        libraries.append("gensim" if chosen.trainer == "online" else "tomotopy")
    tier = present.astype(float) + (mentions.explicit if chosen.uses_word else present)
    score = (tier + (np.mean(evidence, axis=0) if evidence else 0)) / 3
    provenance = Provenance(chosen.title, used_settings, versions(*libraries))
    return Scores(
        passages.document, passages.position, score, present, mentions.explicit, mentions.forms, warnings, provenance
    )


def _by_topics(
    model: TopicModel, heuristic: Heuristic, terms: Sequence[int], passages: Passages
) -> tuple[NDArray[np.bool_], NDArray[np.float64]]:
    """Which passages have one of the words' topics, and how strongly those topics predict the words there."""
    words = np.flatnonzero(np.isin(model.terms, terms))
    topics = sorted({topic for word in words for topic in heuristic(model, int(word))})
    if not topics:
        return np.zeros(len(passages), bool), np.zeros(len(passages))
    relevance = model.word_probabilities[:, words].sum(axis=1)
    rows = np.isin(model.topics, topics)
    holders = model.passages[rows]
    weights = model.shares[rows] * relevance[model.topics[rows]] / relevance.max()
    strength = np.bincount(holders, weights, len(passages)) * passages.lengths / (passages.lengths + HALF_WEIGHT_LENGTH)
    return np.bincount(holders, minlength=len(passages)) > 0, strength
