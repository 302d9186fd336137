"""The English word lists that five measures need, their stand-ins, and a user's own lists in any language."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import accumulate

import regex

from engines.cache import digest
from engines.contours.unit_names import OWN_LIST
from engines.contours.words import CLITICS, Word, plain
from engines.errors import LecternError
from engines.text.document import Span, normalise
from engines.text.words import lemma


@dataclass(frozen=True)
class WordList:
    title: str
    unit: str
    stand_in: int = 0  # how many of wordfreq's commonest lemmas replace it; 0 if nothing can


WORD_LISTS = {
    "anc": WordList("2,000 commonest words of the ANC", "ANC", 2_000),
    "bnc": WordList("2,000 commonest words of the BNC", "BNC", 2_000),
    "nawl": WordList("New Academic Word List", "NAWL"),
    "ngsl": WordList("New General Service List", "NGSL", 2_801),
    "afl": WordList("Academic Formulas List", "AFL"),
}
LIST_LANGUAGE = "en"
# A list of any other name is the user's own. Its unit and its measure have this in front of that name.
# Enough of wordfreq's forms to hold every inflection that matters to the commonest lemmas.
POOLED_FORMS = 15_000
# Lists of headwords file these under another word than the lemmatiser does.
HEADWORDS = {
    "an": "a", "me": "i", "my": "i", "your": "you", "him": "he", "his": "he", "her": "she", "its": "it", "us": "we",
    "our": "we", "them": "they", "their": "they", "these": "this", "those": "that", "whom": "who", "ca": "can",
    "wo": "will",
}  # fmt: skip
WRITTEN_WORD = regex.compile(r"\w+(?:['’-]\w+)*")
LONGEST_FORMULA = 8
COLUMN_NAMES = frozenset({"word", "words", "headword", "headwords", "lemma", "lemmas", "formula", "formulas"})
HEADER_WITHIN = 5
CELL_BREAK = regex.compile(r'"[^"]*"(*SKIP)(*FAIL)|[,;\t]')  # not within quotation marks


@dataclass(frozen=True)
class LoadedLists:
    """One is shared by all the documents of a step, so that its sets and its key are made once."""

    entries: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by name

    @cached_property
    def key(self) -> str:
        return digest(sorted(self.entries.items()))

    @cached_property
    def own(self) -> dict[str, frozenset[str]]:
        """By unit."""
        names = sorted(self.entries.keys() - WORD_LISTS.keys())
        return {OWN_LIST + name: frozenset(self.entries[name]) for name in names}

    @cached_property
    def by_unit(self) -> dict[str, frozenset[str]]:
        """The lists by unit, with stand-ins for those that are not loaded."""
        return {
            listed.unit: frozenset(self.entries.get(name) or commonest_lemmas()[: listed.stand_in])
            for name, listed in WORD_LISTS.items()
            if name in self.entries or listed.stand_in
        }


def read_entries(text: str, name: str) -> list[str]:
    """An entry on each line, or a headword and its forms in a row. Ranks, counts and # comments are passed over."""
    lines = [line for line in normalise(text).splitlines() if not line.lstrip().startswith("#")]
    rows = [[WRITTEN_WORD.findall(cell) for cell in CELL_BREAK.split(line)] for line in lines]
    cells = _cells_of_entries([row for row in rows if any(row)])
    worded = [words for words in cells if any(map(str.isalpha, "".join(words)))]
    if name == "afl":
        entries = [" ".join(map(plain, words)) for words in worded if len(words) > 1]
        if not entries:
            raise LecternError("It holds no formulas. Put one, such as “in terms of”, on each line.")
    else:
        entries = [plain(word) for words in worded for word in words if word[0].isalpha()]
        if not entries or len(entries) > 3 * len(worded) - 1:
            raise LecternError("It is not a list of words. Put one word on each line.")
    return sorted(set(entries))


def _cells_of_entries(rows: Sequence[Sequence[Sequence[str]]]) -> list[Sequence[str]]:
    """The column that a header names, perhaps under a title. Without a header, all of them."""
    for index, row in enumerate(rows[:HEADER_WITHIN]):
        for column, cell in enumerate(row):
            if " ".join(cell).lower() in COLUMN_NAMES and (index == 0 or sum(map(bool, row)) > 1):
                return [below[column] for below in rows[index + 1 :] if column < len(below)]
    return [cell for row in rows for cell in row]


@cache
def commonest_lemmas() -> tuple[str, ...]:
    """By wordfreq, with the forms of a lemma pooled."""
    import wordfreq

    frequencies = wordfreq.get_frequency_dict(LIST_LANGUAGE)
    pooled: Counter[str] = Counter()
    for form in wordfreq.top_n_list(LIST_LANGUAGE, POOLED_FORMS):
        if form.isalpha():
            pooled[lemma(form, LIST_LANGUAGE).lower()] += round(1e9 * frequencies[form])
    return tuple(word for word, _ in pooled.most_common())


def is_listed(word: Word, listed: Collection[str]) -> bool:
    """Whether its form or its lemma is listed. A hyphenated compound also counts if all its parts are."""
    if word.form in listed or word.lemma in listed or HEADWORDS.get(word.form, "") in listed:
        return True
    parts = zip(word.form.split("-"), word.lemma.split("-"), strict=False)
    return "-" in word.form and all(form in listed or lemma in listed for form, lemma in parts)


def is_rare(word: Word, common: Collection[str]) -> bool:
    """Numbers, signs and clitics are on no list, but don't count as rare."""
    return not is_listed(word, common) and word.form not in CLITICS and any(map(str.isalpha, word.form))


def formulas_in(sentence: str, formulas: Collection[str]) -> Iterator[Span]:
    """The longest match at each place, from left to right, so that no word counts twice."""
    found = list(WRITTEN_WORD.finditer(sentence))
    words: Sequence[str] = [plain(match[0]) for match in found]
    first = 0
    while first < len(words):
        runs = accumulate(words[first : first + LONGEST_FORMULA], "{} {}".format)
        length = max((length for length, run in enumerate(runs, 1) if run in formulas), default=0)
        if length:
            yield found[first].start(), found[first + length - 1].end()
        first += length or 1
