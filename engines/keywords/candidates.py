"""The phrases of a document that could be keywords: noun phrases and their parts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from engines.keywords.terms import Role, Term
from engines.text.document import Kind

MOST_CONTENT_WORDS = 4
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
            found[stems] = Candidate(stems, content_words, len(phrase) - content_words)
        continues_left = phrase[0].follows_on and terms[first - 1].role in CONTENT
        continues_right = last + 1 < len(terms) and terms[last + 1].follows_on and terms[last + 1].role in CONTENT
        alone = not (continues_left or continues_right)
        found[stems].occurrences.append(
            Place(phrase[0].start, phrase[-1].end, first, phrase[0].kind, alone, phrase[0].opens_sentence)
        )
    return list(found.values())


def _phrases(terms: Sequence[Term], language: str) -> Iterator[tuple[int, int, int]]:
    noun_first = language in ADJECTIVE_AFTER_NOUN
    for first, opening in enumerate(terms):
        if opening.role not in CONTENT or (noun_first and opening.role != Role.NOUN):
            continue
        content_words = 0
        for last in range(first, len(terms)):
            term = terms[last]
            if term.role == Role.OTHER or (last > first and not term.follows_on):
                break
            content_words += term.role in CONTENT
            if content_words > MOST_CONTENT_WORDS or last - first - content_words >= 2:
                break
            if term.role == Role.NOUN or (noun_first and term.role == Role.MODIFIER):
                yield first, last, content_words
