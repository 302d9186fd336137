"""A document as the words that keywords are made of, each with its part of speech, parsed or guessed."""

from collections.abc import Iterator, Mapping
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

import regex

from engines.cache import Cache
from engines.keywords.names import name_spans
from engines.progress import Progress
from engines.text import japanese, japanese_tags
from engines.text.document import Document, Kind, Span
from engines.text.parsing import parse
from engines.text.words import APOSTROPHE, WORD, fold, is_stop_word, lemma, stems

# A word, or a compound such as "real-time", "Data.gov", "R&D", "U.S." or "C++".
TERM = regex.compile(
    rf"https?://\S+|(?:\p{{Lu}}\.){{2,}}|(?:{WORD.pattern})"
    rf"(?:(?:[-‐‑&]|\.(?=[\p{{Ll}}\p{{N}}])|(?<=\p{{Lu}})\.(?=\p{{Lu}}{{3}}\b))(?:{WORD.pattern}))*(?:\+\+|#)?"
)
# What may stand between two terms of one phrase.
WITHIN_PHRASE = regex.compile(rf"[ \u00a0]|{APOSTROPHE}")
POSSESSIVE = regex.compile(rf"(?<=\b\p{{Lu}}\p{{L}}+{APOSTROPHE})s \p{{L}}")  # after a name: "Parkinson's disease"
# A word that the tagger sees in pieces, or has never seen the like of: ".NET", "Schüler:innen".
SIGNED_NAME = regex.compile(r"\.\p{Lu}.*|\p{Lu}.*[:*_/·&]-?\p{L}+")


class Role(Enum):
    NOUN = auto()
    MODIFIER = auto()
    LINK = auto()  # "of", "de": may stand inside a phrase, never at its edge
    OTHER = auto()


class Term(NamedTuple):
    start: int
    end: int
    stems: tuple[str, ...]
    role: Role
    kind: Kind
    follows_on: bool  # no punctuation parts it from the term before
    opens_sentence: bool
    is_capitalised: bool = False
    words: int = 1  # a name may have several


LINKS = {
    "en": {"of"},
    "fr": {"de", "d", "du", "des", "la", "l", "à", "par", "en"},
    "es": {"de", "del", "la"},
    "it": {"di", "del", "della", "dei", "delle"},
    "pt": {"de", "da", "do", "das", "dos"},
}
PARSED_ROLES = {"NOUN": Role.NOUN, "PROPN": Role.NOUN, "ADJ": Role.MODIFIER}
MODIFYING_VERB = ("amod", "compound", "nk")

# With no tagger, the ending of the lemma tells verbs, adverbs and adjectives from nouns well enough.
VERB_OR_ADVERB = {
    "en": r".{3,}[^iops]ly",
    "et": r".{2,}(?:ma|lt)",
    "fr": r".{2,}(?:[^i]er|[fl]ier|ir|[nour]dre|ttre|uire|faire|crire|a[iî]tre|[ae]mment|[iïlrsuv]ement)",
    "hr": r".{2,}(?:[aeiu]ti|ći)",
    "lv": r".{2,}(?:[āēīoua]t|st|kt|ties)",
    "ru": r".+(?:[аеиуыя]ть|ться|[йс]ти|ечь)|.{3,}(?:нно|ьно|чно|жно)",
}
ADJECTIVE = {
    "et": r".{2,}(?:lik|line|lane)",
    "fr": r".{3,}(?:al|el|if|eux|able|ible|ique|é)",
    "hr": r".{2,}(?:[sčš]ki|ni|an)",
    "lv": r".{2,}(?:isks|īgs|ējs|āls)",
    "ru": r".{2,}(?:ый|[кгхшщчжн]ий|[кнв]ой)",
}


def terms_of(document: Document, pipeline: Path | None, cache: Cache, progress: Progress) -> list[Term]:
    if document.language == japanese.JAPANESE:
        return list(_japanese_terms(document))
    parsed = _parsed_roles(document, pipeline, cache, progress) if pipeline else None
    return list(_terms(document, parsed))


