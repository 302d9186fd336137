"""The fields of documents, and the groups that their values make."""

from collections.abc import Iterable, Sequence

from engines.errors import LecternError
from engines.text.document import OWN_FIELDS, Summary, field_name, one_line
from engines.text.ordering import natural_key

NO_VALUE = "(none)"


def fields_among(summaries: Sequence[Summary]) -> list[str]:
    return sorted({*OWN_FIELDS, *(name for summary in summaries for name in summary.metadata)})


def known_field(summaries: Sequence[Summary], typed: str) -> str:
    if (field := field_name(typed)) not in (known := fields_among(summaries)):
        raise LecternError(f"None of these texts has the field “{field}”. The fields are: {', '.join(known)}.")
    return field


def values_of(summary: Summary, field: str) -> dict[str, str]:
    """Each value as a filter compares it, and as it is spelt."""
    return {spelt.casefold(): spelt for spelt in map(one_line, summary.values(field)) if spelt}


def in_order(values: Iterable[str]) -> list[str]:
    """Sorts numbers by size, so -375 precedes -340 and "issue 9" precedes "issue 10". NO_VALUE comes last."""
    return sorted(values, key=lambda value: (value == NO_VALUE, natural_key(value)))


def members_by_value(summaries: Sequence[Summary], field: str) -> dict[str, list[int]]:
    """The field's values in order, each as it is first spelt, with the places of the documents that have it."""
    spellings: dict[str, str] = {}
    members: dict[str, list[int]] = {}
    for place, summary in enumerate(summaries):
        for value, spelt in (values_of(summary, field) or {NO_VALUE: NO_VALUE}).items():
            members.setdefault(spellings.setdefault(value, spelt), []).append(place)
    return {spelt: members[spelt] for spelt in in_order(members)}
