"""Precision, recall and F1 at 5 and 10 against the keywords that occur in the text, as Koloski et al. report them."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean

from engines.progress import Progress, silent, tracked
from engines.text.document import Document
from engines.text.words import stems

CUTS = (5, 10)
MEASURES = tuple(f"{measure}@{cut}" for cut in CUTS for measure in ("P", "R", "F1"))

# A document's present keywords, its suggestions from the best down, and its language.
Outcome = tuple[set[str], Sequence[str], str]


def present(keywords: Iterable[str], document: Document) -> set[str]:
    """The stems of each keyword whose stems stand in a row in the document."""
    text = f" {_stemmed(document.analysed_text, document.language)} "
    return {key for keyword in keywords if (key := _stemmed(keyword, document.language)) and f" {key} " in text}


def counted_in_each(
    documents: Sequence[Document], keywords: Mapping[str, Sequence[str]], is_every_tag: bool, progress: Progress
) -> list[set[str]]:
    """The stems of each document's keywords: of all, or of those that its text holds."""
    if is_every_tag:
        return [{_stemmed(keyword, d.language) for keyword in keywords[d.id]} - {""} for d in documents]
    return [present(keywords[d.id], d) for d in tracked(documents, "Finding the keywords in their texts", progress)]


def scores(outcomes: Iterable[Outcome], progress: Progress = silent) -> dict[str, float]:
    """Means over the documents that have a present keyword, of which there must be one.

    Precision divides by the number suggested, and F1 is the harmonic mean of the two means.
    """
    pairs = [
        (gold, list(dict.fromkeys(_stemmed(phrase, language) for phrase in ranked)))
        for gold, ranked, language in outcomes
        if gold
    ]
    result: dict[str, float] = {}
    for cut in CUTS:
        hits = [(len(gold.intersection(ranked[:cut])), len(ranked[:cut]), len(gold)) for gold, ranked in pairs]
        precision = fmean(found / max(1, suggested) for found, suggested, _ in hits)
        recall = fmean(found / wanted for found, _, wanted in hits)
        harmonic = 2 * precision * recall / (precision + recall) if recall else 0.0
        result |= {f"P@{cut}": precision, f"R@{cut}": recall, f"F1@{cut}": harmonic}
    return result


def _stemmed(text: str, language: str) -> str:
    return " ".join(stems(text, language))
