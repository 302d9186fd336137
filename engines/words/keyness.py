"""The words that set one part of a corpus apart from another, or from the language at large."""

from functools import lru_cache

import numpy as np

from engines.arrays import Integers
from engines.errors import LecternError
from engines.progress import Progress
from engines.text.commonness import general_frequency
from engines.text.languages import language_name
from engines.words.association import ContingencyTable, log_likelihood, log_ratio
from engines.words.corpus import Scope, load_subcorpus
from engines.words.frequencies import Counting
from engines.words.results import WordTable

COMPARING = "Comparing"
LOOKED_UP_AT_ONCE = 5_000
# wordfreq gives rates and no counts. Taken as a corpus of this size, its own sampling error is next to none.
GENERAL_SIZE = 10**9
# The index parts "it's" and "we'll", which wordfreq counts whole.
ENGLISH_CLITICS = frozenset("s ll ve re d m".split())


def keyness(scope: Scope, against: Scope | None, counting: Counting, progress: Progress) -> WordTable:
    """The highest log-likelihood first, whichever side has more of the word. None stands for general usage."""
    subcorpus = load_subcorpus(scope)
    vocabulary = subcorpus.running.vocabulary(counting.by_lemma)
    counts = subcorpus.counts(vocabulary)
    if against:
        other = load_subcorpus(against)
        reference, reference_size = other.counts(vocabulary), other.size
        is_commoner = counts * reference_size >= reference * subcorpus.size
        is_listed = np.where(is_commoner, counts, reference) >= max(1, counting.fewest)
    else:
        reference, reference_size = _general_counts(scope, counting.fewest, progress), GENERAL_SIZE
        is_listed = reference > 0
    if not (subcorpus.size and reference_size):
        raise LecternError("One side of the comparison has no words. Choose other texts.")
    listed = np.flatnonzero(is_listed & (counting.stop_words | ~vocabulary.is_stop))
    counts, reference = counts[listed], reference[listed]
    columns = {
        "frequency": counts,
        "reference_frequency": reference,
        "log_likelihood": log_likelihood(
            ContingencyTable(counts, subcorpus.size, counts + reference, subcorpus.size + reference_size)
        ),
        "log_ratio": log_ratio(counts, subcorpus.size, reference, reference_size),
        "per_million": counts * 1e6 / subcorpus.size,
        "reference_per_million": reference * 1e6 / reference_size,
    }
    totals = {"words": subcorpus.size, "reference_words": reference_size}
    return WordTable(vocabulary.spelt(listed), columns, totals).ranked("log_likelihood")


def _general_counts(scope: Scope, fewest: int, progress: Progress) -> Integers:
    """For the scope's words but its numbers. Each language weighs as much as it does in the scope."""
    subcorpus = load_subcorpus(scope)
    forms = subcorpus.running.forms
    is_wanted = subcorpus.counts(forms) >= max(1, fewest)
    rates = np.zeros(len(forms))
    for language, is_its in subcorpus.running.languages.items():
        if share := subcorpus.form_counts[is_its].sum() / max(1, subcorpus.size):
            words = np.unique(forms.of_form[is_its & (subcorpus.form_counts > 0)])
            words = words[is_wanted[words]]
            for done in range(0, len(words), LOOKED_UP_AT_ONCE):
                progress(COMPARING, done, len(words))
                some = words[done : done + LOOKED_UP_AT_ONCE]
                rates[some] += [share * _rate(word, language) for word in forms.spelt(some)]
    return np.ceil(np.round(rates * GENERAL_SIZE, 3)).astype(np.int64)


@lru_cache(2**17)
def _rate(word: str, language: str) -> float:
    if any(map(str.isdigit, word)) or (language == "en" and word in ENGLISH_CLITICS):
        return 0.0
    if not (rate := general_frequency(word, language)):
        raise LecternError(
            f"Lectern has no list of general usage for {language_name(language)}. "
            "Compare with other texts, or filter these out."
        )
    return rate
