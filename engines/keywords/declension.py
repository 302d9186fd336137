"""Putting a noun phrase into the nominative, with no more than a list of lemmas to go by."""

from collections import Counter

from engines.text.words import lemma

# Where nouns decline, the text seldom has the form that an editor would write.
DECLINING = frozenset("be bs cs el et fi hr hu is la lt lv pl ru sk sl sr tr uk".split())


def nominative(forms: Counter[str], language: str) -> str:
    form = max(
        forms, key=lambda form: (sum(lemma(w, language).lower() == w.lower() for w in form.split()), forms[form])
    )
    return form if " " in form else lemma(form, language)
