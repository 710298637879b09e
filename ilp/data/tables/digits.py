"""Reads many plain numbers, such as -12.5, from one text."""

from math import nan
from typing import Any


def read_plain(texts: Any, mark: int, numbers: Any) -> None:
    """Fill in the number of each of some texts, which are bytes with a zero after each; NaN if not plain.

    Up to 15 digits and their power of ten are exact as floats, so their quotient is rounded as `float` does.
    """
    at = 0
    for place in range(len(numbers)):
        is_negative = texts[at] == 45
        at += is_negative
        whole, scale, digits, marks, is_plain = 0.0, 1.0, 0, 0, True
        while texts[at]:
            if 48 <= texts[at] <= 57:
                whole, digits = whole * 10 + (texts[at] - 48), digits + 1
                scale *= 10 if marks else 1
            else:
                is_plain, marks = is_plain and texts[at] == mark and marks == 0, 1
            at += 1
        at += 1
        if is_plain and 0 < digits <= 15:
            numbers[place] = -whole / scale if is_negative else whole / scale
        else:
            numbers[place] = nan
