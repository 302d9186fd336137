"""What the trees know about a candidate: from its document, from the corpus, and from the editors' past choices."""

from dataclasses import dataclass

import numpy as np

from engines.arrays import Flags, Integers, Reals
from engines.keywords.ranker.keys import Keys, joined
from engines.keywords.ranker.phrases import LONGEST_TAG, Phrases
from engines.keywords.ranker.reading import KINDS, Gap, Words
from engines.keywords.terms import Role
from engines.text.document import Kind

Columns = dict[str, Reals | Integers | Flags]

EARLY = 150


@dataclass(frozen=True, eq=False)
class Members:
    """The words of each candidate's first occurrence, candidate by candidate."""

    words: Integers
    owners: Integers
    offsets: Integers
    weights: Reals  # stop words count next to nothing

    @classmethod
    def of(cls, phrases: Phrases) -> "Members":
        first = phrases.firsts[phrases.offsets]
        lengths = phrases.lasts[phrases.offsets] - first + 1
        offsets, owners = np.cumsum(lengths) - lengths, np.repeat(np.arange(len(first)), lengths)
        words = (first - offsets)[owners] + np.arange(len(owners))
        weights = np.where(phrases.words.forms["is_stop"][words], 0.01, 1.0)
        return cls(words, owners, offsets, weights / np.bincount(owners, weights)[owners])

    def mean(self, of_members: Reals | Integers | Flags) -> Reals:
        return np.bincount(self.owners, self.weights * of_members).astype(float)

    def spread(self, name: str, of_members: Reals | Integers) -> Columns:
        mean = self.mean(of_members)
        content = np.where(self.weights < 0.05, mean[self.owners], of_members)
        return {
            f"mean {name}": mean,
            f"least {name}": np.minimum.reduceat(content, self.offsets),
            f"most {name}": np.maximum.reduceat(content, self.offsets),
        }


def words_in_documents(words: Words) -> tuple[Integers, Integers]:
    """The first place of each distinct stem of each document, and for each running word which of those it is."""
    _, places, which = np.unique(joined(words.documents, words.forms["stem"]), return_index=True, return_inverse=True)
    return places, which


def text_features(phrases: Phrases) -> Columns:
    """The features that come from the document alone."""
    words, firsts, lasts, counts = phrases.words, phrases.firsts, phrases.lasts, phrases.counts
    forms, gaps, members = words.forms, words.gaps, Members.of(phrases)
    first, last = firsts[phrases.offsets], lasts[phrases.offsets]
    length = words.lengths[phrases.documents]
    in_title, in_abstract, in_heading = (
        words.kinds == KINDS.index(k) for k in (Kind.TITLE, Kind.ABSTRACT, Kind.HEADING)
    )
    is_content = forms["role"] != Role.OTHER.value
    opens = (gaps[firsts] > Gap.SPACE) | ~is_content[firsts - 1]
    closes = (gaps[lasts + 1] > Gap.SPACE) | ~is_content[lasts + 1]
    in_sentence = ~(in_title | in_heading)[firsts] & ((gaps[firsts] < Gap.FULL_STOP) | (lasts > firsts))
    is_name = in_sentence & forms["is_capital"][firsts] & forms["is_capital"][lasts]
    places, which = words_in_documents(words)
    word_counts = np.bincount(which)[which]
    final = words.positions[firsts[phrases.offsets + counts - 1]]
    columns: Columns = {
        "count": counts,
        "density": counts / length,
        "document length": length,
        "first position": words.positions[first],
        "first share": words.positions[first] / length,
        "reach": (final - words.positions[first]) / length,
        "earliness": phrases.total(1 / (1 + words.positions[firsts] / EARLY)),
        "in title": phrases.total(in_title[firsts]),
        "in abstract": phrases.total(in_abstract[firsts]),
        "in headings": phrases.total(in_heading[firsts]),
        "words": last - first + 1,
        "terms": np.bincount(members.owners, gaps[members.words] != Gap.HYPHEN),
        "characters": words.ends[last] - words.starts[first],
        "stop words": np.bincount(members.owners, forms["is_stop"][members.words]),
        "verbs and numbers": members.mean(~is_content[members.words]),
        "ends in a noun": forms["role"][last] == Role.NOUN.value,
        "opens": phrases.mean(opens),
        "closes": phrases.mean(closes),
        "stands alone": phrases.total(opens & closes),
        "name": (phrases.total(is_name) + 0.01) / (phrases.total(in_sentence) + 0.1),
        "acronym": members.mean(forms["is_upper"][members.words]),
        "before an acronym": phrases.total((gaps[lasts + 1] == Gap.OPENING_BRACKET) & forms["is_upper"][lasts + 1]),
        "set off": phrases.total(
            np.isin(gaps[firsts], (Gap.QUOTE, Gap.OPENING_BRACKET)) & (gaps[lasts + 1] > Gap.SLASH)
        ),
        "dictionary form": phrases.mean(forms["is_lemma"][lasts]),
        "as written": phrases.mean(_stem_keys(phrases) == phrases.keys[phrases.owners]),
        "title words": members.mean(in_title[places][which][members.words]),
        "words' first position": members.mean(words.positions[places][which][members.words]),
        "share of first word": counts / word_counts[first],
        "share of last word": counts / word_counts[last],
        "last commonness": forms["zipf"][last],
        **members.spread("commonness", forms["zipf"][members.words]),
        **members.spread("word count", np.log(word_counts[members.words])),
    }
    longer, shorter = nested(phrases, counts.astype(float), 0.0)
    return columns | {"share in a longer phrase": longer / counts, "share of a part": counts / np.maximum(1, shorter)}


