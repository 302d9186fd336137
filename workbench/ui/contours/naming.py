"""Measures as the pages name them."""

from collections.abc import Mapping

from engines.contours.measures import by_family, measure_named, measure_names
from engines.contours.totals import total_name
from engines.contours.word_lists import WORD_LISTS
from widgets.contours.measures import L2SCA_MEASURES, Families
from workbench.operations.contours.counting_rules import word_lists
from workbench.project.file import Project

# Papers call these by their initials.
ABBREVIATED = (*L2SCA_MEASURES, "NDW", "TTR", "RTTR", "CTTR", "MTLD", "MDD", "MATTR")


def formula_of(name: str) -> str:
    measure = measure_named(name)
    return measure.formula({unit: total_name(unit) for unit in measure.units})


def families_of(project: Project) -> Families:
    """With the user's own word lists."""
    families = by_family(measure_names(word_lists(project)))
    return {title: [(n, _with_initials(n), formula_of(n)) for n in names] for title, names in families.items()}


def _with_initials(name: str) -> str:
    return measure_named(name).title + (f" ({name.replace('_', '/')})" if name in ABBREVIATED else "")


def labelled(name: str, caveats: Mapping[str, str]) -> tuple[str, str]:
    """A measure's field name and title, each marked if approximate, since a figure may be shown without its caption."""
    measure = measure_named(name)
    has_stand_in = name in caveats and any(measure.numerator == listed.unit for listed in WORD_LISTS.values())
    return (f"{name}*", f"{measure.title}, approximate") if has_stand_in else (name, measure.title)
