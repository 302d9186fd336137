"""Tags that are probably one. Tags meet in hash tables, never pair by pair, so the time grows with their number."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

import regex

from engines.keywords.tagsets.tagset import Duplicate, Tagset
from engines.keywords.terms import LINKS
from engines.progress import Progress, silent, tracked
from engines.text.commonness import general_frequency
from engines.text.keys import matching_key
from engines.text.words import folded_words, lemma_key, stem

# Symbols are kept, so that "C++", "C#" and "Web 2.0" stay distinct from "C" and "Web 20".
NOT_TELLING = regex.compile(r"(?<=\p{Latin})\p{M}|(?<=е)\u0308|(?!(?<=\d)\D\d)[^\p{L}\p{M}\p{N}\p{S}#]")
ACRONYM = regex.compile(r"\p{Lu}{3,}")
SHORTEST_MISTYPED = 6
# Two similar words that are both commoner than this are distinct, like "policy" and "police", unless they are long.
COMMON, LONG_WORD = 3e-7, 10
AMERICAN = {r"(?<=\w{3})our": "or", r"(?<=\w{3})is(?=e|ing|ation)": "iz", r"(?<=[tb])re\b": "er", r"ence\b": "ense"}

Words = tuple[str, ...]


def _bare(name: str, language: str) -> str:
    return NOT_TELLING.sub("", unicodedata.normalize("NFKD", matching_key(name, language)))


def _lemmas(name: str, language: str) -> list[str]:
    """The name's lemmas; none if it has symbols, which they would lose. Acronyms stay: "AIDS" is not "aid"."""
    if regex.search(r"\p{S}", name):
        return []
    acronyms = {acronym.lower() for acronym in ACRONYM.findall(name)}
    return [word if word in acronyms else lemma_key(word, language) for word in folded_words(name, language)]


def _uninflected(name: str, language: str) -> str:
    return "".join(f"{lemma}." if lemma.isdigit() else lemma for lemma in _lemmas(name, language))


def _unordered(name: str, language: str) -> str:
    lemmas = [lemma for lemma in _lemmas(name, language) if lemma not in LINKS.get(language, ())]
    return "" if any(map(str.isdigit, lemmas)) else " ".join(sorted(lemmas))


def _stemmed(name: str, language: str) -> str:
    """As in "floods" and "flooding". An acronym or a number has no ending."""
    is_plain = not (ACRONYM.search(name) or regex.search(r"[\p{S}\d]", name))
    return " ".join(stem(word, language) for word in folded_words(name, language)) if is_plain else ""


ABBREVIATION = "abbreviation"
SAMENESS: dict[str, Callable[[str, str], str]] = {
    "spacing or accents": _bare,
    "inflection": _uninflected,
    "word order": _unordered,
    "word ending": _stemmed,
}


def likely_duplicates(
    names: Sequence[str],
    language: str,
    distinct: Collection[tuple[str, str]] = (),
    acronyms: Iterable[tuple[str, str]] = (),
    progress: Progress = silent,
) -> list[Duplicate]:
    """`names` has the most used first. Each tag is offered once, to be merged into a more used one.

    `distinct` are the `pair_key`s of tags that are known to differ, and `acronyms` pairs that are known to be one.
    """
    found: dict[int, Duplicate] = {}

    def note(one: int, other: int, reason: str) -> None:
        if one != other and pair_key(names[one], names[other]) not in distinct:
            found.setdefault(max(one, other), Duplicate(names[max(one, other)], names[min(one, other)], reason))

    first: dict[tuple[str, str], int] = {}
    places: dict[Words, int] = {}
    for place, name in enumerate(tracked(names, "Looking for duplicates", progress)):
        places.setdefault(tuple(folded_words(name, language)), place)
        for reason, reduce in SAMENESS.items():
            if key := reduce(name, language):
                note(place, first.setdefault((reason, key), place), reason)
    for one, other in _respelled(places, language):
        note(one, other, "spelling")
    place_of = {name: place for place, name in enumerate(names)}
    explained = [(place_of[short], place_of[long]) for short, long in acronyms]
    for one, other in (*explained, *_abbreviated(names, places, language)):
        note(one, other, ABBREVIATION)
    return [found[place] for place in sorted(found)]


