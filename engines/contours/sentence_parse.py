"""Gets one sentence ready for a reader to check."""

from engines.cache import Cache
from engines.contours.explanation import instances_in
from engines.contours.sentence_detail import ParsedWord, SentenceDetail
from engines.contours.units import Rules
from engines.errors import LecternError
from engines.progress import Progress
from engines.text.document import Span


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
