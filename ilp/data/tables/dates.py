"""Dates and times as people write them."""

import math
import re
from datetime import datetime

from ilp.data.tables.values import day_number

_MONTHS = "january february march april may june july august september october november december".split()
_ISO = re.compile(r"\d{4}-\d\d-\d\d([T ].*)?", re.ASCII)
_WRITTEN = re.compile(
    r"(\d{4}|\d\d?|[a-z]{3,9})(?:[-/]|\. ?| )(\d\d?|[a-z]{3,9})(?:[-/]|[.,] ?| )(\d{4}|\d\d?)"
    r"(?:,? +(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?([ap]m)?)?",
    re.ASCII | re.IGNORECASE,
)


def parse_date(text: str, order: str) -> float:
    """Return a date's days from 1970, or NaN; `order`, dmy or mdy, is used where the text leaves it open.

    >>> parse_date("2/1/1970", "dmy"), parse_date("2/1/1970", "mdy"), parse_date("Jan 3, 1970 12:00", "dmy")
    (1.0, 31.0, 2.5)
    """
    try:
        if _ISO.fullmatch(text) and not text.lower().endswith("m") and text[12:13] != ":":
            return day_number(datetime.fromisoformat(text))
        found = _WRITTEN.fullmatch(text.lower())
        return day_number(_written(found, order)) if found else math.nan
    except ValueError:
        return math.nan


def _written(found: re.Match[str], order: str) -> datetime:
    first, second, third, hour, minute, seconds, half = found.groups("")
    if first.isdigit() and len(first) == 4:
        year, month, day = first, second, third
    elif first.isalpha() or (order == "mdy" and second.isdigit() and found[0][len(first)] != "."):
        month, day, year = first, second, third
    else:
        day, month, year = first, second, third
    if len(year) == 1:
        raise ValueError(year)
    century = 0 if len(year) == 4 else 1900 if int(year) > 68 else 2000  # as POSIX has it
    hours = int(hour or 0) % 12 + 12 * (half == "pm") if half else int(hour or 0)
    named = (number for number, name in enumerate(_MONTHS, 1) if name.startswith(month))
    number = int(month) if month.isdigit() else next(named, 0)
    return datetime(century + int(year), number, int(day), hours, int(minute or 0), int(seconds or 0))
