"""The phrases of a document that could be keywords: noun phrases and their parts."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from engines.keywords.terms import Role, Term
from engines.text.document import Kind, Span

MOST_CONTENT_WORDS, MOST_LINKS = 4, 2
ADJECTIVE_AFTER_NOUN = frozenset({"ca", "es", "fr", "gl", "it", "pt", "ro"})
CONTENT = (Role.NOUN, Role.MODIFIER)


class Place(NamedTuple):
    start: int
    end: int
    position: int  # in terms from the start of the document
    kind: Kind
    stands_alone: bool  # not as part of a longer noun phrase
    opens_sentence: bool


@dataclass
class Candidate:
    stems: tuple[str, ...]
    content_words: int
    links: int
    occurrences: list[Place] = field(default_factory=list)


def candidates_of(terms: Sequence[Term], language: str) -> list[Candidate]:
    found: dict[tuple[str, ...], Candidate] = {}
    for first, last, content_words in _phrases(terms, language):
        phrase = terms[first : last + 1]
        stems = tuple(stem for term in phrase for stem in term.stems)
        if stems not in found:
            found[stems] = Candidate(stems, content_words, sum(term.role == Role.LINK for term in phrase))
        continues_left = phrase[0].follows_on and terms[first - 1].role in CONTENT
        continues_right = last + 1 < len(terms) and terms[last + 1].follows_on and terms[last + 1].role in CONTENT
        alone = not (continues_left or continues_right)
        found[stems].occurrences.append(
            Place(phrase[0].start, phrase[-1].end, first, phrase[0].kind, alone, phrase[0].opens_sentence)
        )
    _join_linked_names(list(found.values()), terms)
    return list(found.values())


def candidate_at(spans: Sequence[Span], terms: Sequence[Term]) -> Candidate | None:
    """A phrase that is known to be whole, such as a listed tag. None if it is everywhere only a piece of a term."""
    places, phrase = [], terms[:0]
    for start, end in spans:
        first = bisect_left(terms, start, key=lambda term: term.start)
        if within := terms[first : bisect_right(terms, end, key=lambda term: term.end)]:
            places.append(Place(start, end, first, within[0].kind, True, within[0].opens_sentence))
            phrase = phrase or within
    if not phrase:
        return None
    content_words = sum(term.words for term in phrase if term.role in CONTENT)
    stems = tuple(stem for term in phrase for stem in term.stems)
    return Candidate(stems, min(max(1, content_words), MOST_CONTENT_WORDS), 0, places)


def _join_linked_names(candidates: Sequence[Candidate], terms: Sequence[Term]) -> None:
    """Within a name that recurs, such as "Bank of England" or "Crohn's disease", no part stands alone."""
    edges: set[int] = set()
    for candidate in candidates:
        places = [place for place in candidate.occurrences if terms[place.position].is_capitalised]
        if candidate.links and len(places) > 1:
            edges |= {edge for place in places if place.stands_alone for edge in (place.start, place.end)}
    for candidate in candidates if edges else ():
        for index, place in enumerate(candidate.occurrences):
            if not candidate.links and (place.start in edges or place.end in edges):
                candidate.occurrences[index] = place._replace(stands_alone=False)


def _phrases(terms: Sequence[Term], language: str) -> Iterator[tuple[int, int, int]]:
    noun_first = language in ADJECTIVE_AFTER_NOUN
    for first, opening in enumerate(terms):
        if opening.role not in CONTENT or (noun_first and opening.role != Role.NOUN):
            continue
        content_words = links = 0
        for last in range(first, len(terms)):
            term = terms[last]
            if term.role == Role.OTHER or (last > first and not term.follows_on):
                break
            if term.role in CONTENT:
                content_words += term.words
            else:
                links += 1
            if content_words > MOST_CONTENT_WORDS or links > MOST_LINKS:
                break
            if term.role == Role.NOUN or (noun_first and term.role == Role.MODIFIER):
                yield first, last, content_words
