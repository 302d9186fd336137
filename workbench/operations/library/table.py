"""The corpus as a table: which fields make good columns, the order of the rows, and a field's values to filter by."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from engines.text.conditions import LENGTH, NOT, TAG, Where
from engines.text.document import Summary
from engines.text.languages import language_name
from engines.text.ordering import natural_key, quantity
from workbench.operations.library.corpus import list_documents
from workbench.operations.library.filters import Fields, matching
from workbench.project.file import Project

# These come first where the texts have them. Addresses and the like are shown only if the user asks.
USUAL_FIELDS = ("author", "year", "date", "level", "genre")
# The first of these that the texts have is taken to group them, until the user chooses.
LIKELY_GROUPS = ("level", "group", "genre", "folder")
RARELY_WANTED = frozenset({"url", "link", "guid", "doi", "slug", "file", "source", "status"})
FIELDS_AT_FIRST, LONGEST_AT_FIRST = 4, 60
FEW_VALUES = 50
# If this share of a field's texts have a number or a date, it is offered as a range.
MEASURED_SHARE = 0.6


class Order(NamedTuple):
    field: str = ""  # or else the order of import
    is_descending: bool = False


class Values(NamedTuple):
    counts: list[tuple[str, int]]  # in the order to offer them in; the empty value counts the texts without one
    extent: tuple[str, str] | None  # the lowest and the highest, if they are numbers or dates


def field_names(summaries: Sequence[Summary], fields: Fields) -> list[str]:
    """What there is to show and to filter by, besides titles and ids. Those that more texts have come first."""
    held = Counter(name for summary in summaries for name in summary.metadata)
    own = sorted(held, key=lambda name: (name not in USUAL_FIELDS, name in RARELY_WANTED, -held[name]))
    return list(dict.fromkeys([*own, *([TAG] if fields.tags else []), "language", LENGTH]))


def first_columns(summaries: Sequence[Summary], fields: Fields) -> list[str]:
    """For a user who has chosen none: the short fields that most texts have."""
    filled = Counter(name for summary in summaries for name in summary.metadata)

    def suits(name: str) -> bool:
        first = next((values for summary in summaries if (values := summary.values(name))), [])
        return 2 * filled[name] > len(summaries) and len("".join(first)) <= LONGEST_AT_FIRST

    names = field_names(summaries, fields)
    added = [name for name in names if name in (TAG, "language", LENGTH)]
    own = [name for name in names if name not in added and name not in RARELY_WANTED]
    return [*list(filter(suits, own))[:FIELDS_AT_FIRST], *added]


def in_order_of(summaries: Sequence[Summary], order: Order, fields: Fields) -> list[Summary]:
    """Texts without a value come last either way, and equal ones stay in the order of import."""
    if not order.field:
        return list(summaries)
    read = fields.reader(order.field)
    key = cache(lambda value: natural_key(language_name(value) if order.field == "language" else value))
    filled = [summary for summary in summaries if read(summary)]
    filled.sort(key=lambda summary: list(map(key, read(summary))), reverse=order.is_descending)
    return filled + [summary for summary in summaries if not read(summary)]


def values_to_offer(project: Project, name: str, where: Where) -> Values:
    """Counted among the texts that the filter's conditions on other fields keep."""
    others = [(field, value) for field, value in where if field.removesuffix(NOT) != name]
    counts = Fields.of(project).counts(matching(project, list_documents(project), others), name)
    lacking = counts.pop("", 0)
    measured = {value: size for value in counts if (size := quantity(value))}
    is_measured = bool(measured) and sum(counts[value] for value in measured) >= MEASURED_SHARE * counts.total()
    extent = (min(measured, key=measured.__getitem__), max(measured, key=measured.__getitem__)) if is_measured else None
    ordered = sorted(counts, key=natural_key)
    if len(ordered) > FEW_VALUES and not is_measured:
        ordered.sort(key=lambda value: -counts[value])
    listed = [] if name == LENGTH and len(ordered) > 1 and is_measured else [(v, counts[v]) for v in ordered]
    return Values([*([("", lacking)] if lacking else []), *listed], extent)