def still_duplicates(
    found: Iterable[Duplicate], tagset: Tagset, distinct: Collection[tuple[str, str]]
) -> list[Duplicate]:
    """Those that have not been merged, removed or kept apart since they were found, under their present names."""
    pairs: dict[tuple[str, str], Duplicate] = {}
    for pair in found:
        one, other = tagset.find(pair.tag), tagset.find(pair.of)
        if one and other and one != other and (key := pair_key(one.name, other.name)) not in distinct:
            pairs.setdefault(key, Duplicate(one.name, other.name, pair.reason))
    return list(pairs.values())


def keeping_form(pair: Duplicate, is_spelled_out: bool) -> Duplicate:
    """Turns an abbreviation's pair so that it merges into the full name, or else into the abbreviation."""
    if pair.reason != ABBREVIATION:
        return pair
    goes, stays = sorted((pair.tag, pair.of), key=len, reverse=not is_spelled_out)
    return Duplicate(goes, stays, pair.reason)


def pair_key(one: str, other: str) -> tuple[str, str]:
    first, second = sorted((one.casefold(), other.casefold()))
    return first, second


def nearly(new: Sequence[str], names: Sequence[str], language: str, progress: Progress = silent) -> dict[str, str]:
    """For each new tag that is probably one of the `names`, that name."""
    # Every kind of duplicate keeps a word's first letter, so most names need no closer look.
    initials = {letter for tag in new for letter in _initials(tag)}
    alike = [name for name in names if not initials.isdisjoint(_initials(name))]
    return {d.tag: d.of for d in likely_duplicates([*alike, *new], language) if d.tag in new and d.of not in new}


def _initials(name: str) -> set[str]:
    return set(regex.findall(r"\b\w", unicodedata.normalize("NFKD", name.casefold())))


def _respelled(places: dict[Words, int], language: str) -> Iterator[tuple[int, int]]:
    near = _one_slip_apart({word for words in places for word in words if word.isalpha()})
    for words, place in places.items():
        for index, word in enumerate(words):
            for other in sorted(near.get(word, ())):
                twin = places.get((*words[:index], other, *words[index + 1 :]))
                if twin is not None and not _are_two_words(word, other, language):
                    yield place, twin


def _are_two_words(one: str, other: str, language: str) -> bool:
    if language == "en" and _american(one) == _american(other):
        return False
    return len(one) < LONG_WORD and all(general_frequency(word, language) > COMMON for word in (one, other))


def _american(word: str) -> str:
    for british, american in AMERICAN.items():
        word = regex.sub(british, american, word)
    return word


def _one_slip_apart(words: Collection[str]) -> dict[str, set[str]]:
    """For each word, those with one letter dropped or changed, or two swapped. The first letter must agree."""
    near: dict[str, set[str]] = defaultdict(set)
    masked = defaultdict(set)
    for word in words:
        for index in range(1, len(word) if len(word) >= SHORTEST_MISTYPED else 0):
            before, after = word[:index], word[index + 1 :]
            masked[before, after].add(word)
            slips = before + after, before + after[:1] + word[index] + after[1:]
            near[word] |= {slip for slip in slips if slip in words}
    for alike in masked.values():
        for word in alike if len(alike) > 1 else ():
            near[word] |= alike
    return {word: others - {word} for word, others in near.items()}


def _abbreviated(names: Sequence[str], places: dict[Words, int], language: str) -> Iterator[tuple[int, int]]:
    """Matches an abbreviation only if exactly one tag has those initials."""
    spelled_out = defaultdict(set)
    for words, place in places.items():
        for kept in (words, [word for word in words if word not in LINKS.get(language, ())]):
            spelled_out["".join(word[0] for word in kept).upper()].add(place)
    for place, name in enumerate(names):
        if ACRONYM.fullmatch(name) and len(long_forms := spelled_out.get(name, set())) == 1:
            yield place, min(long_forms)
