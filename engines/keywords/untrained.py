"""The keyword methods that need no training: a fixed formula over noun phrases, alone or with embeddings."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from statistics import fmean

from engines.keywords.candidates import Candidate, candidate_at, candidates_of
from engines.keywords.forms import Occurrence, written_form
from engines.keywords.frequencies import phrase_finder
from engines.keywords.suggestions import Knowledge, Suggestion
from engines.keywords.tagset_matching import listed_tags_in
from engines.keywords.terms import terms_of
from engines.progress import Progress
from engines.text.commonness import general_frequency
from engines.text.document import Document, Kind
from engines.text.embeddings import embed
from engines.text.words import folded_words, is_stop_word

# Longer phrases are rarer by nature, and are what editors mostly choose.
LENGTH_BONUS = {1: 0.0, 2: 1.5, 3: 1.5, 4: 1.0}
# The Zipf scale: 3 is once in a million words, 6 once in a thousand.
RARE_WORD, COMMON_WORD = 2.5, 6.0
LONGEST_ACRONYM = 6
# In a long text, a phrase that occurs only once, and not near the start, is never suggested.
LONG_TEXT, OPENING = 1_500, 300
# Beyond the length of an abstract, a phrase that matters is usually repeated.
SHORT_TEXT_CHARACTERS = 1_000
# A tag of the house's list must beat the longer phrases that hold it.
LISTED_BONUS = 2.0
RERANKED = 40
MEANING_WEIGHT = 3.0


def by_statistics(document: Document, knowledge: Knowledge, progress: Progress) -> Iterator[Suggestion]:
    finder = phrase_finder(knowledge.corpus, False)
    terms = terms_of(document, knowledge.pipelines.get(document.language), knowledge.corpus.cache, progress)
    word_counts = Counter(stem for term in terms for stem in term.stems)

    def score_of(candidate: Candidate) -> float:
        return _score(candidate, document, word_counts, finder.document_frequency(candidate.stems) > 1)

    scored = [
        (score_of(candidate), candidate, "")
        for candidate in candidates_of(terms, document.language)
        if len(terms) < LONG_TEXT or len(candidate.occurrences) > 1 or candidate.occurrences[0].position < OPENING
    ]
    for tag, spans in listed_tags_in(document, knowledge.tagset).items():
        if listed := candidate_at(spans, terms):
            scored.append((score_of(listed) + LISTED_BONUS, listed, tag))
    for score, candidate, tag in sorted(scored, key=lambda entry: -entry[0]):
        places = [Occurrence(o.start, o.end, o.kind, o.opens_sentence) for o in candidate.occurrences]
        yield Suggestion(tag or written_form(places, document), score, [(place.start, place.end) for place in places])


def by_statistics_and_meaning(document: Document, knowledge: Knowledge, progress: Progress) -> Iterator[Suggestion]:
    """The best by statistics, moved up or down by their cosine to the opening of the document."""
    assert knowledge.encoder
    ranking = by_statistics(document, knowledge, progress)
    best = list(islice(ranking, RERANKED))
    vectors = embed(
        [document.analysed_text.lstrip()[:4_000], *(s.phrase for s in best)], knowledge.encoder, knowledge.device
    )
    rescored = [
        replace(suggestion, score=suggestion.score + MEANING_WEIGHT * float(cosine))
        for suggestion, cosine in zip(best, vectors[1:] @ vectors[0], strict=True)
    ]
    yield from sorted(rescored, key=lambda suggestion: -suggestion.score)
    yield from ranking


def _score(candidate: Candidate, document: Document, word_counts: Counter[str], recurs_in_corpus: bool) -> float:
    """A sum of log-odds. The round weights were chosen on training splits; see docs/methods/keyword-methods.md."""
    places, first = candidate.occurrences, candidate.occurrences[0]
    forms = [document.text[place.start : place.end] for place in places]
    mid_sentence = [
        form
        for form, place in zip(forms, places, strict=True)
        if not place.opens_sentence and place.kind not in (Kind.TITLE, Kind.HEADING)
    ]
    is_name = bool(mid_sentence) and all(form[0].isupper() and form.split()[-1][0].isupper() for form in mid_sentence)
    is_acronym = all(form.isupper() and len(form) <= LONGEST_ACRONYM for form in forms) and bool(mid_sentence)
    is_one_off_phrase = len(places) == 1 and candidate.content_words > 1
    content = [stem for stem in candidate.stems if len(stem) > 2] or candidate.stems
    return (
        0.75 * math.log(len(places))
        + 0.25 * fmean(math.log(word_counts[stem]) for stem in content)
        - 0.5 * math.log(10 + first.position)
        + 0.5 * (first.kind == Kind.TITLE)
        + 1.5 * any(place.stands_alone for place in places)
        + LENGTH_BONUS[candidate.content_words]
        - 0.5 * is_one_off_phrase * max(0.0, math.log(len(document.text) / SHORT_TEXT_CHARACTERS))
        - 0.5 * bool(candidate.links)
        + 1.0 * is_name
        + 1.0 * is_acronym
        + 0.5 * recurs_in_corpus
        - 0.5 * _commonness(forms[0], document.language)
    )


def _commonness(phrase: str, language: str) -> float:
    """How common the phrase's words are in the language at large, on the Zipf scale; alike for all if unknown."""
    words = [word for word in folded_words(phrase, language) if not is_stop_word(word, language)]
    zipf = [math.log10(1 + 1e9 * general_frequency(word, language)) for word in words]
    return min(COMMON_WORD, max(RARE_WORD, fmean(zipf))) if zipf else COMMON_WORD
