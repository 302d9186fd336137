"""Which of a concept's passages Find lists, and what it says about them."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from engines.arrays import Integers, best_first
from engines.concepts.learning import INTERVAL
from widgets.concepts.strips import Strip
from widgets.parts.style import counted
from workbench.operations.concepts import works
from workbench.operations.concepts.finding import Found

MOST_STRIPS = 14
WHEN_EMPTY = {
    "definitions": "No passage here defines the word.",
    "explicit": "None of these passages has the word.",
    "implicit": "All of these passages have the word.",
    "unjudged": "You have judged all of these passages.",
    "judged": "You have not judged a passage for this concept yet.",
    "questions": "Only Lectern's own method learns from your answers.",
}


class Part(NamedTuple):
    """Of the corpus, to which the list is narrowed."""

    title: str
    passages: Collection[str] = ()  # their ids
    document: str = ""  # or else all of this one


def places_in(found: Found, within: Collection[str], part: Part | None, shown: str, possible_too: bool) -> Integers:
    """Best first, with the clear passages before the possible ones."""
    corpus, scores = found.corpus, found.scores
    is_judged, is_kept = np.zeros((2, len(corpus.passages)), bool)
    is_judged[corpus.places_of(found.judgements)] = True
    is_kept[corpus.places_of(part.passages) if part and not part.document else slice(None)] = True
    if part and part.document:
        within = {part.document}.intersection(within)
    if shown == "judged":
        return found.among(is_kept & is_judged, within)
    tests = {"definitions": found.defines, "explicit": scores.explicit, "implicit": ~scores.explicit}
    is_kept &= {**tests, "unjudged": ~is_judged}.get(shown, True)
    tiers = [scores.present, scores.possible] if possible_too else [scores.present]
    return np.concatenate([found.among(is_kept & tier, within) for tier in tiers])


def in_reading_order(found: Found, places: Integers) -> Integers:
    """The works in the order of time."""
    documents = found.corpus.document_places[places]
    ranks = {place: rank for rank, place in enumerate(works.in_order_of_time(found.corpus, set(documents.tolist())))}
    return places[np.lexsort((places, np.array([ranks[place] for place in documents.tolist()], int)))]


def strips_of(found: Found, within: Collection[str]) -> list[Strip]:
    """For the works with the most clear passages."""
    corpus, places = found.corpus, np.sort(found.places(within))
    owners = corpus.document_places[places]
    counts = np.bincount(owners).astype(float)
    chosen = works.in_order_of_time(corpus, [int(one) for one in best_first(counts, MOST_STRIPS) if counts[one]])
    documents, strips = [corpus.documents[place] for place in chosen], []
    labels = works.shortest_names(corpus, [document.id for document in documents])
    for place, document, label in zip(chosen, documents, labels, strict=True):
        its = places[owners == place].tolist()
        positions = [sum(corpus.passages[one].span) / 2 / len(document.text) for one in its]
        strips.append(Strip(document.id, label, works.work_name(corpus, document.id), its, positions))
    return strips


def counts_of(found: Found, within: Collection[str], part: Part | None) -> tuple[str, str, str]:
    """Of the clear passages, the possible ones and the definitions, in words."""
    clear, both, defining = (
        len(places_in(found, within, part, *asked)) for asked in (("all", False), ("all", True), ("definitions", False))
    )
    return (
        counted(clear, "clear passage") if clear else "No clear passage",
        f"{both - clear:,} possible" if both > clear else "",
        counted(defining, "definition") if defining else "",
    )


def estimate_of(found: Found) -> str:
    if not (unfound := found.scores.unfound):
        return ""
    return (
        f"By your answers, about {unfound.likeliest:,} more passages treat it than are clear "
        f"({INTERVAL:.0%} interval: {unfound.low:,} to {unfound.high:,})."
    )
