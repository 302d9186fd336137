"""The title-and-headings classifier as a keyword method."""

import math
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from engines.cache import Cache
from engines.keywords.candidates import Candidate, candidates_of
from engines.keywords.forms import Occurrence, written_form
from engines.keywords.outline.classifiers import Weights, train
from engines.keywords.outline.elements import DEFAULT_SCOPE, Paper
from engines.keywords.outline.features import labelled_words, words_in
from engines.keywords.suggestions import Knowledge, Suggestion
from engines.keywords.terms import terms_of
from engines.progress import Progress, silent
from engines.text.document import Document, Kind

OUTLINE = (Kind.TITLE, Kind.HEADING)
# By a phrase's number of content words. Like the other weights, it is rounded from a fit on training papers.
LENGTH_BONUS = {1: 0.0, 2: 1.5, 3: 1.0, 4: 0.5}


def learn(papers: Sequence[Paper], progress: Progress = silent) -> Weights:
    """Maximum entropy on the words of titles and headings. It needs no model, and takes under a second."""
    labelled = [pair for paper in papers if paper.keywords for pair in labelled_words(paper, DEFAULT_SCOPE)]
    return train("maxent", labelled, seed=0) if labelled else Weights()


def word_scores(document: Document, weights: Weights) -> dict[str, float]:
    """By stem, the log-odds that a word of the title or headings is part of a keyword."""
    return {word.stem: weights.score(word) for word in words_in(document, DEFAULT_SCOPE)}


def outline_phrases(
    document: Document, weights: Weights, cache: Cache, progress: Progress, whole_only: bool = False
) -> Iterator[Suggestion]:
    """The phrases of the title and headings, best first: by their words' scores, and their use in the whole text.

    `whole_only` leaves out those that are everywhere a piece of a longer phrase.
    """
    scores = word_scores(document, weights)
    scored = [
        (_score(candidate, scores), candidate)
        for candidate in candidates_of(terms_of(document, None, cache, progress), document.language)
        if any(place.kind in OUTLINE for place in candidate.occurrences)
        and all(stem in scores for stem in candidate.stems)
        and (not whole_only or any(place.stands_alone for place in candidate.occurrences))
    ]
    for score, candidate in sorted(scored, key=lambda pair: -pair[0]):
        spans = [(place.start, place.end) for place in candidate.occurrences]
        yield Suggestion(written_form(Occurrence.all_at(spans, document), document), score, spans)


def by_structure(document: Document, knowledge: Knowledge, progress: Progress) -> Iterator[Suggestion]:
    return outline_phrases(document, knowledge.outline_weights, knowledge.corpus.cache, progress)


def _score(candidate: Candidate, scores: Mapping[str, float]) -> float:
    places = candidate.occurrences
    alone = [place for place in places if place.stands_alone]
    return (
        (fmean(scores[stem] for stem in candidate.stems) + math.log(len(places) * (1 + len(alone))) - candidate.links)
        / 2
        + LENGTH_BONUS[candidate.content_words]
        + any(place.kind in OUTLINE for place in alone)
        + (places[0].kind == Kind.TITLE)
    )
