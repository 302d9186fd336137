"""One sentence as a reader checks it: its parse, and each count with the words that were counted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engines.cache import Cache
from engines.contours.explanation import instances_in
from engines.contours.units import Rules
from engines.errors import LecternError
from engines.progress import Progress
from engines.text.document import Span


class ParsedWord(NamedTuple):
    """In Universal Dependencies, whatever the pipeline's own labels."""

    form: str
    pos: str
    relation: str
    head: int  # its own index if it is the root


@dataclass(frozen=True)
class SentenceDetail:
    span: Span
    text: str
    words: Sequence[ParsedWord]  # without punctuation; none without a parse
    found: Mapping[str, int]  # Lectern's counts
    corrected: Mapping[str, int]  # the reader's
    counted: Mapping[str, Sequence[str]]  # for each kind of clause or phrase, the words of each one
    is_left_out: bool


def sentence_detail(rules: Rules, span: Span, cache: Cache, progress: Progress) -> SentenceDetail:
    sentence = next((each for each in rules.all_sentences(cache, progress, span) if each.span() == span), None)
    if not sentence:
        raise LecternError("This sentence has changed. Choose it again.")
    text, words = rules.document.text, []
    if sentence.heads:
        nodes = sentence.universal_tree()
        shown = [node for node in nodes if node.pos != "PUNCT" or node.children or node.head is None]
        words = [ParsedWord(sentence.forms[n.index], n.pos, n.dep, shown.index(n.head or n)) for n in shown]
    counted = {
        unit: [" … ".join(text[start:end] for start, end in each.spans) for each in instances_in(unit, 0, sentence)]
        for unit in sentence.heads
    }
    found = {unit: count for unit, count in sentence.counts().items() if unit in rules.units and unit != "S"}
    return SentenceDetail(span, text[slice(*span)], words, found, sentence.corrected, counted, sentence.is_left_out)
