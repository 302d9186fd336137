"""A document reduced to what its contours are made from: counts for each sentence."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

import numpy as np

from engines.arrays import Integers, number
from engines.cache import Cache, digest, versions
from engines.contours.units import Rules
from engines.progress import Progress
from engines.text.parsing import parse_settings

# Raise this when a change to the units or the measures alters a value.
COUNTING_REVISION = 3


@dataclass(frozen=True)
class SentenceCounts:
    spans: Integers  # a start and an end for each sentence
    counted: Sequence[str]  # the units that the document's language allows
    table: Integers  # a row for each of those, and a column for each sentence
    vocabulary: Sequence[str]  # the lemmas, in lower case
    lemmas: Integers  # each word of the text, as its place in the vocabulary
    spelling: str  # each word in lower case, followed by a space
    lacking: Mapping[str, str]  # by unit, why it can't be counted
    caveats: Mapping[str, str]

    def __len__(self) -> int:
        return len(self.spans)

    @cached_property
    def units(self) -> dict[str, Integers]:
        return dict(zip(self.counted, self.table, strict=True))


def counts_key(rules: Rules) -> str:
    settings = parse_settings(rules.document, rules.pipeline), versions("wordfreq"), COUNTING_REVISION
    counting = rules.counting
    return digest(rules.document.fingerprint(), settings, counting.lists.key, counting.left_out, counting.breaks)


def count_sentences(rules: Rules, cache: Cache, progress: Progress) -> SentenceCounts:
    """Counts and caches a document in parts, so that correcting one sentence break recounts only one part."""

    def count() -> SentenceCounts:
        parts = rules.parts()
        return _joined(parts, cache, progress) if len(parts) > 1 else _count(rules, cache, progress)

    return cache.load_or_make(SentenceCounts, counts_key(rules), count)


def count_texts(texts: Sequence[Rules], cache: Cache, progress: Progress) -> list[SentenceCounts]:
    return [count_sentences(rules, cache, progress) for rules in texts]


def count_ahead(texts: Sequence[Rules], cache: Cache, progress: Progress) -> None:
    count_texts(texts, cache, progress)


def _count(rules: Rules, cache: Cache, progress: Progress) -> SentenceCounts:
    spans, rows, lemmas, spelling = [], [], [], []
    for sentence in rules.sentences(cache, progress):
        spans.append(sentence.span())
        counts = sentence.counts()
        rows.append([counts[unit] for unit in rules.units])
        lemmas += [word.lemma for word in sentence.words]
        spelling.append("".join([word.form + " " for word in sentence.words]))
    table = np.array(rows, np.int32).reshape(len(rows), len(rules.units)).T
    places = np.array(spans, np.int64).reshape(-1, 2)
    vocabulary, numbers = number(lemmas)
    return SentenceCounts(
        places, rules.units, table, list(vocabulary), numbers, "".join(spelling), rules.lacking, rules.caveats
    )


def _joined(parts: Sequence[tuple[int, Rules]], cache: Cache, progress: Progress) -> SentenceCounts:
    each = count_texts([rules for _, rules in parts], cache, progress)
    vocabulary, numbers = number([lemma for part in each for lemma in part.vocabulary])
    befores = accumulate((len(part.vocabulary) for part in each), initial=0)
    return replace(
        each[0],
        spans=np.concatenate([part.spans + offset for part, (offset, _) in zip(each, parts, strict=True)]),
        table=np.concatenate([part.table for part in each], axis=1),
        vocabulary=list(vocabulary),
        lemmas=np.concatenate([numbers[before + part.lemmas] for part, before in zip(each, befores, strict=False)]),
        spelling="".join(part.spelling for part in each),
    )
