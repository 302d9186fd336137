"""Japanese words, parts of speech and sentences, by the Sudachi tokenizer that spaCy uses. It is an optional extra."""

import importlib.util
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import regex

from engines.errors import LecternError
from engines.text.document import Span

JAPANESE = "ja"
DISTRIBUTIONS = ("sudachipy", "sudachidict_core")
MISSING = (
    "Texts in Japanese can be read, but analysing them needs the extra lectern-workbench[japanese]. To add it, run "
    "“pip install sudachipy sudachidict-core” where Lectern is installed, and start Lectern again."
)
SCRIPT = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}ーｰﾞﾟ〆]")
# Sudachi takes 65,535 bytes after its own normalisation, which can turn one character into 33 bytes.
# So a text is fed in lines, and a long line is cut after a full stop, a comma or a space if it has one.
CHUNK = regex.compile(r"[^\n]{1,1900}(?=\n|\Z)|[^\n]{1,1900}[。．！？]|[^\n]{1,1900}[、，\p{Zs}]|[^\n]{1,1900}")
FULL_STOP = regex.compile(r"[。｡．！？!?]+")
OPENING, CLOSING = regex.compile(r"[\p{Ps}\p{Pi}]"), regex.compile(r"[\p{Pe}\p{Pf}]")
MAY_BE_NOUN = regex.compile(r"\P{Hiragana}[きぎしちびみりえけげせてべめれ]?$")
PREFIX, SUFFIXES = "接頭辞", ("接尾辞-名詞的", "接尾辞-形状詞的")


class Morpheme(NamedTuple):
    start: int
    end: int
    lemma: str
    pos: str  # Universal Dependencies'
    tag: str  # UniDic's


def is_installed() -> bool:
    return all(importlib.util.find_spec(name) for name in DISTRIBUTIONS)


def word_breaks(text: str) -> list[int]:
    """The offsets at which a word begins beside Japanese script. Latin words such as "word2vec" are left whole."""
    return [start for start, _, _ in _analyse(text) if start and SCRIPT.search(text, start - 1, start + 1)]


def morphemes(text: str) -> list[Morpheme]:
    """Words and punctuation in order, without white space."""
    from spacy.lang.ja import resolve_pos
    from spacy.parts_of_speech import NAMES

    found = [(start, end, entry) for start, end, entry in _analyse(text) if not text[start:end].isspace()]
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


def sentence_starts(text: str, tokens: Sequence[Span], sentence_per_line: bool) -> Iterator[int]:
    """The index of each token that opens a sentence. A full stop within brackets or a quotation ends none."""
    depth, has_ended = 0, False
    for here, (start, end) in enumerate(tokens):
        is_stop = bool(FULL_STOP.fullmatch(text, start, end))
        if here == 0 or "\n" in text[tokens[here - 1][1] : start]:
            depth, has_ended = 0, False
            yield here
        elif has_ended and not is_stop and not CLOSING.match(text, start):
            has_ended = False
            yield here
        if OPENING.match(text, start) and CLOSING.search(text, end):
            depth += 1
        elif CLOSING.match(text, start):
            depth = max(0, depth - 1)
        has_ended |= is_stop and not depth and not sentence_per_line


def lone_part_of_speech(form: str) -> str:
    """Out of context, a suffix such as 素 and a verb's stem such as 受け may well be part of a noun."""
    if MAY_BE_NOUN.search(form):
        return "NOUN"
    return next((word.pos for word in morphemes(form)), "X")


def dictionary_form(form: str) -> str:
    """走る for 走っ. What is more than one word stays as it is."""
    entries = [entry for _, _, entry in _analyse(form)]
    return str(entries[0].dictionary_form()) if len(entries) == 1 else form


def standard_spelling(form: str) -> str:
    """The same for all of a word's inflections and spellings, such as サーバ and サーバー. It serves as a stem."""
    entries = [entry for _, _, entry in _analyse(form)]
    return str(entries[0].normalized_form()) if len(entries) == 1 else form


def narrow(form: str) -> str:
    """SVM for ＳＶＭ."""
    return unicodedata.normalize("NFKC", form)


def _with_suffix(word: Morpheme, suffix: Morpheme) -> str:
    return word.pos if word.pos in ("NUM", "PRON") else "NOUN" if suffix.pos == "NOUN" else "ADJ"


def _analyse(text: str) -> Iterator[tuple[int, int, Any]]:
    # A tokenizer is cheap to make, and two threads can't share one. Mode A gives the shortest units, as ChaSen does.
    tokenizer = _dictionary().tokenizer(mode="A")
    for chunk in CHUNK.finditer(text):
        for entry in tokenizer.tokenize(chunk[0]):
            if entry.end() > entry.begin():
                yield chunk.start() + entry.begin(), chunk.start() + entry.end(), entry


@cache
def _dictionary() -> Any:
    if not is_installed():
        raise LecternError(MISSING)
    from sudachipy import Dictionary

    return Dictionary()
