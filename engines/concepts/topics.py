"""LDA topic models, by online variational Bayes (gensim) and by Gibbs sampling (tomotopy), reduced to arrays."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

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

# The model's number for each word of a passage.
Bag = Integers


@dataclass(frozen=True, eq=False)
class TopicModel:
    terms: Integers  # the corpus's number for each word of the model
    word_probabilities: NDArray[np.float32]  # topics × words
    assigned: NDArray[np.bool_]  # topics × words: some token of the word went to the topic. Gibbs only
    # One entry for each topic that a passage has.
    passages: Integers
    topics: Integers
    shares: NDArray[np.float32]

    @cached_property
    def by_word(self) -> NDArray[np.float32]:
        """The word probabilities as words × topics."""
        return np.ascontiguousarray(self.word_probabilities.T)

    @cached_property
    def by_topic(self) -> Any:
        """The shares as a sparse matrix of passages × topics. It ends with the last passage that has a topic."""
        from scipy import sparse

        shape = self.passages.max(initial=-1) + 1, len(self.word_probabilities)
        return sparse.csc_array((self.shares, (self.passages, self.topics)), shape)

    @cached_property
    def total_shares(self) -> NDArray[np.float32]:
        """For each topic, over all passages."""
        return np.asarray(self.by_topic.sum(axis=0))


def suitable_topic_count(passages: int) -> int:
    """1.5 √passages: the paper's 150 from 10,000 passages on, and 15 for a hundred."""
    return max(2, min(PAPER_TOPICS, round(1.5 * math.sqrt(passages))))


def train_online(bags: Sequence[Bag], terms: Integers, count: int, seed: int, progress: Progress) -> TopicModel:
    """A passage has a topic when its share is not negligible."""
    from gensim.models import LdaModel

    def counted(bag: Bag) -> list[tuple[int, int]]:
        return list(Counter(bag.tolist()).items())

    filled = [bag for bag in bags if len(bag)]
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
                yield counted(bag)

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
    for passage, bag in enumerate(bags):
        progress(STAGE, done + passage, total)
        if len(bag):
            found = model.get_document_topics(counted(bag), minimum_probability=_least_share(len(bag), count))
            entries += [(passage, topic, share) for topic, share in found]
    passages, topics, shares = np.array(entries).reshape(-1, 3).T
    return TopicModel(
        terms,
        model.get_topics().astype(np.float32),
        np.zeros((0, 0), bool),
        passages.astype(np.int32),
        topics.astype(np.int32),
        shares.astype(np.float32),
    )


def _least_share(length: int, topic_count: int) -> float:
    """The least share that counts. With few topics the prior alone exceeds the usual threshold, so it is raised."""
    prior_share = 1 / topic_count / (length + 1)
    return max(NEGLIGIBLE_SHARE, 2 * prior_share)


def train_gibbs(bags: Sequence[Bag], terms: Integers, count: int, seed: int, progress: Progress) -> TopicModel:
    """A passage has a topic when one of its tokens was assigned to it."""
    import tomotopy

    model = tomotopy.LDAModel(k=count, seed=seed)
    filled = [passage for passage, bag in enumerate(bags) if len(bag)]
    names = np.array([str(word) for word in range(len(terms))], object)
    for passage in filled:
        progress(STAGE, 0, GIBBS_SWEEPS)
        model.add_doc(names[bags[passage]].tolist())
    for sweep in range(GIBBS_SWEEPS):
        progress(STAGE, sweep, GIBBS_SWEEPS)
        model.train(1, workers=1)  # with more workers, the result would depend on the machine
    word_of = np.array([int(word) for word in model.used_vocabs])
    probabilities = np.zeros((count, len(terms)), np.float32)
    probabilities[:, word_of] = [model.get_topic_word_dist(topic) for topic in range(count)]
    topics = np.concatenate([document.topics for document in model.docs])
    assigned = np.zeros((count, len(terms)), bool)
    assigned[topics, word_of[np.concatenate([document.words for document in model.docs])]] = True
    passages = np.repeat(filled, [len(bags[passage]) for passage in filled])
    return TopicModel(terms, probabilities, assigned, *shares_of(passages, topics, count))


def shares_of(passages: Integers, topics: Integers, count: int) -> tuple[Integers, Integers, NDArray[np.float32]]:
    """From each word's passage and topic: the pairs that occur, and the share of the passage's words in each."""
    pairs, words = np.unique(passages.astype(np.int64) * count + topics, return_counts=True)
    holders = (pairs // count).astype(np.int32)
    return holders, (pairs % count).astype(np.int32), (words / np.bincount(passages)[holders]).astype(np.float32)


Trainer = Callable[[Sequence[Bag], Integers, int, int, Progress], TopicModel]
TRAINERS: dict[str, Trainer] = {"online": train_online, "gibbs": train_gibbs}
