"""The sentence of a passage that best carries a concept, and whether it defines it. Light enough for the window."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import regex

from engines.text.document import Span
from engines.text.keys import matching_key
from engines.text.sentences import sentence_starts
from engines.text.words import WORD

TOKEN = regex.compile(r"\b(?:Mr|Mrs|Ms|Dr|St|etc|vs|Sect|Prop|PROP|Cor|Def|Ax|Pt)\.|(?:\p{L}\.){2,}|&c\.|\w+|\.{3}|\S")
# A paragraph's own number, which belongs to its place and not to its first sentence.
OWN_NUMBER = regex.compile(
    r"(?:(?i:sect|prop|definition|axiom|lemma|§)\.? ?)?(?:\d+[A-Z]?|[IVXLC]+)\.\s+"
    r"|(?:Proof|Note|Corollary)[ IVX]*\.(?:--|—)"
)
FEWEST_WORDS = 6
# As shares of the weight of the concept's word. Without a cost for each word, the longest sentence would mostly win.
FOCUS_WEIGHT, SHORTNESS_WEIGHT, WORD_COST = 0.1, 0.5, 0.002

# Stands in the text for the concept's words, so that the patterns are compiled once for all concepts.
TERM = "\ue000"
ASIDE = (
    r"[\W_]??(?:,? (?:or|and) [\w-]+(?: [\w-]+)?)?"
    r"(?:,? ?\([^()]{1,40}\)|, [\w' -]{1,32},|,? (?:then|therefore|here|properly|in general))*,?"
)
ARTICLE = r"(?:(?:the |this )?(?:word|term|name)s? |the |an? |l[ea] |l['’]|d(?:er|ie|as|em) )?[\W_]?"
OPENING = r"(?:^|[.;:!?]\W* |\b(?i:for|now|thus|hence|so|that|say),? )\W?"
SOMEONE_MEANS = r"(?:I|we|is|are|he|they)(?: \w+){0,3}? (?:mean|meant|understand|understood|intend)\b"
IS_DEFINED = r"(?:(?:may|can|might|must)(?: \w+)? be defined|is defined|I take to be|I define|we define)\b"
CONSISTS = r"(?:means|consist(?:s|eth) in|is (?:nothing (?:else )?but|no other than))\b"
# "Autonomy is the basis of dignity" says what it does, and not what it is.
NO_GENUS = (
    r"(?:basis|cause|source|foundation|ground|result|effect|object|subject|end|work|part|matter|one|first|best)\b"
)
DEFINING = [
    rf"\b(?i:by) {ARTICLE}(?:\w+ )?{TERM}{ASIDE} {SOMEONE_MEANS}",
    rf"\b(?:meant?|understand|understood) by {ARTICLE}{TERM}[\W_]?,? (?:is|nothing|no|the|an?|that|all|only|not)\b",
    rf"{TERM}{ASIDE} (?:signifi(?:es|eth)\b|denotes\b|{IS_DEFINED})",
    rf"{OPENING}{ARTICLE}(?:\w+ )?{TERM}(?: of \w+)?{ASIDE} {CONSISTS}",
    rf"{OPENING}{ARTICLE}{TERM}{ASIDE} is (?:(?:the|an?) (?!{NO_GENUS})\w+ (?:of|which|by|whereby)|that which)\b",
    rf"^\W?(?i:the) \w+ {TERM} of \w+ is to\b",
    rf"\b(?:I|we) (?:shall |will |may )?(?:call|term|define) {ARTICLE}{TERM}[\W_]?(?:[.,;:]| as\b| to be\b)",
    rf"\b(?:is|are) (?:\w+ )?(?:called|termed) {ARTICLE}{TERM}[\W_]?[.;]",
    rf"(?i:\bpar) {ARTICLE}{TERM}\W?,? (?:j['’]entends|nous entendons|on entend)",
    rf"\b(?i:j['’]appelle|j['’]entends par|on appelle) {ARTICLE}{TERM}",
    rf"(?i:\bunter) {ARTICLE}{TERM}\W? versteh",
    rf"\b(?:[Ii]ch (?:nenne|verstehe unter)|nenne ich) {ARTICLE}{TERM}",
    rf"(?i:\bpor) {ARTICLE}{TERM}\W? (?:entiendo|entendemos|se entiende)",
    rf"(?i:\bпод) {TERM} (?:я |мы )?(?:понима|разуме)",
]
# Each pattern has one of these near the term. They are quick to look for, and most mentions have none.
CUE_BEFORE = re.compile("mean|underst|call|term|defin|appelle|entends|nenne|verstehe")
CUE_AFTER = re.compile(
    "is (?:the|an? |that|no|to)|mean|underst|intend|signif|denot|defin|take to|consist"
    "|entend|versteh|entiend|понима|разуме"
)
CUE_REACH = 40
# How much text on either side of the words the patterns need.
REACH = 90


class KeySentence(NamedTuple):
    span: Span  # within the passage
    defines: bool
    related: tuple[str, ...]  # words in it that stand for the concept's own


class Definitions:
    """Finds where a concept's words are defined. `spellings` has the forms of each word of each of its phrases."""

    def __init__(self, spellings: Sequence[Sequence[Sequence[str]]]) -> None:
        phrases = [
            r"[\s_-]+".join(f"(?:{'|'.join(re.escape(form.lower()) for form in forms)})" for forms in words)
            for words in spellings
            if all(words)
        ]
        # Without a flag or a look behind, the search skips straight to the words' first letters.
        self._words = re.compile(rf"(?:{'|'.join(phrases)})(?![^\W\d_])") if phrases else None

    def first_in(self, text: str) -> int | None:
        """The offset of the words, where the text first defines them."""
        lower = text.replace("İ", "I").lower()
        for found in self._words.finditer(lower) if self._words else ():
            start, end = found.span()
            has_cue = CUE_AFTER.search(lower, end, end + REACH) or CUE_BEFORE.search(lower, start - CUE_REACH, start)
            if not has_cue or text[start - 1 : start].isalpha():
                continue
            before = OWN_NUMBER.sub("", text[:start], 1) if start <= REACH else "x" + text[start - REACH : start]
            if _defining().match(f"{before}{TERM}{text[end : end + REACH]}", len(before) + 1):
                return start
        return None


