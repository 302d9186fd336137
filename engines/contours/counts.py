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
from engines.text.document import Span
from engines.text.parsing import parse_settings

# Raise this when a change to the units or the measures alters a value.
COUNTING_REVISION = 6


@dataclass(frozen=True)
class SentenceCounts:
    spans: Integers  # a start and an end for each sentence
    counted: Sequence[str]  # the units that the document's language allows
    table: Integers  # a row for each of those, and a column for each sentence
    lengths: Integers  # each sentence's words as Lectern finds them, which index `lemmas` even if W is corrected
    overruled: Sequence[tuple[int, str, int]]  # each corrected count: its sentence, its unit, and Lectern's own count
    left_out: Integers  # the spans of the sentences that a reader left out
    ruled_out: Integers  # and of those left out as quotations or fragments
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
    decided = counting.lists.key, counting.left_out, counting.breaks, counting.corrections
    return digest(rules.document.fingerprint(), settings, *decided)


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
    spans, rows, lengths, overruled, lemmas, spelling = [], list[list[int]](), [], [], [], []
    left_out, ruled_out = list[Span](), list[Span]()
    for sentence in rules.all_sentences(cache, progress):
        if sentence.is_ruled_out or sentence.is_left_out:
            (ruled_out if sentence.is_ruled_out else left_out).append(sentence.span())
            continue
        found = sentence.counts()
        counts = found | sentence.corrected
        overruled += [(len(rows), unit, found[unit]) for unit in sentence.corrected if counts[unit] != found[unit]]
        spans.append(sentence.span())
        rows.append([counts[unit] for unit in rules.units])
        lengths.append(len(sentence.words))
        lemmas += [word.lemma for word in sentence.words]
        spelling.append("".join([word.form + " " for word in sentence.words]))
    vocabulary, numbers = number(lemmas)
    return SentenceCounts(
        spans=np.array(spans, np.int64).reshape(-1, 2),
        counted=rules.units,
        table=np.array(rows, np.int32).reshape(len(rows), len(rules.units)).T,
        lengths=np.array(lengths, np.int32),
        overruled=overruled,
        left_out=np.array(left_out, np.int64).reshape(-1, 2),
        ruled_out=np.array(ruled_out, np.int64).reshape(-1, 2),
        vocabulary=list(vocabulary),
        lemmas=numbers,
        spelling="".join(spelling),
        lacking=rules.lacking,
        caveats=rules.caveats,
    )


def _joined(parts: Sequence[tuple[int, Rules]], cache: Cache, progress: Progress) -> SentenceCounts:
    each = count_texts([rules for _, rules in parts], cache, progress)
    vocabulary, numbers = number([lemma for part in each for lemma in part.vocabulary])
    befores = accumulate((len(part.vocabulary) for part in each), initial=0)
    firsts = accumulate(map(len, each), initial=0)
    return replace(
        each[0],
        spans=np.concatenate([part.spans + offset for part, (offset, _) in zip(each, parts, strict=True)]),
        table=np.concatenate([part.table for part in each], axis=1),
        lengths=np.concatenate([part.lengths for part in each]),
        overruled=[
            (first + sentence, unit, count)
            for part, first in zip(each, firsts, strict=False)
            for sentence, unit, count in part.overruled
        ],
        left_out=np.concatenate([part.left_out + offset for part, (offset, _) in zip(each, parts, strict=True)]),
        ruled_out=np.concatenate([part.ruled_out + offset for part, (offset, _) in zip(each, parts, strict=True)]),
        vocabulary=list(vocabulary),
        lemmas=np.concatenate([numbers[before + part.lemmas] for part, before in zip(each, befores, strict=False)]),
        spelling="".join(part.spelling for part in each),
    )
