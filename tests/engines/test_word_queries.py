"""The query engine and the counts, against a scan of the same words one by one."""

from collections import Counter
from fnmatch import fnmatchcase
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2_contingency

from engines.cache import Cache, digest
from engines.progress import silent
from engines.text.document import Document, Kind, Piece, assemble
from engines.text.index import Corpus, index_shard, join_shards
from engines.words import matching
from engines.words.collocations import Cooccurrence, collocates
from engines.words.concordance import Arrangement, Collocate, search
from engines.words.corpus import Scope
from engines.words.frequencies import Counting, frequencies
from engines.words.matching import SearchQuery, find
from engines.words.places import locate_shard
from engines.words.query import QueryError, query_for, read_query

WORDS = ["cat", "cats", "dog", "ran", "run"]
# Each term of a query, with the runs of words that it stands for.
TERMS = {
    "cat": [["cat"], ["cats"]],
    '"cat"': [["cat"]],
    "[run]": [["ran"], ["run"]],
    "r?n": [["r?n"]],
    "*": [["*"]],
    "*s|dog": [["*s"], ["dog"]],
    '("dog ran" | dog)': [["dog", "ran"], ["dog"]],
}
GAPS = {"": [0], "...": range(6), "{1}": [1], "{1,2}": [1, 2]}

texts = st.lists(st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=9), min_size=1), min_size=2, max_size=3)
phrases = st.lists(st.tuples(st.sampled_from(list(GAPS)), st.sampled_from(list(TERMS))), min_size=1, max_size=3)


@pytest.fixture(scope="module")
def scope_of(tmp_path_factory):
    """All the texts but the first. A text is a list of sentences, and a sentence a list of words."""
    cache = Cache(tmp_path_factory.mktemp("words"))

    def build(texts):
        bodies = [" ".join(", ".join(words).capitalize() + "." for words in text) for text in texts]
        documents = [Document(body, "", "en", *assemble([Piece(Kind.PARAGRAPH, body)])) for body in bodies]
        corpus = Corpus(cache, digest(bodies))
        index_shard(corpus, documents, silent)
        locate_shard(corpus, documents, silent)
        join_shards(corpus, [corpus.key], silent)
        return Scope(corpus, tuple(range(1, len(texts))))

    return build


def scanned(words, phrase):
    """The spans of each way of writing the phrase, but for those that hold a shorter one of the same way."""
    for runs in product(*(TERMS[term] for _, term in phrase)):
        spans = set()
        for gaps in product([0], *(GAPS[gap] for gap, _ in phrase[1:])):
            pattern = [part for gap, run in zip(gaps, runs, strict=True) for part in ["*"] * gap + run]
            fitting = range(len(words) - len(pattern) + 1)
            spans |= {(at, at + len(pattern) - 1) for at in fitting if all(map(fnmatchcase, words[at:], pattern))}
        yield tuple(len(run) for run in runs), spans


def lies_in(one, other):
    return one != other and other[0] <= one[0] and one[1] <= other[1]


@given(texts, st.lists(phrases, min_size=1, max_size=2))
def test_the_engine_finds_what_a_scan_finds(scope_of, texts, alternatives):
    typed = " | ".join(" ".join(part for pair in phrase for part in pair).split(" ", 1)[1] for phrase in alternatives)
    wanted, before = [], sum(map(len, texts[0]))
    for words in (sentence for text in texts[1:] for sentence in text):
        shortest = set()
        for phrase in alternatives:
            by_shape = {}
            for shape, spans in scanned(words, phrase):
                by_shape.setdefault(shape, set()).update(spans)
            for spans in by_shape.values():
                shortest |= {span for span in spans if not any(lies_in(other, span) for other in spans)}
        outermost = sorted(span for span in shortest if not any(lies_in(span, other) for other in shortest))
        wanted += [(before + first, before + last) for first, last in outermost]
        before += len(words)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(matching, "AT_ONCE", 4)
        assert list(zip(*find(scope_of(texts), SearchQuery(read_query(typed)), silent), strict=True)) == wanted


@given(texts, st.integers(1, 5))
def test_frequencies_and_dispersion_are_as_defined(scope_of, texts, length):
    counts = [
        Counter(" ".join(words[at : at + length]) for words in text for at in range(len(words) - length + 1))
        for text in texts[1:]
    ]
    sizes = np.array([sum(map(len, text)) for text in texts[1:]])
    rows = list(frequencies(scope_of(texts), Counting(length), silent).rows())
    total = sum(counts, Counter())
    assert [(row["word"], row["frequency"]) for row in rows] == sorted(total.items(), key=lambda row: (-row[1], row[0]))
    for row in rows:
        in_texts = np.array([its[row["word"]] for its in counts])
        assert row["texts"] == np.count_nonzero(in_texts)
        assert row["dispersion"] == pytest.approx(abs(in_texts / in_texts.sum() - sizes / sizes.sum()).sum() / 2)


@given(texts, st.integers(0, 3), st.integers(1, 3))
def test_collocates_are_scored_against_all_pairs_and_open_as_many_lines(scope_of, texts, left, right):
    pairs = [
        (node, other)
        for text in texts[1:]
        for words in text
        for at, node in enumerate(words)
        for other in words[max(0, at - left) : at] + words[at + 1 : at + 1 + right]
    ]
    scope, dog, cooccurrence = scope_of(texts), SearchQuery(read_query("dog")), Cooccurrence(left, right)
    rows = list(collocates(scope, dog, cooccurrence, 1, True, silent).rows())
    assert {row["word"]: row["frequency"] for row in rows} == Counter(other for node, other in pairs if node == "dog")
    for row in rows:
        cells = Counter((node == "dog", other == row["word"]) for node, other in pairs)
        table = np.array([[cells[is_dog, is_word] for is_word in (True, False)] for is_dog in (True, False)])
        if table.sum(0).all() and table.sum(1).all():
            test = chi2_contingency(table, correction=False, lambda_="log-likelihood")
            observed, expected = table[0, 0], test.expected_freq[0, 0]
            scores = [test.statistic, np.log2(observed / expected), (observed - expected) / observed**0.5]
            assert [row["log_likelihood"], row["mi"], row["t"]] == pytest.approx(scores, abs=1e-9)
        assert (
            len(search(scope, dog, Arrangement(), Collocate(row["word"], cooccurrence), silent).shown)
            == row["frequency"]
        )


@pytest.mark.parametrize(
    ("typed", "place"),
    [
        ('the "free will', 4), ("free) will", 4), ("... will", 0), ("free ...", 5), ("free {3,1} will", 5),
        ("free {x} will", 5), ("free|", 5), ("free | | will", 7), ("light/NOM", 0), ("[free will]", 0), ("—", 1),
        ("(" * 50, 10),
    ],
)  # fmt: skip
def test_a_query_that_cannot_be_read_says_where(typed, place):
    with pytest.raises(QueryError) as refused:
        read_query(typed)
    assert refused.value.place == place


@given(st.text('ab *?|()[]{},1."“/ORNUP-…'))
def test_any_typing_is_read_or_refused_and_any_selection_can_be_asked_for(typed):
    try:
        assert all(read_query(typed))
    except QueryError as error:
        assert 0 <= error.place <= len(typed)
    if query := query_for([typed]):
        assert len(read_query(query)) == 1