@lru_cache(1)
def _defining() -> "regex.Pattern[str]":
    """It is tried only at the end of the term, and looks both ways from there."""
    halves = (pattern.split(TERM) for pattern in DEFINING)
    return regex.compile("|".join(f"(?<={before}{TERM}){after}" for before, after in halves))


def key_sentence(
    text: str, language: str, weights: Mapping[str, float], focus: float, defined_at: int | None
) -> KeySentence:
    """`weights` are by matching key. `focus` says where in the text, from 0 to 1, a tie is decided."""
    sentences = _sentences(text, language)
    if defined_at is not None:
        return KeySentence(next(span for span, _ in sentences if defined_at < span[1]), True, ())
    unit = max(weights.values(), default=1.0) if len(sentences) > 1 else 0

    def worth(sentence: tuple[Span, dict[str, str]]) -> float:
        (start, end), words = sentence
        distance = abs((start + end) / 2 / len(text) - focus)
        penalty = FOCUS_WEIGHT * distance + SHORTNESS_WEIGHT * (len(words) < FEWEST_WORDS) + len(words) * WORD_COST
        return sum(weights[key] for key in words.keys() & weights.keys()) - unit * penalty

    span, words = max(sentences, key=worth)
    related = sorted((key for key in words if key in weights), key=lambda key: -weights[key])
    return KeySentence(span, False, tuple(words[key] for key in related))


@lru_cache(20_000)
def _sentences(text: str, language: str) -> list[tuple[Span, dict[str, str]]]:
    """Each with its words, by their keys."""
    skipped = number.end() if (number := OWN_NUMBER.match(text)) and number.end() < len(text) else 0
    tokens = [found.span() for found in TOKEN.finditer(text, skipped)]
    starts = list(sentence_starts(text, tokens, False, language))
    spans = [
        (tokens[first][0], tokens[end - 1][1]) for first, end in zip(starts, [*starts[1:], len(tokens)], strict=True)
    ]
    return [(span, {key_of(word): word for word in WORD.findall(text, *span)}) for span in spans]


@lru_cache(2**16)
def key_of(word: str) -> str:
    return matching_key(word.lower())
