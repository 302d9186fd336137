"""A filter's conditions and the fields, in the user's words."""

from collections.abc import Sequence

from engines.text.conditions import LENGTH, NOT, TAG, TEXT, TO, Where, range_of
from engines.text.languages import language_name
from widgets.parts.style import counted, field_title

FIELD_TITLES = {TAG: "Tags", TEXT: "Words in the text", "id": "Id"}
VALUES_NAMED, SHORT = 3, 4


def title_of(field: str) -> str:
    return FIELD_TITLES.get(field) or field_title(field)


def value_title(field: str, value: str) -> str:
    if not value:
        return "Untagged" if field == TAG else f"No {title_of(field).lower()}"
    return language_name(value) if field == "language" else value


def by_field(where: Where) -> dict[str, list[str]]:
    grouped: dict[str, list[str]] = {}
    for name, value in where:
        grouped.setdefault(name, []).append(value)
    return grouped


def in_words(name: str, values: Sequence[str]) -> str:
    """Such as "Hobbes, Locke", "Year: 1990–2000" or "Untagged"."""
    field, is_left_out = name.removesuffix(NOT), name.endswith(NOT)
    if field == "id":
        return ("Without " if is_left_out else "") + counted(len(values), "chosen text")
    if field == TEXT:
        return ("Without " if is_left_out else "With ") + " or ".join(f"“{value}”" for value in values)
    if is_left_out and list(values) == [""]:
        return "Tagged" if field == TAG else f"With {title_of(field).lower()}"
    said = ", ".join(_range_in_words(v) if range_of(v) else value_title(field, v) for v in values[:VALUES_NAMED])
    if len(values) > VALUES_NAMED:
        said += f" +{len(values) - VALUES_NAMED}"
    # A name speaks for itself, but "3" or "yes" needs its field.
    needs_field = field in (TAG, LENGTH) or any(range_of(value) or 0 < len(value) <= SHORT for value in values)
    if needs_field and field != "language" and any(values):
        return f"{field_title(field)}: {'not ' if is_left_out else ''}{said}"
    return f"Not {said}" if is_left_out else said


def filter_in_words(where: Where) -> str:
    return "; ".join(in_words(name, values) for name, values in by_field(where).items())


def _range_in_words(value: str) -> str:
    lowest, _, highest = value.partition(TO)
    if lowest == highest:
        return lowest
    if lowest and highest:
        return f"{lowest} to {highest}" if "-" in value else f"{lowest}–{highest}"
    return f"from {lowest}" if lowest else f"up to {highest}"
