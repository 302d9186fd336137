"""Sentence breaks, by rule over spaCy's tokens, which keep known abbreviations whole."""

from collections.abc import Iterator, Sequence

import regex

from engines.text.document import Span
from engines.text.tokens import EMOJI, STOPS, unspaced_breaks
from engines.text.words import is_listed, lemma

TERMINAL = regex.compile(rf"[.!?…{STOPS}]+")
# What a keyboard has in place of a script's own stop.
TYPED_STOPS = {"el": ";", "hy": ":", "hi": "|", "mr": "|", "ne": "|", "bn": "|", "pa": "|"}
CLOSING = regex.compile(r"""[\p{Pe}\p{Pf}\p{Pi}"'_*]+""")
# French sets these off by spaces.
SPACED_CLOSING = regex.compile(r"[»›](?!\S)")
# What may stand before a full stop without ending a sentence: an initial, a title, or a reference before its number.
ABBREVIATION = regex.compile(r"(?!I$)\p{Lu}|Capt|Col|Lt|Prof|Sgt|al|approx|[Cc]f|viz|MRS?|MS|DR|ST|PROF")
REFERENCE = regex.compile(r"(?i)art|ch|chap|col|deff?|eds?|eqs?|ext|figs?|nos?|pp?|prop|refs?|sect?|vols?")
NUMERAL = regex.compile(r"\d.*|[IVXLC]+\.|[IVXLC]{2,}|[VXLC]")
LIST_MARKER = regex.compile(r"\d{1,3}[A-Za-z]?|[IVXLC]+|[ivxlc]+|\p{L}")
# After "etc.", "U.S." or "vitamin C." the full stop also ends the sentence if one of these words follows.
OPENERS = frozenset(
    """A After An And As At But For He Her His How However I If In It Its On Our She So That The Their Then There These
    They This Thus We What When While You Your""".split()
)
INTRODUCING = frozenset("cf. Cf. Dr. e.g. E.g. i.e. I.e. Mr. Mrs. Ms. Mt. Prof. St. v. viz. vs.".split())
# A name such as "p53" or "mRNA" keeps its small letter at the start of a sentence, and Georgian has no capitals.
PLAIN_LOWER_CASE = regex.compile(r"(?!\p{Georgian})\p{Ll}[^\p{Lu}\d]*")
BULLETS = frozenset("•‣▪◦●")
# Speech written down without punctuation: a run of this many tokens, fewer than this share of them marks.
RUN_ON_TOKENS, RUN_ON_MARKS = 80, 0.02


def sentence_starts(text: str, tokens: Sequence[Span], sentence_per_line: bool, language: str) -> Iterator[int]:
    """The index of each token that opens a sentence. `tokens` are the spans of one block, without white space."""
    forms = [text[start:end] for start, end in tokens]
    has_capitals = not text.islower()
    unspaced = set(unspaced_breaks(text, language))
    if language in TYPED_STOPS:
        forms = ["?" if form == TYPED_STOPS[language] else form for form in forms]
    first = 0
    for here, (start, _) in enumerate(tokens):
        gap = text[tokens[here - 1][1] : start]
        if here == 0 or "\n" in gap:
            opens = True
        elif sentence_per_line or not (gap or start in unspaced) or SPACED_CLOSING.match(text, start):
            opens = False
        else:
            opens = _opens_sentence(forms, first, here, has_capitals) or _follows_emoji(forms, here, gap, language)
        if opens:
            first = here
            yield here


def is_unpunctuated(forms: Sequence[str]) -> bool:
    """Whether this is probably many sentences without punctuation, which the rules can't split."""
    return len(forms) >= RUN_ON_TOKENS and sum(form in ".,;:!?" for form in forms) < RUN_ON_MARKS * len(forms)


def _follows_emoji(forms: Sequence[str], here: int, gap: str, language: str) -> bool:
    """One stands for the stop if a common word follows with a capital. In "I ❤ Paris" it stands for a word."""
    form = forms[here]
    if gap == " " or not (EMOJI.search(gap) and form.istitle() and forms[here - 1].isalnum()):
        return False
    return form in OPENERS or (is_listed(form, language) and lemma(form, language).islower())


def _opens_sentence(forms: Sequence[str], first: int, here: int, has_capitals: bool) -> bool:
    if forms[here] in BULLETS:
        return True
    last = here - 1
    while last > first and CLOSING.fullmatch(forms[last]):
        last -= 1
    end = forms[last]
    if last == first or not TERMINAL.fullmatch(end[-1]):
        return False
    if end == "I." and forms[last - 1].islower():
        return forms[here][0].isupper()  # the pronoun, which the tokenizer takes for an initial
    following = next((form for form in forms[here : here + 3] if form[0].isalnum()), "")
    if not TERMINAL.fullmatch(end):
        return following in OPENERS and end not in INTRODUCING and forms[here] != "("
    if (has_capitals and PLAIN_LOWER_CASE.fullmatch(following)) or forms[here] in ",;:":
        return False
    if TERMINAL.fullmatch(forms[here]) or (end in ("...", "…") and following == "I"):
        return False
    if end != "." or last != here - 1:
        return True
    before = forms[last - 1]
    if last - first == 1 and LIST_MARKER.fullmatch(before):
        return False
    if REFERENCE.fullmatch(before) and NUMERAL.fullmatch(following):
        return False
    return not ABBREVIATION.fullmatch(before) or following in OPENERS - {"A", "I"}
