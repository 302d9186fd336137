"""LDA topic models, by online variational Bayes (gensim) and by Gibbs sampling (tomotopy), reduced to arrays."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engines.arrays import Integers
from engines.progress import Progress

PAPER_TOPICS = 150
GIBBS_SWEEPS = 150
NEGLIGIBLE_SHARE = 0.01
# A passage of this many words counts half: three words that all belong to a topic are slight evidence.
HALF_WEIGHT_LENGTH = 40
STAGE = "Learning topics"
# gensim updates its topics once for each chunk of passages, and needs a few dozen updates whatever the corpus.
ONLINE_CHUNK, ONLINE_UPDATES = 2_000, 30

Bag = list[int]


@dataclass(frozen=True, eq=False)
class TopicModel:
    terms: Integers  # the corpus's number for each word of the model
    word_probabilities: NDArray[np.float32]  # topics × words
    assigned: NDArray[np.bool_]  # topics × words: some token of the word went to the topic. Gibbs only
    # One entry for each topic that a passage has.
    passages: Integers
    topics: Integers
    shares: NDArray[np.float32]


def suitable_topic_count(passages: int) -> int:
    """1.5 √passages: the paper's 150 from 10,000 passages on, and 15 for a hundred."""
    return max(2, min(PAPER_TOPICS, round(1.5 * math.sqrt(passages))))


def train_online(bags: Sequence[Bag], terms: Integers, count: int, seed: int, progress: Progress) -> TopicModel:
    """A passage has a topic when its share is not negligible."""
    from gensim.models import LdaModel

    counted = [list(Counter(bag).items()) for bag in bags]
    filled = [bag for bag in counted if bag]
    # Online learning assumes that passages come in no particular order, and a corpus comes book by book.
    filled = [filled[index] for index in np.random.default_rng(seed).permutation(len(filled))]
    passes = max(1, round(ONLINE_UPDATES / math.ceil(len(filled) / ONLINE_CHUNK)))
    total, done = passes * len(filled) + len(bags), 0

    class Reporting:
        def __len__(self) -> int:
            return len(filled)

        def __iter__(self) -> Iterator[list[tuple[int, int]]]:
            nonlocal done
            for bag in filled:
                done += 1
                progress(STAGE, done, total)
                yield bag

    model = LdaModel(
        Reporting(),
        num_topics=count,
        id2word=dict(enumerate(map(str, terms))),
        passes=passes,
        chunksize=ONLINE_CHUNK,
        eval_every=None,
        random_state=seed,
    )
    entries = []
    for passage, bag in enumerate(counted):
        progress(STAGE, done + passage, total)
        if bag:
            shares = model.get_document_topics(bag, minimum_probability=_least_share(len(bags[passage]), count))
            entries += [(passage, topic, share) for topic, share in shares]
    return _model(terms, model.get_topics(), np.zeros((0, 0), bool), entries)


def _least_share(length: int, topic_count: int) -> float:
    """With few topics, the prior alone gives each a share above the threshold; that much is negligible too."""
    prior_share = 1 / topic_count / (length + 1)
    return max(NEGLIGIBLE_SHARE, 2 * prior_share)


def train_gibbs(bags: Sequence[Bag], terms: Integers, count: int, seed: int, progress: Progress) -> TopicModel:
    """A passage has a topic when one of its tokens was assigned to it."""
    import tomotopy

    model = tomotopy.LDAModel(k=count, seed=seed)
    filled = [passage for passage, bag in enumerate(bags) if bag]
    for passage in filled:
        model.add_doc([str(word) for word in bags[passage]])
    for sweep in range(GIBBS_SWEEPS):
        progress(STAGE, sweep, GIBBS_SWEEPS)
        model.train(1, workers=1)  # with more workers, the result would depend on the machine
    word_of = np.array([int(word) for word in model.used_vocabs])
    probabilities = np.zeros((count, len(terms)))
    probabilities[:, word_of] = [model.get_topic_word_dist(topic) for topic in range(count)]
    assigned = np.zeros((count, len(terms)), bool)
    entries = []
    for passage, document in zip(filled, model.docs, strict=True):
        topics = np.asarray(document.topics)
        assigned[topics, word_of[np.asarray(document.words)]] = True
        entries += [(passage, topic, tokens / len(topics)) for topic, tokens in Counter(topics.tolist()).items()]
    return _model(terms, probabilities, assigned, entries)


def _model(
    terms: Integers,
    probabilities: NDArray[np.floating],
    assigned: NDArray[np.bool_],
    entries: Sequence[tuple[int, int, float]],
) -> TopicModel:
    passages, topics, shares = np.array(entries).reshape(-1, 3).T
    return TopicModel(
        terms,
        probabilities.astype(np.float32),
        assigned,
        passages.astype(np.int32),
        topics.astype(np.int32),
        shares.astype(np.float32),
    )


Trainer = Callable[[Sequence[Bag], Integers, int, int, Progress], TopicModel]
TRAINERS: dict[str, Trainer] = {"online": train_online, "gibbs": train_gibbs}
