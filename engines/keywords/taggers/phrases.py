"""From a tagger's labels and probabilities for each word to ranked phrases."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from engines.arrays import Integers, Reals
from engines.keywords.suggestions import Suggestion
from engines.keywords.taggers.marking import Tokens
from engines.keywords.taggers.networks.windows import BEGIN, INSIDE, OUTSIDE
from engines.text.document import Span
from engines.text.words import stems

MOST_WORDS = 4
MOST_TOKENS = 9  # "state-of-the-art" is one word of seven
JOINERS = frozenset("-‐‑'’./&")  # part of a word if joined to words on both sides

Run = tuple[int, int, float]  # its first token, the one after its last, and its score


@dataclass(frozen=True, eq=False)
class Tagged:
    phrases: Sequence[Suggestion]  # best first
    # One entry for each word and punctuation mark.
    starts: Integers
    ends: Integers
    inside: Reals  # the probability that it belongs to a keyword
    begins: Reals  # and that it begins one

    def word_probabilities(self, span: Span) -> Reals:
        return self.inside[slice(*self._tokens(span))]

    def phrase_probability(self, span: Span) -> float:
        """The probability that a keyword begins and ends exactly at this span."""
        first, after = self._tokens(span)
        if first >= after:
            return 0.0
        goes_on = _continuation_probabilities(self.inside[first : after + 1], self.begins[first : after + 1])
        return float(self.begins[first] * goes_on[: after - first - 1].prod() * (1 - goes_on[after - first - 1]))

    def _tokens(self, span: Span) -> tuple[int, int]:
        return int(self.ends.searchsorted(span[0], side="right")), int(self.starts.searchsorted(span[1]))


def tagged(tokens: Tokens, probabilities: Reals, labels: Integers, least_probability: float | None) -> Tagged:
    """The phrases that reach the least probability or, if that is None, the runs of marked words as in the paper."""
    inside, begins = 1 - probabilities[:, OUTSIDE], probabilities[:, BEGIN]
    if least_probability is None:
        runs = _marked_runs(tokens, inside, labels)
    else:
        runs = _likely_runs(inside, begins, least_probability)
    return Tagged(_ranked(tokens, runs), tokens.starts, tokens.ends, inside, begins)


def _marked_runs(tokens: Tokens, inside: Reals, labels: Integers) -> Iterator[Run]:
    """Each run of marked words, scored by the mean of its words' best probabilities anywhere in the document."""
    forms = [form.lower() for form in tokens.forms]
    best: dict[str, float] = defaultdict(float)
    runs: list[list[int]] = []
    for place in np.flatnonzero(labels != OUTSIDE).tolist():
        best[forms[place]] = max(best[forms[place]], float(inside[place]))
        if labels[place] == INSIDE and runs and runs[-1][1] == place:
            runs[-1][1] += 1
        else:
            runs.append([place, place + 1])
    return ((first, after, fmean(best[form] for form in forms[first:after])) for first, after in runs)


def _continuation_probabilities(inside: Reals, begins: Reals) -> Reals:
    """For each token, the probability that the next one continues its keyword, if it has one."""
    return np.append(np.clip((inside - begins)[1:] / np.maximum(inside[:-1], 1e-6), 0, 1), 0)


def _likely_runs(inside: Reals, begins: Reals, least_probability: float) -> Iterator[Run]:
    """Scored as by `Tagged.phrase_probability`."""
    goes_on, reached = _continuation_probabilities(inside, begins), begins
    for length in range(1, min(MOST_TOKENS, len(inside)) + 1):
        exactly = reached * (1 - goes_on[length - 1 :])
        for first in np.flatnonzero(exactly >= least_probability).tolist():
            yield first, first + length, float(exactly[first])
        reached = (reached * goes_on[length - 1 :])[:-1]


def _ranked(tokens: Tokens, runs: Iterable[Run]) -> list[Suggestion]:
    """Best first. Runs with the same stems are one phrase, with the best one's score and spelling."""
    document = tokens.document
    found: dict[tuple[str, ...], list[tuple[float, Span]]] = defaultdict(list)
    for first, after, score in sorted(runs, key=lambda run: -run[2]):
        if _is_phrase(tokens, first, after):
            start, end = int(tokens.starts[first]), int(tokens.ends[after - 1])
            found[stems(document.text[start:end], document.language)].append((score, (start, end)))
    return [
        Suggestion(document.text[slice(*places[0][1])], places[0][0], sorted(span for _, span in places))
        for places in found.values()
    ]


def _is_phrase(tokens: Tokens, first: int, after: int) -> bool:
    """The paper drops those with punctuation, a repeated word, or five words or more."""
    if not (tokens.is_word[first] and tokens.is_word[after - 1]):
        return False
    for place in range(first + 1, after - 1):
        joins = tokens.forms[place] in JOINERS and tokens.starts[place + 1] - tokens.ends[place - 1] == 1
        if not (tokens.is_word[place] or joins):
            return False
    text = tokens.document.text[tokens.starts[first] : tokens.ends[after - 1]]
    words = text.lower().split()
    return "\n" not in text and len(set(words)) == len(words) <= MOST_WORDS
