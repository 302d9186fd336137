"""How a filter is written: as pairs of field and value, in the window, in commands and in notebooks alike.

Values of one field are alternatives, and all fields must match. A value is a text, a range such as `1990..2000`, or
empty for "has no value". A field followed by `!` leaves out what it would keep.
"""

from collections.abc import Sequence

from engines.text.ordering import Quantity, quantity

Where = Sequence[tuple[str, str]]

# What can be asked besides a document's own fields: its present tags, its length, its words, and a saved filter.
TAG, LENGTH, TEXT, SAVED = "tag", "length", "text", "filter"
NOT, TO = "!", ".."


def range_of(value: str) -> tuple[Quantity, Quantity] | None:
    """None unless the value is a range of numbers or dates, of which one end may be left out."""
    ends = [end.strip() for end in value.split(TO)]
    if len(ends) != 2 or not any(ends):
        return None
    lowest, highest = (quantity(end) if end else () for end in ends)
    return None if lowest is None or highest is None else (lowest, highest)


def stored_filter(stored: object) -> list[tuple[str, str]]:
    """A filter as the settings hold it. What is damaged is left out."""
    pairs = stored if isinstance(stored, list) else []
    return [(str(pair[0]), str(pair[1])) for pair in pairs if isinstance(pair, list) and len(pair) == 2]
