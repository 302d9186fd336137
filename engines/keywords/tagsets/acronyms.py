"""Tags that the archive itself gives as one, by writing "user experience (UX)" or "UX (user experience)"."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

import regex

from engines.progress import Progress, silent
from engines.text.words import folded_words, stems

SHORT = r"\p{Lu}[\p{L}&\d]{0,7}\p{Lu}"
BRACKETED = regex.compile(r"\(([^()\n]{2,100})\)")
ACRONYM, ACRONYM_BEFORE = regex.compile(rf"({SHORT})s?"), regex.compile(rf"(?r)\b({SHORT}) $")
CLAUSE_END = regex.compile(r"[.,;:()\n“”\"]")
LONGEST_FORM = 120  # characters


def spelled_out(
    names: Sequence[str], texts: Iterable[str], language: str, progress: Progress = silent
) -> Counter[tuple[str, str]]:
    """How often each acronym among the tags is explained by another tag. The acronym comes first in each pair."""
    short = {name.casefold(): name for name in names}
    words_of = {name: tuple(folded_words(name, language)) for name in names}
    by_ending = defaultdict(list)
    for name, words in words_of.items():
        # An archive writes "Health and Human Services (HHS)" where its tag has "Department of" in front.
        for start in range(max(1, len(words) - 2)):
            by_ending[words[start:]].append(name)
    found: Counter[tuple[str, str]] = Counter()
    for text in texts:
        progress("Looking for acronyms", 0, 0)
        for acronym, before in _explained(text):
            if short_name := short.get(acronym.casefold()):
                words = tuple(folded_words(before, language))
                alike = (by_ending.get(words[start:], ()) for start in range(len(words) - 1))
                fitting = ([long for long in its if _abbreviates(acronym, words_of[long])] for its in alike)
                found.update((short_name, long) for long in next(filter(None, fitting), ()))
    return found


def ambiguous(found: Collection[tuple[str, str]], language: str, progress: Progress = silent) -> list[tuple[str, str]]:
    """The pairs of each acronym that the archive uses for two things, such as "CMS". It is one with neither."""
    meanings = defaultdict(set)
    for acronym, long in found:
        meanings[acronym].add(tuple(stems(long, language))[-2:])
    return [pair for pair in found if len(meanings[pair[0]]) > 1]


def long_forms(text: str) -> dict[str, str]:
    """What each acronym stands for where the text first explains it: the fewest words that hold its letters."""
    found: dict[str, str] = {}
    for acronym, before in _explained(text):
        words = CLAUSE_END.split(before)[-1].split()[-2 * len(acronym) :]
        endings = (words[start:] for start in reversed(range(len(words))))
        if fitting := next((its for its in endings if _abbreviates(acronym, [word.lower() for word in its])), None):
            found.setdefault(acronym, " ".join(fitting))
    return found


def _explained(text: str) -> Iterator[tuple[str, str]]:
    """Each acronym, with words that end in its long form."""
    for bracketed in BRACKETED.finditer(text):
        before = text[max(0, bracketed.start() - LONGEST_FORM) : bracketed.start()]
        if acronym := ACRONYM.fullmatch(bracketed[1]):
            yield acronym[1], before
        elif acronym := ACRONYM_BEFORE.search(before):
            yield acronym[1], bracketed[1]


def _abbreviates(acronym: str, words: Sequence[str]) -> bool:
    """Its letters stand in the words in order, the first at a word's start (Schwartz and Hearst, 2003)."""
    letters = [letter for letter in acronym.lower() if letter.isalnum()]
    start = next((place for place, word in enumerate(words) if word.startswith(letters[0])), len(words))
    rest = iter("".join(words[start:]))
    return acronym.lower() not in words and all(letter in rest for letter in letters)
