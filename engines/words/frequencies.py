"""Lists of words and n-grams, with how often and how evenly they occur."""

from dataclasses import dataclass

import numpy as np

from engines.arrays import Integers
from engines.progress import Progress
from engines.words.corpus import Scope, load_subcorpus
from engines.words.results import WordTable

COUNTING = "Counting"
LONGEST_GRAM = 5


@dataclass(frozen=True)
class Counting:
    length: int = 1  # in words
    by_lemma: bool = False
    stop_words: bool = True  # without them, no n-gram begins or ends with one
    fewest: int = 1


def frequencies(scope: Scope, counting: Counting, progress: Progress) -> WordTable:
    """The commonest first, and then alphabetically."""
    subcorpus, length = load_subcorpus(scope), counting.length
    running = subcorpus.running
    vocabulary = running.vocabulary(counting.by_lemma)
    words = vocabulary.of_form[running.index.words]
    firsts = np.flatnonzero(subcorpus.is_within & (running.words_around[1] >= length - 1))
    if not counting.stop_words:
        firsts = firsts[~(vocabulary.is_stop[words[firsts]] | vocabulary.is_stop[words[firsts + length - 1]])]

    # Sorted by n-gram and then by position, each run of one n-gram in one document is a cell of the table.
    positions = max(1, len(words))
    packed = np.sort(_numbered(words, firsts, length, len(vocabulary), progress) * positions + firsts)
    progress(COUNTING, length, length + 1)
    grams, firsts = np.divmod(packed, positions)
    documents = np.repeat(np.arange(len(running.sizes), dtype=np.int32), running.sizes)[firsts]
    opens_gram = np.diff(grams, prepend=-1) != 0
    cells = np.flatnonzero(opens_gram | (np.diff(documents, prepend=-1) != 0))
    in_cell, gram_of_cell = np.diff(cells, append=len(grams)), np.cumsum(opens_gram[cells]) - 1
    counts = np.bincount(gram_of_cell, in_cell).astype(np.int64)
    # Gries's (2008) DP is ½ Σ |v − s| over the texts, for a text's share v of the word and s of the corpus. Both shares
    # add up to 1, so that is 1 − Σ min(v, s), to which only the texts with the word add anything.
    shared = np.minimum(in_cell / counts[gram_of_cell], running.sizes[documents[cells]] / max(1, subcorpus.size))

    listed = np.flatnonzero(counts >= counting.fewest)
    listed = listed[np.argsort(-counts[listed], kind="stable")]
    examples = firsts[opens_gram][listed]
    spelt = zip(*(vocabulary.spelt(words[examples + step]) for step in range(length)), strict=True)
    columns = {
        "frequency": counts[listed],
        "per_million": counts[listed] * 1e6 / max(1, subcorpus.size),
        "texts": np.bincount(gram_of_cell)[listed],
        "dispersion": np.round(np.maximum(0, 1 - np.bincount(gram_of_cell, shared)[listed]), 12),
    }
    return WordTable(list(map(" ".join, spelt)), columns, {"words": subcorpus.size, "texts": len(subcorpus.documents)})


def _numbered(words: Integers, firsts: Integers, length: int, different: int, progress: Progress) -> Integers:
    """A number for each n-gram, in alphabetical order, and small enough to share 63 bits with a position."""
    numbers, bound = words[firsts].astype(np.int64), different
    for step in range(1, length):
        progress(COUNTING, step, length + 1)
        numbers, bound = numbers * different + words[firsts + step], bound * different
        if bound * len(words) >= 2**63:
            distinct, numbers = np.unique(numbers, return_inverse=True)
            bound = len(distinct)
    return numbers
