"""Joining lines, where a hyphen at the end may break a word or belong to it."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

from engines.text.languages import detect_languages

WORD = re.compile(r"\w+(?:-\w+)*")
HEAD = re.compile(r"(?<![\w-])([\w-]*\w)[-‐]$")
UNSPACED_END = re.compile(r"[\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef]$|\S[—–]$|https?:\S*[/_-]$")
# A hyphen before one of these stands for half a word, as in "pre- and post-war".
CONJUNCTIONS = {
    "en": "and or", "de": "und oder bzw sowie bis als", "nl": "en of", "sv": "och eller", "da": "og eller",
    "nb": "og eller", "nn": "og eller", "fi": "ja tai sekä", "et": "ja või ning", "hu": "és vagy", "fr": "ou",
}  # fmt: skip
# These join whole words by hyphens, as in "vous-même" and "sexta-feira".
HYPHENATING = frozenset({"en", "fr", "pt", "ca", "ro", "ru"})
# On the Zipf scale: once in ten million words, and once in a million.
KNOWN, COMMON = 2, 3
MISPRINT = 4  # how much rarer than its parts a word such as "ofthe" is


class LineJoiner:
    """The document's own words decide: "document-level" elsewhere keeps the hyphen, and "literature" drops it."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._words: Counter[str] = Counter()
        self._sample = list(lines)
        follows_hyphen = False
        for line in self._sample:
            words = WORD.findall(line.lower())
            ends_in_hyphen = line.endswith(("-", "‐"))
            for word in words[follows_hyphen : len(words) - ends_in_hyphen]:
                parts = word.split("-")
                self._words.update([*parts, *(f"{a}-{b}" for a, b in pairwise(parts))])
            follows_hyphen = ends_in_hyphen

    def join(self, lines: list[str]) -> str:
        parts = [lines[0]]
        for line in lines[1:]:
            if HEAD.search(parts[-1]):
                parts[-1] = parts[-1][:-1] + self.hyphenation(parts[-1], line)
            elif not UNSPACED_END.search(parts[-1]):
                parts.append(" ")
            parts.append(line)
        return "".join(parts)

    def hyphenation(self, line: str, following: str) -> str:
        """What stands for the hyphen that ends the line: nothing, itself, or itself and a space."""
        head, tail = HEAD.search(line), WORD.match(following)
        conjunctions = f"and or und oder {CONJUNCTIONS.get(self._language, '')}".split()
        before_conjunction = " " in following and following.partition(" ")[0].rstrip(".") in conjunctions
        if head and tail and self._is_broken(head[1], tail[0], before_conjunction):
            return ""
        return line[-1] + " " if before_conjunction else line[-1]

    def _is_broken(self, head: str, tail: str, before_conjunction: bool) -> bool:
        first, second = head.rpartition("-")[2].lower(), tail.partition("-")[0].lower()
        whole, hyphenated = self._words[first + second], self._words[f"{first}-{second}"]
        if whole or hyphenated:
            return whole > hyphenated
        if not (first[-1:].isalpha() and second[0].isalpha()) or (tail[0].isupper() and not head.isupper()):
            return False
        if (language := self._language) in HYPHENATING:
            from wordfreq import zipf_frequency

            rarer_part = min(zipf_frequency(part, language) for part in (first, second))
            if zipf_frequency(first + second, language) >= max(KNOWN, rarer_part - MISPRINT):
                return True
            are_words = all(self._words[part] or zipf_frequency(part, language) >= COMMON for part in (first, second))
        else:
            # Other languages write their compounds solid, and their syllables are often words.
            are_words = "-" in head + tail and all(self._words[part] for part in (first, second))
        is_compound = are_words and (min(len(first), len(second)) > 2 or "-" in head + tail)
        return not is_compound and not before_conjunction and not (head.isupper() and tail.islower())

    @cached_property
    def _language(self) -> str:
        return detect_languages([" ".join(self._sample)])[0]
