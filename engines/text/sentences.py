"""Sentence breaks, by rule over spaCy's tokens, which keep known abbreviations whole."""

from collections.abc import Iterator, Sequence

import regex

from engines.text.document import Span

TERMINAL = regex.compile(r"[.!?…。！？؟।]+")
CLOSING = regex.compile(r"""[\p{Pe}\p{Pf}\p{Pi}"'_*]+""")
# What may stand before a full stop without ending a sentence: an initial, a title, or a reference before its number.
ABBREVIATION = regex.compile(r"(?!I$)\p{Lu}|Capt|Col|Lt|Prof|Sgt|al|approx|[Cc]f|viz")
REFERENCE = regex.compile(r"(?i)art|ch|chap|col|deff?|eds?|eqs?|figs?|nos?|pp?|prop|refs?|sect?|vols?")
NUMERAL = regex.compile(r"\d.*|[IVXLC]+\.|[IVXLC]{2,}|[VXLC]")
LIST_MARKER = regex.compile(r"\d{1,3}[A-Za-z]?|[IVXLC]+|[ivxlc]+|\p{L}")
# After "etc." or "U.S." the full stop does double duty, which shows when one of these words follows.
OPENERS = frozenset("A An And But For He How However I If In It She So The There These They This Thus We You".split())
AMBIGUOUS_END = regex.compile(r"(?:\p{L}\.){2,}|Inc\.|Ltd\.|Co\.|Corp\.|Jr\.")
INTRODUCING = frozenset({"e.g.", "i.e."})


def sentence_starts(text: str, tokens: Sequence[Span], sentence_per_line: bool) -> Iterator[int]:
    """The index of each token that opens a sentence. `tokens` are the spans of one block, without white space."""
    forms = [text[start:end] for start, end in tokens]
    first = 0
    for here in range(len(tokens)):
        gap = text[tokens[here - 1][1] : tokens[here][0]]
        if here == 0 or "\n" in gap or (gap and not sentence_per_line and _opens_sentence(forms, first, here)):
            first = here
            yield here


def _opens_sentence(forms: Sequence[str], first: int, here: int) -> bool:
    last = here - 1
    while last > first and CLOSING.fullmatch(forms[last]):
        last -= 1
    if forms[last] == "I." and last > first and forms[last - 1].islower():
        return forms[here][0].isupper()  # the pronoun, which the tokenizer takes for an initial
    if not TERMINAL.fullmatch(forms[last]):
        return forms[here] in OPENERS and forms[last] not in INTRODUCING and bool(AMBIGUOUS_END.fullmatch(forms[last]))
    following = next((form for form in forms[here : here + 3] if form[0].isalnum()), "")
    if following[:1].islower() or forms[here] in ",;:" or TERMINAL.fullmatch(forms[here]) or last == first:
        return False
    if forms[last] != "." or last != here - 1:
        return True
    before = forms[last - 1]
    if last - first == 1 and LIST_MARKER.fullmatch(before):
        return False
    if REFERENCE.fullmatch(before) and NUMERAL.fullmatch(following):
        return False
    return not ABBREVIATION.fullmatch(before) or following in OPENERS - {"A", "I"}
