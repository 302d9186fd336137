"""Japanese words and sentences, by the Sudachi tokenizer that spaCy uses. It is an optional extra."""

import importlib.util
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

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


def is_installed() -> bool:
    return all(importlib.util.find_spec(name) for name in DISTRIBUTIONS)


def word_breaks(text: str) -> list[int]:
    """The offsets at which a word begins beside Japanese script. Latin words such as "word2vec" are left whole."""
    return [start for start, _, _ in analyse(text) if start and SCRIPT.search(text, start - 1, start + 1)]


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


def dictionary_form(form: str) -> str:
    """走る for 走っ. What is more than one word stays as it is."""
    entries = [entry for _, _, entry in analyse(form)]
    return str(entries[0].dictionary_form()) if len(entries) == 1 else form


def standard_spelling(form: str) -> str:
    """One spelling for a word's inflections and variants, such as サーバ and サーバー. It serves as a stem."""
    entries = [entry for _, _, entry in analyse(form)]
    return str(entries[0].normalized_form()) if len(entries) == 1 else form


def narrow(form: str) -> str:
    """SVM for ＳＶＭ."""
    return unicodedata.normalize("NFKC", form)


def analyse(text: str) -> Iterator[tuple[int, int, Any]]:
    """Sudachi's entries, each with its start and end."""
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