def _terms(document: Document, parsed: Mapping[int, Role] | None) -> Iterator[Term]:
    text, language = document.text, document.language
    links, name_ends = LINKS.get(language, ()), dict(name_spans(text, language))
    for block in (block for block in document.blocks if block.kind != Kind.EXCLUDED):
        last_end = None
        for start, end in _term_spans(text, block.start, block.end, name_ends):
            form = text[start:end]
            gap = "." if last_end is None else text[last_end:start]
            opens_sentence = any(mark in gap for mark in ".!?:\n")
            if form.lower() in links or (form == "s" and language == "en" and POSSESSIVE.match(text, start)):
                role = Role.LINK
            elif start in name_ends or (not form.isalnum() and SIGNED_NAME.fullmatch(form)):
                role = Role.NOUN
            elif _is_filler(form, language):
                role = Role.OTHER
            elif parsed is None:
                role = guessed_role(form, language, opens_sentence)
            else:
                role = parsed.get(end, Role.OTHER)
                # The tagger reads "based" in "model-based" as a verb, and "COVID-19" as ending in a number.
                role = Role.MODIFIER if role == Role.OTHER and "-" in form else role
            follows_on = bool(WITHIN_PHRASE.fullmatch(gap))
            shape = form[0].isupper(), 2 if " " in form else 1
            yield Term(start, end, stems(form, language), role, block.kind, follows_on, opens_sentence, *shape)
            last_end = end


def _term_spans(text: str, start: int, end: int, name_ends: Mapping[int, int]) -> list[Span]:
    """The terms that a name runs over are one."""
    spans: list[Span] = []
    name_end = 0
    for term in TERM.finditer(text, start, end):
        spans.append((spans.pop()[0], term.end()) if term.start() < name_end else term.span())
        name_end = max(name_end, name_ends.get(term.start(), 0))
    return spans


def _japanese_terms(document: Document) -> Iterator[Term]:
    """Sudachi finds and tags the words, as there are no spaces to go by."""
    for block in (block for block in document.blocks if block.kind != Kind.EXCLUDED):
        text, last_end = document.text_of(block), None
        for word in japanese_tags.affixed_words(text):
            form = text[word.start : word.end]
            if word_stems := stems(form, document.language):
                gap = "。" if last_end is None else text[last_end : word.start]
                role = Role.OTHER if _is_filler(form, document.language) else PARSED_ROLES.get(word.pos, Role.OTHER)
                span = block.start + word.start, block.start + word.end
                yield Term(*span, word_stems, role, block.kind, gap in ("", " ", "-", "・"), "。" in gap)
                last_end = word.end


def _is_filler(form: str, language: str) -> bool:
    """Whether it is a stop word, a number or a web address."""
    return is_stop_word(fold(form, language), language) or "://" in form or not any(map(str.isalpha, form))


def guessed_role(form: str, language: str, opens_sentence: bool) -> Role:
    if language == japanese.JAPANESE:
        return PARSED_ROLES.get(japanese_tags.lone_part_of_speech(form), Role.OTHER)
    base = lemma(form, language)
    if base[0].isupper() or (form[0].isupper() and not opens_sentence):
        return Role.NOUN
    if is_stop_word(base, language):
        return Role.OTHER
    if language == "en" and form.endswith("ed") and form.lower() != base:
        return Role.MODIFIER
    if language in VERB_OR_ADVERB and regex.fullmatch(VERB_OR_ADVERB[language], base):
        return Role.OTHER
    if language in ADJECTIVE and regex.fullmatch(ADJECTIVE[language], base):
        return Role.MODIFIER
    return Role.NOUN


def _parsed_roles(document: Document, pipeline: Path, cache: Cache, progress: Progress) -> dict[int, Role]:
    """By the offset at which a token ends, since the last part of a compound decides what it is."""
    return {
        block.start + token.end: Role.MODIFIER
        if token.pos == "VERB" and token.dep in MODIFYING_VERB
        else PARSED_ROLES.get(token.pos, Role.OTHER)
        for block, tokens in parse(document, pipeline, cache, progress)
        for token in tokens
    }
