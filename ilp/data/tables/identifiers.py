"""Notices columns that name the rows instead of describing them."""

import re

import numpy as np

from ilp.data.tables.table import Attribute, Column, known

_NAME = re.compile(
    r"(?i:(.*[\W_])?(id|uuid|idx|key|nr)|#|no\.?|number|index|row([\W_]?(num|number|no))?)"
    r"|(?i:unnamed: 0|id[\W_].*)|.*[a-z](Id|ID)"
)
_LEAST_ROWS = 6  # among fewer, an attribute's values may well all differ
_MANY = 20  # words; more, with under two rows each, are names that some rows happen to share


def is_named_as_identifier(name: str) -> bool:
    """Tell whether a name is like `id`, `customer_id`, `PassengerId` or `No.`."""
    return bool(_NAME.fullmatch(name))


def is_identifier(
    attribute: Attribute, cells: Column, rows: int, is_first: bool, is_named: bool = False
) -> bool:
    """Tell whether most of a column's words differ, or its whole numbers do and look like row numbers.

    >>> is_identifier(Attribute("day", "integer"), np.arange(1.0, 15), 14, True)
    True
    >>> is_identifier(Attribute("age", "integer"), np.array([31.0, 18, 64, 25, 47, 52]), 6, True)
    False
    """
    if attribute.kind not in ("nominal", "integer"):
        return False
    named = is_named or is_named_as_identifier(attribute.name)
    if attribute.kind == "integer" and not (named or is_first):
        return False
    cells = cells[known(cells)]
    if len(cells) < (3 if named else _LEAST_ROWS):
        return False
    ordered = np.sort(cells)
    distinct = 1 + np.count_nonzero(np.diff(ordered))
    if attribute.kind == "nominal" and distinct > max(_MANY, len(cells) / 2):
        return True
    if attribute.kind == "nominal" or named:
        return bool(distinct >= 0.9 * len(cells))
    return bool(distinct == len(cells) and 0 <= ordered[0] <= ordered[-1] <= rows)
