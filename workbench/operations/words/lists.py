"""The tables of words: frequencies, collocates and key words."""

from dataclasses import replace

from engines.errors import LecternError
from engines.words import collocations, frequencies, keyness
from engines.words.collocations import LONGEST_SPAN, Cooccurrence
from engines.words.frequencies import LONGEST_GRAM, Counting
from engines.words.matching import SearchQuery
from engines.words.query import needs_parse, read_query
from engines.words.results import WordTable
from workbench.operations.words.asking import Texts
from workbench.operations.work import Work


def word_list(texts: Texts, counting: Counting, work: Work) -> WordTable:
    if not 1 <= counting.length <= LONGEST_GRAM:
        raise LecternError(f"An n-gram has from 1 to {LONGEST_GRAM} words, not {counting.length}.")
    return texts.ask(work, frequencies.frequencies, counting)


def collocates(
    texts: Texts, query: str, cooccurrence: Cooccurrence, counting: Counting, work: Work, old_spellings: bool = False
) -> WordTable:
    """In alphabetical order."""
    sides = cooccurrence.left, cooccurrence.right
    if min(sides) < 0 or not 0 < max(sides) <= LONGEST_SPAN:
        raise LecternError(f"A span has up to {LONGEST_SPAN} words on each side, and at least one word in all.")
    parsed = SearchQuery(read_query(query), old_spellings)
    arguments = parsed, cooccurrence, counting.fewest, counting.stop_words
    with_parses = needs_parse(parsed.phrases) or bool(cooccurrence.relation)
    return texts.ask(work, collocations.collocates, *arguments, with_parses=with_parses)


def key_words(texts: Texts, reference: Texts | None, counting: Counting, work: Work) -> WordTable:
    """Against general usage, if there is no reference. A text that is on both sides counts only on the first."""
    if reference is None:
        if counting.by_lemma:
            raise LecternError("General usage is known for words as they are written, and not for lemmas.")
        return texts.ask(work, keyness.keyness, None, counting)
    if not (others := tuple(sorted(set(reference.places) - set(texts.places)))):
        raise LecternError("No text is left to compare with. Choose other texts, or compare with general usage.")
    return texts.ask(work, keyness.keyness, replace(reference, places=others).scope(), counting)
