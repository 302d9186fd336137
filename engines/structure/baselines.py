"""What the classifiers are measured against: nouns, TF-IDF and compound terms."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from statistics import geometric_mean

import numpy as np

from engines.cache import Cache, digest
from engines.keywords.outline.elements import WIDEST_SCOPE, within
from engines.keywords.outline.places import Stems, stemmed_blocks
from engines.keywords.terms import Role, terms_of
from engines.progress import silent
from engines.text.document import Document
from engines.text.index import Corpus
from engines.text.models import cache_name
from engines.text.words import REMEMBERED_WORDS, fold, is_stop_word

WITHIN_COMPOUND = ("", " ", "-", "・")


@dataclass(frozen=True)
class WordStatistics:
    """By stem."""

    nouns: list[str]  # of the title, headings and abstract
    counts: dict[str, int]  # in the whole paper
    compound_scores: dict[str, float]


def statistics_of(document: Document, pipeline: Path | None, cache: Cache) -> WordStatistics:
    key = digest(Corpus.of(cache, [document.fingerprint()]).key, cache_name(pipeline) if pipeline else None)
    return cache.load_or_make(WordStatistics, key, lambda: _statistics(document, pipeline, cache))


def _statistics(document: Document, pipeline: Path | None, cache: Cache) -> WordStatistics:
    terms = terms_of(within(document, WIDEST_SCOPE), pipeline, cache, silent)
    by_role = {role: {stem for term in terms if term.role == role for stem in term.stems} for role in Role}
    # The body is not tagged. Words that the outline shows to be neither noun nor adjective are taken as its verbs.
    verbs = by_role[Role.OTHER] - by_role[Role.NOUN] - by_role[Role.MODIFIER]
    counts: Counter[str] = Counter()
    compounds = Counter(_compounds(document, verbs, counts))
    return WordStatistics(sorted(by_role[Role.NOUN]), dict(counts), compound_scores(compounds))


def compound_scores(compounds: Mapping[Stems, int]) -> dict[str, float]:
    """For each word, the best FLR among its compounds.

    FLR is a compound's frequency times the geometric mean, over its parts, of how often each has a neighbour on its
    left and on its right, plus one. This is the idea behind the paper's Gensen Web, whose own code was not compared.
    """
    left: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for compound, frequency in compounds.items():
        for first, second in pairwise(compound):
            right[first] += frequency
            left[second] += frequency
    best: dict[str, float] = {}
    for compound, frequency in compounds.items():
        score = frequency * geometric_mean([side[word] + 1 for word in compound for side in (left, right)])
        for word in compound:
            best[word] = max(score, best.get(word, 0.0))
    return best


def tf_idf(papers: Sequence[WordStatistics]) -> list[dict[str, float]]:
    """For each paper, a word's count in it times ln(papers / papers that have the word)."""
    holders = Counter(stem for paper in papers for stem in paper.counts)
    idf = {stem: math.log(len(papers) / count) for stem, count in holders.items()}
    return [{stem: count * idf[stem] for stem, count in paper.counts.items()} for paper in papers]


def best_cut(rankings: Sequence[Sequence[bool]]) -> int:
    """How many words to take from the top of each ranking for the best F-measure. True marks a word of a keyword."""
    longest = max(1, *map(len, rankings))
    hits, taken = np.zeros(longest), np.zeros(longest)
    for ranking in rankings:
        hits[: len(ranking)] += np.array(ranking, bool)
        taken[: len(ranking)] += 1
    return int(np.argmax(hits.cumsum() / np.maximum(1, taken.cumsum() + hits.sum()))) + 1


def _compounds(document: Document, verbs: Collection[str], counts: Counter[str]) -> Iterator[Stems]:
    """The runs of words between stop words, verbs and punctuation. Adds all words to `counts`."""
    for block, _, spans, stems in stemmed_blocks(document):
        counts.update(stems)
        text, run, last_end = document.text_of(block), list[str](), 0
        for (start, end), stem in zip(spans, stems, strict=True):
            is_member = stem not in verbs and _is_content(text[start:end], document.language)
            if run and not (is_member and text[last_end:start] in WITHIN_COMPOUND):
                yield tuple(run)
                run = []
            if is_member:
                run.append(stem)
            last_end = end
        if run:
            yield tuple(run)


@lru_cache(REMEMBERED_WORDS)
def _is_content(form: str, language: str) -> bool:
    return any(map(str.isalpha, form)) and not is_stop_word(fold(form, language), language)
