"""Stems for Latvian and Croatian, which Snowball lacks and whose lists of lemmas miss many common words."""

import regex

# The case endings of nouns and adjectives. At least three letters stay.
LATVIAN = regex.compile(
    r"(?<=...)(?:aj(?:am|ai|ā|iem|ām|os|ās)|ais|iem|[aāeēiīu]m|[aāeēiīou]s|[ae]i|ie|[aāeēiīouūsš])$"
)
# The "a" of "nacionalan" and "podatak" drops out before an ending.
CROATIAN = regex.compile(r"(?<=...)(?:[oe]v(?:ima|[aei])|[oe]ga|[oe]mu|[ai]ma|[oe]g|[oei]m|oj|ih|[aeiou])$")
FLEETING_A = regex.compile(r"(?<=..[^aeiou])a(?=[nkc]$)")


def _latvian(form: str, lemma: str) -> str:
    # The dictionary files some forms of nouns in "-šana" under their verb.
    return LATVIAN.sub("", form if "šan" in form else lemma)


def _croatian(form: str, lemma: str) -> str:
    # Twice, so that "problem", which only looks as if it had an ending, meets "problemu".
    return FLEETING_A.sub("", CROATIAN.sub("", CROATIAN.sub("", lemma)))


STEMMERS = {"lv": _latvian, "hr": _croatian, "bs": _croatian}
