"""The order of a field's values: numbers by size, dates by time, and "issue 9" before "issue 10"."""

import re
from functools import lru_cache

from engines.text.keys import search_key

# A number; or a year, with its month and day as far as they are known.
Quantity = tuple[float, ...]

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[, ]\d{3})+")
NUMBER = re.compile(r"[-+]?\d{1,15}(?:[.,]\d+)?")
YEAR_FIRST = re.compile(r"(\d{4})[-/.](0?[1-9]|1[0-2])(?:[-/.](\d\d?))?(?:[t ].*)?")
YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})(?:,? .*)?")
MONTH_NAMED = re.compile(
    rf"(?:[a-z]+, )?(?:(\d\d?)(?:st|nd|rd|th|\.)? )?({'|'.join(MONTHS)})[a-z]*\.? "
    r"(?:(\d\d?)(?:st|nd|rd|th)?,? )?(\d{4})\b.*"
)
BEFORE_CHRIST = re.compile(r"(?:ca?\.? ?)?(\d{1,4}) ?b\.?c\.?(?:e\.?)?")
ROUGH_YEAR = re.compile(r"(?:ca?\.? ?|\[)?(\d{4})(?:[-–/]\d{2,4}|[s?\]])?")


@lru_cache(100_000)
def quantity(value: str) -> Quantity | None:
    """The number or date that the value is. Of 3/5/2020, which may be in March or in May, only the year counts."""
    value = value.strip().lower().replace("−", "-")
    if THOUSANDS.fullmatch(value):
        return (float(re.sub("[, ]", "", value)),)
    if NUMBER.fullmatch(value):
        return (float(value.replace(",", ".")),)
    if date := YEAR_FIRST.fullmatch(value):
        return tuple(int(part) for part in date.groups() if part)
    if date := YEAR_LAST.fullmatch(value):
        first, second, year = int(date[1]), int(date[3]), int(date[4])
        if date[2] == "." or first > len(MONTHS) or first == second:
            return year, second, first
        return (year, first, second) if second > len(MONTHS) else (year,)
    if date := MONTH_NAMED.fullmatch(value):
        month, day = (int(date[4]), MONTHS.index(date[2]) + 1), date[1] or date[3]
        return (*month, int(day)) if day else month
    if date := BEFORE_CHRIST.fullmatch(value):
        return (-int(date[1]),)
    return (int(date[1]),) if (date := ROUGH_YEAR.fullmatch(value)) else None


def is_within(value: Quantity, lowest: Quantity, highest: Quantity) -> bool:
    """Both ends count, and an empty one is open. A year or a month takes in all its days."""
    return value[: len(lowest)] >= lowest[: len(value)] and value[: len(highest)] <= highest[: len(value)]


def natural_key(value: str) -> tuple[bool, Quantity, str]:
    """Numbers and dates come before words, among which case and accents make no difference."""
    measured = quantity(value) if any(map(str.isdigit, value[:24])) else None
    return measured is None, measured or (), re.sub(r"\d+", lambda digits: digits[0].zfill(20), search_key(value))
