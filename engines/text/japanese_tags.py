"""Japanese parts of speech: Sudachi's tags, as spaCy maps them to Universal Dependencies."""

from typing import NamedTuple

import regex

from engines.text.japanese import SCRIPT, analyse

MAY_BE_NOUN = regex.compile(r"\P{Hiragana}[きぎしちびみりえけげせてべめれ]?$")
PREFIX, SUFFIXES = "接頭辞", ("接尾辞-名詞的", "接尾辞-形状詞的")


class Morpheme(NamedTuple):
    start: int
    end: int
    lemma: str
    pos: str  # Universal Dependencies'
    tag: str  # UniDic's


def morphemes(text: str) -> list[Morpheme]:
    """Words and punctuation in order, without white space."""
    from spacy.lang.ja import resolve_pos
    from spacy.parts_of_speech import NAMES

    found = [(start, end, entry) for start, end, entry in analyse(text) if not text[start:end].isspace()]
    tags = ["-".join(level for level in entry.part_of_speech()[:4] if level != "*") for _, _, entry in found]
    tagged, settled = [], None
    for (start, end, entry), tag, next_tag in zip(found, tags, [*tags[1:], None], strict=False):
        form = text[start:end]
        # A pair of tags can settle the part of speech of both words.
        pos, settled = (settled, None) if settled else resolve_pos(form, tag, next_tag)
        tagged.append(Morpheme(start, end, entry.dictionary_form() if SCRIPT.search(form) else form, NAMES[pos], tag))
    return tagged


def affixed_words(text: str) -> list[Morpheme]:
    """Morphemes with their prefixes and suffixes joined on, as a keyword can't begin inside 形態素 or 再構成."""
    joined: list[Morpheme] = []
    for here in morphemes(text):
        last = joined[-1] if joined and joined[-1].end == here.start else None
        is_latin = not SCRIPT.search(text, here.start - 1, here.start + 1) and text[here.start].isalnum()
        if last and last.pos != "PUNCT" and here.tag.startswith(SUFFIXES):
            joined[-1] = last._replace(end=here.end, lemma=text[last.start : here.end], pos=_with_suffix(last, here))
        elif last and (last.tag == PREFIX or (is_latin and text[here.start - 1].isalnum())):
            pos = "NOUN" if is_latin else here.pos
            joined[-1] = here._replace(start=last.start, lemma=text[last.start : here.end], pos=pos)
        else:
            joined.append(here)
    return joined


def lone_part_of_speech(form: str) -> str:
    """Out of context, a suffix such as 素 and a verb's stem such as 受け may well be part of a noun."""
    if MAY_BE_NOUN.search(form):
        return "NOUN"
    return next((word.pos for word in morphemes(form)), "X")


def _with_suffix(word: Morpheme, suffix: Morpheme) -> str:
    return word.pos if word.pos in ("NUM", "PRON") else "NOUN" if suffix.pos == "NOUN" else "ADJ"
