"""A topic model as a reader browses it."""

from functools import lru_cache
from itertools import combinations

import numpy as np

from engines.arrays import Flags, Integers, Reals, best_among, best_first
from engines.concepts.concept import Topic
from engines.concepts.passages import Passages, load_passages
from engines.concepts.subject_index import Candidates, IndexEntry, entry_of, load_candidates
from engines.concepts.topics import HALF_WEIGHT_LENGTH, TopicModel
from engines.concepts.training import TopicSettings, can_have_topics, load_topics
from engines.progress import Progress
from engines.text.index import Corpus

TOP_WORDS = 10
BEST_PASSAGES = 20
# In the index, a passage counts for a topic from this share of its words.
LEAST_WEIGHT = 0.12
NAMED, PHRASE_WEIGHT = 3, 6


@lru_cache(2)
def topic_labels(model: TopicModel, passages: Passages) -> list[str]:
    return [", ".join(passages.terms[term] for term in terms) for terms in _top_terms(model)]


def list_topics(corpus: Corpus, trainer: str, settings: TopicSettings, progress: Progress) -> list[Topic]:
    passages = load_passages(corpus)
    return _topics(load_topics(corpus, trainer, settings), passages) if can_have_topics(passages) else []


def topic_index(
    corpus: Corpus, trainer: str, settings: TopicSettings, is_listed: Flags, documents: Integers, progress: Progress
) -> list[IndexEntry]:
    """Those that the listed passages have, the largest and most coherent first. `documents` has each passage's."""
    passages = load_passages(corpus)
    if not can_have_topics(passages):
        return []
    model, entries = load_topics(corpus, trainer, settings), []
    weights = _weights(model, passages)
    is_counted = is_listed[model.passages] & (weights >= LEAST_WEIGHT)
    for topic, name in zip(_topics(model, passages), _names(model, passages, load_candidates(corpus)), strict=True):
        if len(rows := np.flatnonzero((model.topics == topic.number) & is_counted)):
            weight = float(np.sqrt(len(rows))) * topic.coherence
            entry = entry_of(name, weight, documents[model.passages[rows]], topic.words.split(", "))
            entries.append(entry._replace(samples=model.passages[best_among(rows, weights, BEST_PASSAGES)].tolist()))
    return sorted(entries, key=lambda entry: -entry.weight)


def _weights(model: TopicModel, passages: Passages) -> Reals:
    """Each of the model's shares, less in a short passage."""
    return np.asarray(model.shares * (passages.lengths / (passages.lengths + HALF_WEIGHT_LENGTH))[model.passages])


@lru_cache(1)
def _topics(model: TopicModel, passages: Passages) -> list[Topic]:
    holds, weights, topics = (passages.tf_idf > 0).tocsc(), _weights(model, passages), []
    for topic, (label, terms) in enumerate(zip(topic_labels(model, passages), _top_terms(model), strict=True)):
        rows = np.flatnonzero(model.topics == topic)
        best = model.passages[best_among(rows, weights, BEST_PASSAGES)]
        columns = holds[:, terms].astype(np.float32)
        coherent = coherence((columns.T @ columns).toarray(), len(passages))
        topics.append(Topic(topic, label, coherent, len(rows), best.tolist()))
    return topics


def _names(model: TopicModel, passages: Passages, candidates: Candidates) -> list[str]:
    """For each topic, the concepts that are made of its first words and gather most in its passages."""
    holds = (candidates.by_passage[: model.by_topic.shape[0]] > 0).astype(np.float32)
    shares, holders = (model.by_topic.T @ holds).toarray(), np.maximum(holds.sum(axis=0), 1)
    names = []
    for terms, its in zip(_top_terms(model), shares, strict=True):
        first = set(terms.tolist())
        fitting = np.array([one for one, words in enumerate(candidates.terms) if words <= first], int)
        weights = its**2 / holders * np.where(candidates.is_phrase, PHRASE_WEIGHT, 1)
        chosen, used = [], set[int]()
        for one in best_among(fitting, weights).tolist():
            if used.isdisjoint(candidates.terms[one]):
                chosen.append(candidates.names[one])
                used |= candidates.terms[one]
        chosen += [passages.terms[term] for term in terms.tolist() if term not in used]
        names.append(" · ".join(chosen[:NAMED]))
    return names


def coherence(together: Integers, passages: int) -> float:
    """Mean NPMI over pairs of words, from -1 (they never meet) to 1. `together` counts the passages with both."""
    share = together / passages

    def npmi(a: int, b: int) -> float:
        if share[a, b] in (0, 1):
            return 1.0 if share[a, b] else -1.0
        return float(np.log(share[a, b] / (share[a, a] * share[b, b])) / -np.log(share[a, b]))

    values = [npmi(a, b) for a, b in combinations(range(len(together)), 2)]
    return sum(values) / len(values) if values else 0.0


def _top_terms(model: TopicModel) -> list[Integers]:
    return [model.terms[best_first(row, TOP_WORDS)] for row in model.word_probabilities]
