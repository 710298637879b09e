"""A cell's value as text and as a Prolog term."""

import math
import re
from contextlib import suppress
from datetime import date, datetime, timedelta

import numpy as np

from ilp.data.tables.table import Holds, Kind

EPOCH = datetime(1970, 1, 1)
SECONDS = 86_400  # in a day
EXACT = 2**53  # whole numbers up to here are exact as floats

_NUMBER = re.compile(r"-?[0-9]{1,40}(\.[0-9]{1,40})?")


def value_term(text: str) -> str | int | float:
    """Return a discrete value as a term: a number if Prolog would write it just so, and otherwise an atom.

    >>> [value_term(text) for text in ("7", "0.5", "007", "1.50", "low")]
    [7, 0.5, '007', '1.50', 'low']
    """
    if found := _NUMBER.fullmatch(text):
        number = float(text) if found[1] else int(text)
        if repr(number) == text:
            return number
    return text


def python_label(text: str, holds: Holds) -> object:
    """Return a class as the kind of object that its column held: text, unless it came from a frame.

    >>> python_label("1", ""), python_label("1", "integer"), python_label("true", "boolean")
    ('1', 1, True)
    """
    if holds == "boolean" and text.lower() in ("true", "false"):
        return text.lower() == "true"
    if holds in ("integer", "real"):
        with suppress(ValueError):
            return int(text) if holds == "integer" and "." not in text else float(text)
    return text


def number_term(number: float, kind: Kind = "real") -> str | int | float:
    """Return a numeric cell as a term; a date is an ISO 8601 atom, so that the standard order sorts it.

    >>> number_term(3.0), number_term(0.5), number_term(1, "date"), number_term(1.5, "date")
    (3, 0.5, '1970-01-02', '1970-01-02T12:00:00')
    """
    if kind == "date":
        return (EPOCH + timedelta(seconds=round(number * SECONDS))).isoformat().removesuffix("T00:00:00")
    return int(number) if abs(number) <= EXACT and number == int(number) else float(number)


def spell_number(number: float, kind: Kind = "real") -> str:
    """Write a numeric cell."""
    return str(number_term(number, kind))


def day_number(moment: datetime) -> float:
    """Return the days from 1970, to the second; a time with a zone counts as UTC."""
    elapsed = moment.replace(tzinfo=None) - EPOCH - (moment.utcoffset() or timedelta())
    return (elapsed.days * SECONDS + elapsed.seconds) / SECONDS


def cell_text(cell: object) -> str:
    """Return the text of a cell of a frame or a workbook, which is empty for a missing one.

    >>> [cell_text(each) for each in (2.0, 0.5, True, None, float("nan"), " low ")]
    ['2', '0.5', 'true', '', '', 'low']
    """
    if isinstance(cell, str):
        return cell.strip()
    if isinstance(cell, (float, np.floating)):
        return "" if math.isnan(cell) else str(number_term(float(cell)))
    if isinstance(cell, (bool, np.bool_)):
        return "true" if cell else "false"
    if cell is None or str(cell) in ("<NA>", "NaT"):
        return ""
    return cell.isoformat() if isinstance(cell, date) else str(cell).strip()
