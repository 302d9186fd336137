"""Lemmas for counting, where a fault of the dictionary would be a wrong figure."""

import re
from functools import cache

from engines.text.words import is_stop_word, lemma, stem

# English forms that the dictionary files wrongly.
MISFILED = {
    "gone": "go", "swore": "swear", "worse": "bad", "halves": "half", "felt": "feel", "shook": "shake", "won": "win",
    "broke": "break", "wives": "wife", "thieves": "thief",
}  # fmt: skip
# Those that are as often a word of their own, or a form of another. A search for the key finds them too.
SHARED_FORMS = {
    "think": "thought", "leave": "left", "bear": "bore born", "bend": "bent", "bind": "bound", "drink": "drunk",
    "ring": "rung", "rise": "rose", "shoot": "shot", "slay": "slew", "life": "lives", "leaf": "leaves",
    "datum": "data", "basis": "bases", "mean": "means",
}  # fmt: skip
REGULAR_ENDING = re.compile(r"(\w{3,}?)(?:ed|ing|es)")
# One short syllable doubles its consonant, so "waning" is no form of "wan".
WOULD_DOUBLE = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")


def counted_lemma(form: str, listed: str, language: str, is_stop: bool) -> str:
    """`listed` is the lemma that the index has for the form."""
    if is_stop and len(form) == 2:  # the index leaves words of two letters alone, lest "AI" be a form of "be"
        return lemma(form, language)
    if language != "en":
        return listed
    if listed != form and listed not in _common_english() and (regular := REGULAR_ENDING.fullmatch(form)):
        # The dictionary has "developed" under the obsolete "develope".
        base = regular[1]
        bases = [base[:-1]] if base[-1] == base[-2] and base not in _common_english() else []
        bases += [base + "e"] if WOULD_DOUBLE.fullmatch(base) else [base, base + "e"]
        return MISFILED.get(form) or next((base for base in bases if base in _common_english()), listed)
    return MISFILED.get(form, listed)


def shared_forms(base: str, language: str) -> set[str]:
    """The forms of a word that are counted as words of their own, such as "thought" and "feeling"."""
    if language != "en" or len(base) < 3 or is_stop_word(base, language):
        return set()
    in_ing = {base + "ing", base.removesuffix("e") + "ing", base + base[-1] + "ing"}
    return {*SHARED_FORMS.get(base, "").split(), *(form for form in in_ing if stem(form, "en") == stem(base, "en"))}


@cache
def _common_english() -> frozenset[str]:
    """The words that occur at least once in a million."""
    import wordfreq

    return frozenset(wordfreq.iter_wordlist("en", "small"))