def prior(columns: Columns) -> Reals:
    """Log-odds by a fixed formula, which dominates the ranking while there is little to learn from."""
    is_one_off = (columns["count"] == 1) & (columns["words"] > 1)
    odds: Reals = (
        0.75 * np.log(columns["count"])
        + 0.25 * columns["mean word count"]
        - 0.5 * np.log(10 + columns["first position"])
        + 0.5 * (columns["in title"] > 0)
        + 1.5 * (columns["stands alone"] > 0)
        + np.array([0, 0, 1.5, 1.5, 1, 0])[np.minimum(columns["terms"], 5).astype(int)]
        - 0.5 * is_one_off * np.maximum(0, np.log(columns["document length"] / EARLY))
        - 0.5 * (columns["stop words"] > 0)
        - 3.0 * columns["verbs and numbers"]
        - 1.0 * (columns["ends in a noun"] == 0)
        + 1.0 * columns["name"]
        - 0.5 * columns["mean commonness"].astype(float).clip(2.5, 6)
    )
    return odds - 1


def nested(phrases: Phrases, values: Reals, lowest: float) -> tuple[Reals, Reals]:
    """For each candidate, the highest value among the longer ones that hold it, and among the shorter ones in it."""
    extra = phrases.lasts - phrases.firsts
    grid = np.full((min(LONGEST_TAG, extra.max()) + 2, len(phrases.words.gaps) + 1), lowest, np.float32)
    grid[extra, phrases.firsts] = values[phrases.owners]
    around, within = np.full((2, *grid.shape), lowest, np.float32)
    for row in reversed(range(len(grid) - 1)):
        above = np.maximum(grid[row + 1], around[row + 1])
        around[row] = np.maximum(above, np.roll(above, 1))
    for row in range(1, len(grid)):
        below = np.maximum(grid[row - 1], within[row - 1])
        within[row] = np.maximum(below, np.roll(below, -1))
    return phrases.most(around[extra, phrases.firsts]), phrases.most(within[extra, phrases.firsts])


def traits(phrases: Phrases) -> dict[str, tuple[Keys, Integers]]:
    """Properties that a candidate shares with others. How often those others were chosen is a feature.

    For each, keys and the candidates that they belong to: a candidate's words, their grammar, and their neighbours.
    """
    words, members = phrases.words, Members.of(phrases)
    stems, endings, tags, gaps = words.forms["stem"], words.forms["ending"], words.tags, words.gaps
    first, last = phrases.firsts[phrases.offsets], phrases.lasts[phrases.offsets]
    candidates, is_single = np.arange(len(first)), (first == last).astype(np.int8)
    early = np.arange(len(phrases.owners)) - phrases.offsets[phrases.owners] < 3
    firsts, lasts, owners = phrases.firsts[early], phrases.lasts[early], phrases.owners[early]

    def beside(values: Keys, neighbours: Integers, gap: Integers) -> Keys:
        return np.where(gap > Gap.SPACE, gap.astype(np.uint64), values[neighbours])

    before, after = (firsts - 1, gaps[firsts]), (lasts + 1, gaps[lasts + 1])
    pattern = _folded(joined(tags, gaps == Gap.HYPHEN), first, last)
    relations = words.relations
    listed = {
        "first word": (joined(stems[first], is_single), candidates),
        "last word": (joined(stems[last], is_single), candidates),
        "last lemma": (joined(words.forms["lemma"][lasts], is_single[owners], words.forms["is_upper"][lasts]), owners),
        "words": (stems[members.words], members.owners),
        "first ending": (joined(endings[first], is_single), candidates),
        "last ending": (joined(endings[last], is_single), candidates),
        "pattern": (pattern, candidates),
        "word before": (beside(stems, *before), owners),
        "word after": (beside(stems, *after), owners),
        "grammar before": (joined(beside(tags, *before), beside(relations, *before), tags[firsts]), owners),
        "grammar after": (joined(beside(tags, *after), relations[lasts], tags[lasts]), owners),
        "ending after": (beside(endings, *after), owners),
        "ending before": (beside(endings, *before), owners),
    }
    return {
        name: (joined(keys, np.full(len(keys), slot)), its) for slot, (name, (keys, its)) in enumerate(listed.items())
    }


def _stem_keys(phrases: Phrases) -> Keys:
    return _folded(phrases.words.forms["stem"], phrases.firsts, phrases.lasts)


def _folded(of_words: Keys, firsts: Integers, lasts: Integers) -> Keys:
    """One key for each run of words."""
    keys = of_words[firsts]
    for step in range(1, (lasts - firsts).max() + 1):
        longer = np.flatnonzero(firsts + step <= lasts)
        keys[longer] = joined(keys[longer], of_words[firsts[longer] + step])
    return keys
