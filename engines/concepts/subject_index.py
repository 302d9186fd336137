"""A corpus's concepts, as the index at the back of a book lists them.

A concept is a noun or a short noun phrase that a work uses far more than its language does, dwells on, or names in its
headings. Nouns are told by the words around them, as tagging a shelf of books would take half an hour.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from engines.arrays import Flags, Integers, Reals, best_among, best_first
from engines.concepts.passages import Passages, load_old_spellings, load_passages
from engines.progress import Progress
from engines.text.commonness import general_frequency
from engines.text.index import Corpus, CorpusIndex, load_index

# For each language, the words that stand before a noun, and those that join two. "De" also stands before verbs.
BEFORE_NOUNS = {
    "en": ("the of a an his their our its my in by with for from", "of"),
    "fr": ("le la les l du des un une sa son ses leur notre", "de d du"),
    "es": ("el la los las del un una su sus", "de del"),
    "it": ("il lo la i gli le l del della dell dei delle un una", "di del della"),
    "pt": ("o a os as do da dos das um uma", "de do da"),
    "nl": ("de het een van zijn hun", "van"),
    "de": ("der die das den dem des ein eine einer eines von", "der des"),
}
# Nouns that any argument is made of, and the apparatus of a book.
EMPTY_NOUNS = frozenset(
    """thing way case kind sort manner instance example respect regard account means mean fact point place number
    time day year hand purpose occasion rest contrary former latter following present proof prop note corollary chapter
    section sect book page footnote ii iii iv vi vii viii ix use degree subject question answer end order view
    part preface introduction appendix contents essay deal better best great little general opposite whole second
    vain strong inferior supreme difficulty objection comparison consideration hath doth say accompanied
    chose façon sorte fois cas manière ding art weise fall cosa modo manera caso vez""".split()
)
CANDIDATES, FEWEST_ENTRIES, MOST_ENTRIES, WORDS_AN_ENTRY = 2_500, 30, 500, 300
# The share of a word's uses in which it stands as a noun does.
NOUN_SHARE = 0.22
# A phrase's words stand together this many times more often than by chance.
PHRASE_LIFT = 12
PHRASE_WEIGHT = 3.0
RELATED, SHARED_RUNS = 6, 2
# A heading that names a concept counts as so many uses of it, at its most key and most dwelt on.
HEADING_USES = 12
MOST_DWELLING = 0.6
# A work's rate of a word is drawn toward the corpus's, as if it had so many more words of that.
PRIOR_WORDS = 10_000
SAMPLES = 30
NEVER_ALONE = {"priori": "a priori", "posteriori": "a posteriori"}


class IndexEntry(NamedTuple):
    name: str
    weight: float
    passages: int
    # The documents that have it, and in how many passages.
    documents: list[int]
    counts: list[int]
    related: list[str]
    samples: Sequence[int] = ()  # of its passages; of a topic's, the best


@dataclass(frozen=True, eq=False)
class Candidates:
    names: list[str]
    terms: list[frozenset[int]]
    expected: Reals  # its share of running words in the language at large
    is_phrase: Flags
    # Sparse matrices of counts, with a column for each.
    by_passage: Any
    by_run: Any
    by_heading: Any  # a row for each document


def subject_index(corpus: Corpus, is_listed: Flags, documents: Integers, progress: Progress) -> list[IndexEntry]:
    """The concepts of the listed passages, the weightiest first. `documents` has each passage's document."""
    passages, found = load_passages(corpus), load_candidates(corpus)
    listed = np.flatnonzero(is_listed & ~passages.is_table)
    words = max(1, int(passages.lengths[listed].sum()))
    by_passage, by_run = found.by_passage[listed], found.by_run[np.flatnonzero(is_listed[passages.runs.main_passages])]
    counts, in_runs = by_passage.sum(axis=0), (by_run > 0).sum(axis=0)
    # By chance, this many runs would hold it. Fewer do if the texts dwell on it.
    scattered = by_run.shape[0] * -np.expm1(-counts / max(1, by_run.shape[0]))
    dwelling = np.clip((scattered + SHARED_RUNS) / (in_runs + SHARED_RUNS) - 0.85, 0.1, MOST_DWELLING)
    weights = _weights(found, by_passage, documents[listed], passages.lengths[listed], dwelling)
    is_used = (counts >= _fewest_uses(words)) & ((by_passage > 0).sum(axis=0) >= min(2, len(listed)))
    chosen = best_among(
        np.flatnonzero(is_used), weights, min(MOST_ENTRIES, max(FEWEST_ENTRIES, words // WORDS_AN_ENTRY))
    )
    holders = (by_passage[:, chosen] > 0).tocsc()
    related = _related(by_run[:, chosen], [found.terms[one] for one in chosen])
    entries = []
    for place, one in enumerate(chosen.tolist()):
        members = listed[holders.indices[holders.indptr[place] : holders.indptr[place + 1]]]
        names = [found.names[chosen[other]] for other in related[place]]
        entry = entry_of(found.names[one], float(weights[one]), documents[members], names)
        entries.append(entry._replace(samples=members[:: 1 + len(members) // SAMPLES].tolist()))
    return entries


def _weights(found: Candidates, by_passage: Any, documents: Integers, lengths: Integers, dwelling: Reals) -> Reals:
    """The root of the sum of each work's squared weight, so that a short book's own terms stand beside a long one's."""
    from scipy import sparse

    places, rows = np.unique(documents, return_inverse=True)
    owners = sparse.csr_array((np.ones(len(rows)), (rows, np.arange(len(rows)))), (len(places), len(rows)))
    uses, words = (owners @ by_passage).tocoo(), np.bincount(rows, lengths, len(places))
    overall = uses.sum(axis=0) / max(1, words.sum())
    rates = (uses.data + PRIOR_WORDS * overall[uses.col]) / (words[uses.row] + PRIOR_WORDS)
    evened = uses.data * np.sqrt((words.sum() / max(1, len(words)) + PRIOR_WORDS) / (words[uses.row] + PRIOR_WORDS))
    in_text = np.bincount(uses.col, evened * np.log1p(rates / found.expected[uses.col]) ** 2, len(overall))
    headings = np.sqrt(found.by_heading[places]).sum(axis=0) * HEADING_USES
    in_headings = headings * (np.log1p(overall / found.expected) * MOST_DWELLING) ** 2
    return np.asarray(np.sqrt((in_text * dwelling**2 + in_headings) * np.where(found.is_phrase, PHRASE_WEIGHT, 1)))


def entry_of(name: str, weight: float, documents: Integers, related: list[str]) -> IndexEntry:
    """`documents` has the document of each of its passages."""
    places, counts = np.unique(documents, return_counts=True)
    return IndexEntry(name, weight, len(documents), places.tolist(), counts.tolist(), related)


def _fewest_uses(words: int) -> int:
    return 2 if words < 20_000 else 3 if words < 200_000 else 6


def _related(by_run: Any, terms: Sequence[frozenset[int]]) -> list[list[int]]:
    """For each column, those that share most runs with it for their frequency, by Dice's coefficient."""
    holds = (by_run > 0).astype(np.float32)
    together = (holds.T @ holds).toarray()
    sizes = np.maximum(together.diagonal(), 1)
    beyond_chance = together - np.outer(sizes, sizes) / max(1, by_run.shape[0])
    dice = np.where(together >= SHARED_RUNS, beyond_chance / np.add.outer(sizes, sizes), 0)
    return [
        [
            other
            for other in best_first(row, 4 * RELATED).tolist()
            if row[other] > 0 and terms[one].isdisjoint(terms[other])
        ][:RELATED]
        for one, row in enumerate(dice)
    ]


@lru_cache(1)
def load_candidates(corpus: Corpus) -> Candidates:
    from scipy import sparse

    index, passages = load_index(corpus), load_passages(corpus)
    forms, passage_of_word, is_content = passages.running_words()
    listed = [BEFORE_NOUNS.get(language) for language in index.languages]
    before = np.array(
        [form in its[0].split() if its else True for form, its in zip(index.forms, listed, strict=True)], bool
    )
    joins = np.array(
        [its is not None and form in its[1].split() for form, its in zip(index.forms, listed, strict=True)], bool
    )
    is_unlisted = np.array([its is None for its in listed], bool)
    is_word = is_content & np.array([len(form) > 2 or not form.isascii() for form in index.forms], bool)

    def shifted(flags: Flags, steps: int) -> Flags:
        """For each word, the flag of the word so many steps on, if that is in the same passage."""
        others = np.arange(len(flags)) + steps
        within = np.clip(others, 0, max(0, len(flags) - 1))
        return np.asarray(flags[within] & (passage_of_word[within] == passage_of_word) & (within == others))

    # "Lawes" is counted, and listed, as "laws".
    modern = load_old_spellings(corpus, ()).modern_forms()
    as_modern = np.array([modern.get(form, form) for form in range(len(index.forms))], int)
    word, terms = is_word[forms], passages.terms_of(as_modern[forms]).astype(np.int64)
    opens, closes = shifted(before[forms], -1) | is_unlisted[forms], ~shifted(word, 1) | is_unlisted[forms]
    # "Of Justice" shows a noun that seldom has an article.
    ends_of_headings = np.cumsum(index.block_lengths)[~index.block_is_passage & (index.block_lengths > 1)] - 1
    subjects = index.words[ends_of_headings[before[index.words[ends_of_headings - 1]]]]
    shapes = [
        (0, word, (opens & closes) | np.isin(forms, subjects)),
        (1, word & shifted(word, 1), opens & shifted(closes, 1)),
        (2, word & shifted(joins[forms], 1) & shifted(word, 2), opens & shifted(closes, 2)),
    ]
    uses = np.bincount(terms[word], minlength=len(passages.terms))
    found = [
        candidate
        for last, is_start, is_noun in shapes
        for candidate in _of_shape(passages, terms, uses, np.flatnonzero(is_start), last, is_noun)
    ]
    names, kept, expected = [], [], []
    for starts, last, nouns in sorted(found, key=lambda one: -len(one[0]) * (PHRASE_WEIGHT**2 if one[1] else 1))[
        :CANDIDATES
    ]:
        spellings, times = np.unique(
            forms[nouns[:: 1 + len(nouns) // 200, None] + np.arange(last + 1)], axis=0, return_counts=True
        )
        is_modern = (as_modern[spellings] == spellings).all(axis=1)
        spelt = spellings[(times + times.max() * is_modern).argmax()].tolist()
        lemmas = [index.lemmas[form] for form in spelt]
        if lemmas[0 if last == 2 else -1] in EMPTY_NOUNS or index.forms[spelt[0]] in EMPTY_NOUNS:
            continue
        name = " ".join(index.forms[form] for form in spelt)
        rates = [general_frequency(index.forms[form], index.languages[form]) or 1e-4 for form in {spelt[0], spelt[-1]}]
        names.append(" ".join(NEVER_ALONE.get(word, word) for word in name.split()))
        kept.append((starts, last))
        expected.append(max(min(rates) / (30 if last else 1), 2e-6))
    positions = np.concatenate([np.zeros(0, int), *(starts for starts, _ in kept)])
    columns = np.repeat(np.arange(len(kept)), [len(starts) for starts, _ in kept]).astype(int)

    def counted(owner_of_word: Integers, owners: int) -> Any:
        return sparse.csr_array(
            (np.ones(len(columns), np.float32), (owner_of_word[positions], columns)), (owners, len(kept))
        )

    ends = [(int(terms[starts[0]]), int(terms[starts[0] + last]), last) for starts, last in kept]
    return Candidates(
        names,
        [frozenset((first, final)) for first, final, _ in ends],
        np.array(expected),
        np.array([last > 0 for _, last in kept], bool),
        counted(passage_of_word, len(passages)),
        counted(passages.runs.of_word, len(passages.runs)),
        _in_headings(index, passages.terms_of(as_modern), ends),
    )


def _in_headings(index: CorpusIndex, term_of_form: Integers, ends: Sequence[tuple[int, int, int]]) -> Any:
    """A sparse matrix of documents × candidates. `ends` has each one's first and last term, and the steps between."""
    from scipy import sparse

    is_heading = np.repeat(~index.block_is_passage, index.block_lengths)
    terms = term_of_form[index.words[is_heading]].tolist()
    blocks = np.repeat(np.arange(len(index.block_lengths)), index.block_lengths * ~index.block_is_passage).tolist()
    columns = {its: column for column, its in enumerate(ends)}
    named = {
        (blocks[start], column)
        for steps in (0, 1, 2)
        for start in range(len(terms) - steps)
        if blocks[start] == blocks[start + steps]
        and (column := columns.get((terms[start], terms[start + steps], steps))) is not None
    }
    rows, its_columns = np.array(sorted(named), int).reshape(-1, 2).T
    shape = len(index.block_counts), len(ends)
    return sparse.csr_array((np.ones(len(rows)), (index.document_of_block[rows], its_columns)), shape)


def _of_shape(
    passages: Passages, terms: Integers, uses: Integers, starts: Integers, last: int, is_noun: Flags
) -> list[tuple[Integers, int, Integers]]:
    """For each candidate: where it starts, the steps to its last word, and where it stands as a noun."""
    keys = terms[starts] * len(uses) + terms[starts + last]
    order = np.argsort(keys, kind="stable")
    _, firsts, counts = np.unique(keys[order], return_index=True, return_counts=True)
    if not len(firsts):
        return []
    starts = starts[order]
    nouns = np.add.reduceat(is_noun[starts].astype(int), firsts)
    is_kept = (counts >= _fewest_uses(len(terms))) & (nouns >= np.maximum(1, NOUN_SHARE * counts))
    if last:
        first_terms, last_terms = terms[starts[firsts]], terms[starts[firsts] + last]
        by_chance = uses[first_terms] * uses[last_terms] / len(terms)
        is_kept &= (counts >= PHRASE_LIFT * by_chance) & (first_terms != last_terms)
    found = (starts[first : first + count] for first, count in zip(firsts[is_kept], counts[is_kept], strict=True))
    return [(its, last, its[is_noun[its]]) for its in found]
