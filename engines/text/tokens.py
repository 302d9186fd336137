"""Tokens of text as people type it. spaCy's tokenizers expect edited prose, so the text is prepared for them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import regex

from engines.text.keys import lower_case
from engines.text.words import APOSTROPHE, RAISED_DIGITS, WORD, is_listed, is_stop_word, lemma

# The stops of other scripts, as the inside of a character class. Unicode leaves Tibetan's out of the property.
STOPS = r"\p{Sentence_Terminal}།༎"
EMOJI = regex.compile(
    r"(?![©®™‼⁉])[\p{Extended_Pictographic}\p{Regional_Indicator}]"
    r"[\p{Emoji_Modifier}\u200d\ufe0f\U000e0020-\U000e007f]*"
)
NUMBERS = r"\d{1,3}(?:(?:[,;–-]|[,;] )\d{1,3})*"
CITATION = regex.compile(
    # Set off by a space within a sentence it is a word, as it is in the treebanks: "as shown in [3]".
    rf"\[(?<=(?:[^\s(]|(?<!\bal)[.!?][\"”’»]? )\[){NUMBERS}\](?:(?:[,–-]|, )?\[{NUMBERS}\])*"
    r"(?::[\u200a ]?\d+(?:–\d+)?(?=\s+\p{Lu}|\s*$))?"  # Wikipedia adds the page
    r"|(?<=\S)\[(?:[a-z]|\^\w+|(?:note|nb|Anm\.) \d+|\p{Ll}+ needed)\](?!\w)"
    rf"|(?<=\p{{L}}{{3}}[.!?][\"”]?)(?:[†‡]+|\({NUMBERS}\))(?= \p{{Lu}}|$)"
    rf"|(?<=\p{{L}}{{3}}|[.,;:!?\"”’»)])[{RAISED_DIGITS}]+(?:[,˒⁻–-][{RAISED_DIGITS}]+)*"
    # A raised number that came down in pasting: "froze.12 Skaters".
    rf"|(?<=\b\p{{L}}\p{{Ll}}{{4,}}[.!?][\"”]?){NUMBERS}(?= \p{{Lu}}|$)"
)
OTHER_APOSTROPHE = regex.compile(r"(?<=\p{L})[´`ʼ′‘](?=\p{L})")
TYPOGRAPHY = regex.compile(r"[ſﬀ-ﬆ]|[´`ʼ′](?=\p{L})")
# Marks that spaCy leaves on their word in some languages.
LONE_MARK = regex.compile(
    rf"(?:(?![.!?])[{STOPS}])+|[‹›፡]|(?<=\p{{Devanagari}}|\p{{Bengali}})\|"
    r"|\.(?<=[^\P{L}\p{Latin}\p{Cyrillic}\p{Greek}]{3}\.)(?!\S)"
)
UNSPACED_STOP = regex.compile(
    r"""(?P<stop>[.!?](?<=(?P<before>\p{L}{2,}|\b\d+|[)”"]).)[.!?]{0,9})[”»)]?(?=[“„¿¡]?(?P<after>\p{L}+))"""
)
# A web address, a path, a call or a name in a program.
ADDRESS = regex.compile(r"[/\\@_=]|\w\(|\w\.\w+\.\w")
DOMAINS = frozenset("com org net edu gov io js co de fr it es eu us uk me ly ai".split())
SPLIT_BY_SPACY = regex.compile(rf"\p{{L}}(?:[:*_/·&״\"]|/-)\p{{L}}|\b[oO]{APOSTROPHE}\p{{L}}|\p{{Hebrew}}{APOSTROPHE}")
FEWEST_SHOUTED_WORDS = 3


class TypedToken(NamedTuple):
    start: int
    form: str  # as long as in the text, but with a plain apostrophe
    norm: str  # what a pipeline reads, such as "not" for "n't"


def tokenize(text: str, language: str, tokenizer: Callable[[str], Iterable[Any]]) -> list[TypedToken]:
    """White space, emoji and citation marks are no tokens."""
    edited = _edited(text)
    cuts = {0, len(text), *unspaced_breaks(text, language)}
    cuts.update(place for mark in LONE_MARK.finditer(edited) for place in mark.span())
    tokens = [
        TypedToken(start + token.idx, token.text, token.norm_)
        for start, end in pairwise(sorted(cuts))
        for token in tokenizer(edited[start:end])
        if not token.is_space
    ]
    return _with_whole_words(tokens, edited) if SPLIT_BY_SPACY.search(edited) else tokens


def unspaced_breaks(text: str, language: str) -> Iterator[int]:
    """Where a word follows a stop directly, and may open a sentence."""
    yield from (stop.end() for stop in _unspaced_stops(text, language))
    yield from (mark.end() for mark in LONE_MARK.finditer(text) if text[mark.end() : mark.end() + 1].isalnum())


def as_usually_typed(forms: Sequence[str], language: str) -> list[str]:
    """The tokens of a sentence, for a tagger. It would take every word in capitals for a name."""
    plain = [form if form.isascii() and form.isalnum() else _plain(form) for form in forms]
    if not _is_shouted(" ".join(plain)):
        return plain
    usual = [_usual_case(form, language) for form in plain]
    return [usual[0][:1].upper() + usual[0][1:], *usual[1:]]


def _plain(form: str) -> str:
    return TYPOGRAPHY.sub(lambda letter: lower_case(letter[0]), form)


def _usual_case(form: str, language: str) -> str:
    small = form.lower()
    if form == "I" and language == "en":
        return form
    is_capitalised = form.isalpha() and not is_stop_word(small, language) and lemma(small, language)[0].isupper()
    return small.capitalize() if is_capitalised else small


def _is_shouted(text: str) -> bool:
    return text.isupper() and len(text.split()) > FEWEST_SHOUTED_WORDS


def _edited(text: str) -> str:
    """Of the same length."""
    for left_out in (CITATION, EMOJI):
        text = left_out.sub(lambda found: " " * len(found[0]), text)
    text = OTHER_APOSTROPHE.sub("'", text)
    if _is_shouted(text):
        # The tokenizer knows "Don't" and "Mr.", but not "DON'T" and "MR."
        capitalised = regex.sub(r"\p{L}[\p{L}'’]+", lambda word: word[0].capitalize(), text)
        return capitalised if len(capitalised) == len(text) else text
    return text


def _unspaced_stops(text: str, language: str) -> Iterator[regex.Match[str]]:
    for stop in UNSPACED_STOP.finditer(text):
        before, after = stop["before"], stop["after"]
        around = text[max(0, stop.start() - 60) : stop.start()].rpartition(" ")[2]
        around += text[stop.start() : stop.start() + 60].partition(" ")[0]
        if ADDRESS.search(around):
            continue
        if stop["stop"] != ".":
            is_break = after[0].isupper() or "." not in stop["stop"]
        elif after[0].isupper() and (after[1:].islower() or after in ("I", "A")):
            # "Ph.D." has a single letter there, and "ASP.Net" a domain.
            is_break = after.lower() not in DOMAINS or (before.islower() and is_stop_word(after.lower(), language))
        elif text.isupper() or text.islower():
            is_word = len(before) > 2 and is_listed(before.lower(), language)
            is_break = is_word and after.lower() not in DOMAINS and is_stop_word(after.lower(), language)
        else:
            is_break = False
        if is_break:
            yield stop


def _with_whole_words(tokens: Sequence[TypedToken], text: str) -> list[TypedToken]:
    """Joins the pieces of a word such as "Schüler:innen"."""
    word_ends = {word.start(): word.end() for word in WORD.finditer(text) if SPLIT_BY_SPACY.search(word[0])}
    joined: list[TypedToken] = []
    for token in tokens:
        if joined and token.start < word_ends.get(joined[-1].start, 0):
            start = joined.pop().start
            form = text[start : token.start + len(token.form)]
            token = TypedToken(start, form, lower_case(form))
        joined.append(token)
    return joined
