"""Spellings from before a language's orthography was settled: "Libertie", "Iudges", "estoit", "Freyheit".

Two spellings may be one word if they are the same once the letters that printers used freely are merged. That is too
loose for today's texts, where "Julie" is not "July". So it holds only in old documents, and only for a spelling that is
no longer in use.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

import numpy as np

from engines.arrays import Flags
from engines.text.index import CorpusIndex
from engines.text.keys import without_accents
from engines.text.words import lemma_key, typed_forms


class Orthography(NamedTuple):
    settled: int  # the year from which texts count as modern
    telltales: str  # common words that only old texts have, for those that are undated or dated by their edition
    merges: str  # "old>new", each a regular expression and what replaces it, in order


EARLY_PRINT = "vv>w v>u j>i y>i"
DOUBLED = r"(\w)\1>\1"
ORTHOGRAPHIES = {
    "en": Orthography(
        1800,
        "haue vnto vpon euery euer neuer ouer euen giue loue onely selfe himselfe beene owne whiche soone",
        rf"{EARLY_PRINT} ^en>in ^em>im ^uer>uir ck>c (?<=\w)ie(?=[cfu])>e (?<=\w\w[rln])ei$>i "
        r"ei>ai our>or aun>an cion>tion ph>f z>s (?<=\w\w)es$>s (?<=\w\w)e$> "
        rf"e(?=(?:li|nes+|ful+|ment)$)> {DOUBLED}",
    ),
    "fr": Orthography(
        1835,
        "estoit étoit avoit auoit estoient étoient avoient seroit estre mesme vn vne luy moy auec ainsy aussy",
        rf"{EARLY_PRINT} oi>ai sc>s (?<=[aeiou])s(?=[cmnlpt])> (?<=[aeiou])[cp](?=t)> z$>s x$>s (?<=n)t(?=s$)> "
        rf"(?<=u)l(?=[tsx])> (?<=[ou])[bd](?=[iu])> {DOUBLED}",
    ),
    "de": Orthography(
        1902,
        "vnd vnnd seyn sey bey seyen theil theile thun thut gethan auff nothwendig giebt zwey drey",
        rf"{EARLY_PRINT} ß>s th>t dt>t ck>k tz>z c(?=[ei])>z c(?!h)>k ie>i (?<=[aeiou])h(?=[lmnr])> {DOUBLED}",
    ),
    "es": Orthography(
        1815,
        "quando qual quales quanto vn vna dixo auia avia assi dezir hazer",
        rf"{EARLY_PRINT} b>u x>i g(?=[ei])>i qu(?=[ao])>cu z>c ph>f (?<!c)h> {DOUBLED}",
    ),
    "it": Orthography(
        1800,
        "vn vna hauer hauere haueua haveva huomo huomini gratia",
        rf"{EARLY_PRINT} ^h> ti(?=[aeiou])>zi ph>f th>t {DOUBLED}",
    ),
    "pt": Orthography(
        1943,
        "elle ella elles aquelle aquella anno annos hum huma",
        rf"{EARLY_PRINT} ph>f (?<![ln])h> z>s [cp](?=[tc])> {DOUBLED}",
    ),
    "nl": Orthography(
        1947,
        "zoo zooals menschen tusschen soo sijn ende",
        rf"ij>i {EARLY_PRINT} sch(?=e?n?$)>s ae>a gh>g ck>k c(?!h)>k z>s ph>f {DOUBLED}",
    ),
    "sv": Orthography(
        1906, "hvad hvar hvilken hvilka af hafva äfven öfver", rf"^hv>v fv>v w>v f$>v dt>t q>k {DOUBLED}"
    ),
    "ru": Orthography(
        1919,
        "въ съ къ какъ онъ отъ такъ",
        r"ѣ>е [іѵ]>и ѳ>ф ё>е ъ$> аго$>ого яго$>его ыя$>ые (?<=[бвр][еоа])з(?=[кпстфхцчшщ])>с",
    ),
}
# A document is old by its words if it has so many different telltales, and they make up this share of it.
FEWEST_TELLTALES, TELLTALE_SHARE = 2, 0.002
# A word is in use if it makes up this share of today's texts. Its modern spelling must be so many times commoner.
IN_USE, COMMONER = 1e-6, 10
MODERN_WORDS = 100_000


def is_old_date(date: str, language: str) -> bool:
    """By the year in "1610", "c. 1644" or "1651-04-15"."""
    year = re.search(r"\b\d{4}\b", date)
    return bool(year and language in ORTHOGRAPHIES and int(year[0]) < ORTHOGRAPHIES[language].settled)


class OldSpellings:
    """Those of a corpus. `dated` are the places of the documents that are old by their year."""

    def __init__(self, index: CorpusIndex, dated: Collection[int]) -> None:
        self._index = index
        is_old = has_telltales(index)
        is_old[list(dated)] = True
        self.is_old_block: Flags = is_old[index.document_of_block]
        by_language = defaultdict(list)
        if is_old.any():
            for form in np.unique(index.words[np.repeat(self.is_old_block, index.block_lengths)]).tolist():
                by_language[index.languages[form]].append(form)
        self._forms: dict[str, dict[str, list[int]]] = {}
        for language in by_language.keys() & ORTHOGRAPHIES.keys():
            forms = by_language[language]
            by_key = self._forms[language] = defaultdict[str, list[int]](list)
            for form, keys in zip(forms, _modern_keys([index.forms[f] for f in forms], language), strict=True):
                for key in keys:
                    by_key[key].append(form)

    def forms_of(self, word: str) -> Flags:
        """Which of the index's forms are old spellings of a typed word, in any inflection. They count in old blocks."""
        matches = np.zeros(len(self._index.forms), bool)
        for language, by_key in self._forms.items():
            for form in typed_forms(word, language):
                for key in (lemma_key(form, language), "~" + _merged([form], language)[0]):
                    matches[by_key.get(key, [])] = True
        return matches

    def modern_forms(self) -> dict[int, int]:
        """For each old spelling whose word the corpus also has as it is spelt today, such a form."""
        index, old = self._index, {form for keys in self._forms.values() for its in keys.values() for form in its}
        modern = {
            key: form for form, key in enumerate(zip(index.languages, index.lemma_keys, strict=True)) if form not in old
        }
        return {
            form: modern[language, key]
            for language, by_key in self._forms.items()
            for key, forms in by_key.items()
            if (language, key) in modern
            for form in forms
        }


