"""A document reduced to what its contours are made from: counts for each sentence."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from engines.arrays import Integers, number
from engines.cache import Cache
from engines.contours.syntax import SYNTACTIC_UNITS, count_units
from engines.progress import Progress
from engines.text.document import Document, Span
from engines.text.parsing import Token, parse

UNIT_NAMES = {
    "W": "words",
    "C": "clauses",
    "T": "T-units",
    "DC": "dependent clauses",
    "CT": "complex T-units",
    "CP": "coordinate phrases",
    "CN": "complex nominals",
    "VP": "verb phrases",
    "LEX": "lexical words",
    "S": "sentences",
    "V": "different words",
}
# The rules for clauses and phrases read the labels of the English pipeline.
SYNTAX_LANGUAGES = frozenset({"en"})
HYPHENS = frozenset("-‐‑")
SPOKEN_SIGNS = frozenset("$%&£€")
UNLEXICAL_VERBS = frozenset({"be", "have", "sein", "haben"})
FLAT_ADVERBS = frozenset("deep early fast hard high late long loud low quick slow straight tight wide wrong".split())


@dataclass(frozen=True)
class SentenceCounts:
    spans: Sequence[Span]
    units: Mapping[str, Integers]  # only those that the document's language allows
    lemmas: Integers  # each word of the text, as the number of its lower-case lemma

    def __len__(self) -> int:
        return len(self.spans)


def count_sentences(document: Document, pipeline: Path | None, cache: Cache, progress: Progress) -> SentenceCounts:
    """Titles, headings and runs of mere punctuation are no sentences."""
    has_syntax = pipeline is not None and document.language in SYNTAX_LANGUAGES
    names = ["W", *(["LEX"] if pipeline else []), *(SYNTACTIC_UNITS if has_syntax else [])]
    spans, rows, lemmas = [], [], []
    for block, tokens in parse(document, pipeline, cache, progress):
        forms = [document.text[block.start + token.start : block.start + token.end] for token in tokens]
        words = _words(tokens, forms)
        if block.is_passage and words:
            spans.append((block.start + tokens[0].start, block.start + tokens[-1].end))
            lemmas += ["-".join(token.lemma.lower() for token in word) for word in words]
            row = {"W": len(words), "LEX": sum(any(map(_is_lexical, word)) for word in words)}
            rows.append(row | count_units(tokens, forms) if has_syntax else row)
    units = {name: np.array([row[name] for row in rows], np.int64) for name in names}
    return SentenceCounts(spans, units, number(lemmas)[1])


def _words(tokens: Sequence[Token], forms: Sequence[str]) -> list[list[Token]]:
    """Any token but punctuation. A clitic is a word, and the parts of a hyphenated compound are one."""
    words: list[list[Token]] = []
    for index, (token, form) in enumerate(zip(tokens, forms, strict=True)):
        if any(map(str.isalnum, form)) or form in SPOKEN_SIGNS:
            if words and forms[index - 1] in HYPHENS and words[-1][-1].end + 1 == token.start:
                words[-1].append(token)
            else:
                words.append([token])
    return words


def _is_lexical(token: Token) -> bool:
    """Lu's definition: nouns, adjectives, full verbs, and adverbs that are or come from adjectives."""
    lemma = token.lemma.lower()
    if token.pos == "ADV":
        return token.tag == "ADJD" or lemma in FLAT_ADVERBS or (lemma.endswith("ly") and lemma != "only")
    return token.pos in ("NOUN", "PROPN", "ADJ") or (token.pos == "VERB" and lemma not in UNLEXICAL_VERBS)
