"""How far the counts of clauses and phrases have been checked in each language."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from engines.contours.unit_names import SYNTACTIC_NAMES, SYNTACTIC_UNITS
from engines.text.languages import language_name


class Check(NamedTuple):
    reference: str
    documents: int
    correlations: Mapping[str, float]  # by unit, of its rate per word


def _check(reference: str, documents: int, *correlations: float) -> Check:
    return Check(reference, documents, dict(zip(SYNTACTIC_UNITS, correlations, strict=True)))


# As tests/benchmarks/syntactic_units.py and language_units.py print them, for all documents with their breaks given.
CHECKS = {
    "en": _check("Lu's patterns on the MASC and CRAFT treebanks", 48, 0.99, 0.98, 0.99, 0.97, 0.97, 0.96, 0.99),
    "de": _check("the parses of the German PUD treebank", 50, 0.97, 0.92, 0.93, 0.92, 0.85, 0.84, 0.95),
    "fr": _check("the parses of the French PUD treebank", 50, 0.96, 0.91, 0.90, 0.87, 0.85, 0.83, 0.95),
    "es": _check("the parses of the Spanish PUD treebank", 50, 0.98, 0.88, 0.92, 0.93, 0.94, 0.78, 0.97),
}


def how_checked(language: str, units: Collection[str] = SYNTACTIC_UNITS) -> str:
    """One sentence, for the window and for a methods section."""
    name = language_name(language)
    if not (check := CHECKS.get(language)):
        return f"Clause and phrase counts in {name} have not been checked against a treebank."
    figures = ", ".join(
        f"{r:.2f} for {SYNTACTIC_NAMES[unit]}".removeprefix("0")
        for unit, r in check.correlations.items()
        if unit in units
    )
    return (
        f"In {name}, clause and phrase counts were checked against {check.reference}: over {check.documents} "
        f"documents of edited prose, their rates per word correlated at {figures}."
    )