def has_telltales(index: CorpusIndex) -> Flags:
    """For each document."""
    telltales = {(word, language) for language, its in ORTHOGRAPHIES.items() for word in its.telltales.split()}
    lower = map(str.lower, index.forms)
    is_telltale = np.array([entry in telltales for entry in zip(lower, index.languages, strict=True)], bool)
    count = len(index.block_counts)
    places = np.flatnonzero(is_telltale[index.words])
    documents = index.document_of_block[np.cumsum(index.block_lengths).searchsorted(places, side="right")]
    different = np.bincount(np.unique(np.stack([documents, index.words[places]]), axis=1)[0], minlength=count)
    lengths = np.bincount(index.document_of_block, index.block_lengths, count)
    return (different >= FEWEST_TELLTALES) & (np.bincount(documents, minlength=count) >= TELLTALE_SHARE * lengths)


def _modern_keys(forms: Sequence[str], language: str) -> list[list[str]]:
    """For each form that is out of use, the lemma of its modern spelling.

    One that no common word accounts for is given by its merged letters after a "~", for a rare word that is typed.
    """
    frequencies, by_merged = _modern_words(language)
    telltales = ORTHOGRAPHIES[language].telltales.split()
    keys: list[list[str]] = []
    for form, merged in zip(forms, _merged(forms, language), strict=True):
        frequency = frequencies.get(form.casefold(), 0.0)
        commoner = [word for word in by_merged.get(merged, ()) if frequencies[word] > COMMONER * frequency]
        if frequency >= IN_USE and form.lower() not in telltales:
            keys.append([])
        elif commoner:
            # A word is as likely as it is common, unless it is much less like the old spelling.
            modern = max(commoner, key=lambda word: frequencies[word] * 1e6 ** _likeness(form.lower(), word))
            keys.append([lemma_key(spelt, language) for spelt in typed_forms(modern, language)])
        else:
            keys.append([] if frequency else ["~" + merged])
    return keys


def _likeness(old: str, modern: str) -> float:
    return SequenceMatcher(None, old, modern).ratio()


@cache
def _modern_words(language: str) -> tuple[dict[str, float], dict[str, list[str]]]:
    import wordfreq

    words = [word for word in wordfreq.top_n_list(language, MODERN_WORDS) if word.isalpha()]
    by_merged = defaultdict(list)
    for word, merged in zip(words, _merged(words, language), strict=True):
        by_merged[merged].append(word)
    return wordfreq.get_frequency_dict(language), by_merged


def _merged(words: Sequence[str], language: str) -> list[str]:
    # All at once, as that is ten times faster than word by word.
    text = "\n".join(words).lower()
    if language not in ("de", "sv"):
        text = without_accents(text)
    for merge in ORTHOGRAPHIES[language].merges.split():
        old, _, new = merge.rpartition(">")
        text = re.sub(old, new, text, flags=re.MULTILINE)
    return text.split("\n")
