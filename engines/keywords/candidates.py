"""The phrases of a document that could be keywords: noun phrases and their parts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from engines.keywords.terms import Role, Term
from engines.text.document import Document, Kind
from engines.text.words import lemma

MOST_CONTENT_WORDS = 4
ADJECTIVE_AFTER_NOUN = frozenset({"ca", "es", "fr", "gl", "it", "pt", "ro"})
# Where nouns decline, the text seldom has the form that an editor would write.
DECLINING = frozenset("be bs cs el et fi hr hu is la lt lv pl ru sk sl sr tr uk".split())
CONTENT = (Role.NOUN, Role.MODIFIER)


class Occurrence(NamedTuple):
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
    occurrences: list[Occurrence] = field(default_factory=list)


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
            Occurrence(phrase[0].start, phrase[-1].end, first, phrase[0].kind, alone, phrase[0].opens_sentence)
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


def spelling(candidate: Candidate, document: Document) -> str:
    """The form that an editor would write: the commonest, in the case that it has inside a sentence."""
    language = document.language
    running = [o for o in candidate.occurrences if o.kind not in (Kind.TITLE, Kind.HEADING)] or candidate.occurrences
    inside = [o for o in running if not o.opens_sentence]
    forms = Counter(document.text[o.start : o.end] for o in inside or running)
    if language in DECLINING:
        if len(candidate.stems) == 1:
            return lemma(forms.most_common(1)[0][0], language)
        return max(forms, key=lambda form: (_words_in_lemma_form(form, language), forms[form]))
    form = forms.most_common(1)[0][0]
    first_word = form.split()[0]
    is_capitalised_by_position = not inside and form[1:].islower() and lemma(first_word, language).islower()
    return form.lower() if is_capitalised_by_position else form


def _words_in_lemma_form(form: str, language: str) -> int:
    return sum(lemma(word, language).lower() == word.lower() for word in form.split())
