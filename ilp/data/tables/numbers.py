"""Numbers as people write them: either decimal mark, grouped digits, a currency or a percent sign."""

import math
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from ilp.data.tables.digits import read_plain
from ilp.data.tables.sheet import Packed, Part, packed

_UNIT = r"(?:[$€£¥%]|Kč|zł|USD|EUR|GBP|CZK)?"
_WIDE = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}  # full-width forms
_SPACE = "\u00a0\u202f\u2009 "


def _pattern(mark: str, other: str) -> re.Pattern[str]:
    groups = rf"[1-9]\d{{0,2}}(?:[{other}'\u2019{_SPACE}]\d{{3}})+|[1-9]\d?(?:[{other}]\d\d)+[{other}]\d{{3}}"
    digits = rf"(?:(?:{groups}|\d+)(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?"
    sign, gap = "[-+\u2212\u2013]?", f"[{_SPACE}]*"
    return re.compile(rf"'?(\(?{sign}){_UNIT}{gap}({sign})({digits}){gap}{_UNIT}(\)?|-)", re.ASCII)


_NUMBER = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_PLAIN = {".": re.compile(r"[-+0-9eE.\n]*"), ",": re.compile(r"[-+0-9eE,\n]*")}
_SIMPLE = re.compile(r"-?[0-9]+(?:[.,][0-9]+)?")
_INFINITE = re.compile(r"[-+]?inf(inity)?", re.IGNORECASE)


def parse_number(text: str, mark: str) -> float:
    """Return the number that a text spells with this decimal mark, or NaN.

    >>> parse_number("1.234,5 €", ","), parse_number("(12)", "."), parse_number("1,5", ".")
    (1234.5, -12.0, nan)
    """
    found = _NUMBER[mark].fullmatch(text if text.isascii() else text.translate(_WIDE))
    if found is None:
        return float(text) if _INFINITE.fullmatch(text) else math.nan
    signs = found[1] + found[2] + found[4]
    if signs not in ("", "+", "-", "\u2212", "\u2013", "()"):
        return math.nan
    number = float(re.sub(rf"[^-+\deE{mark}]", "", found[3]).replace(",", "."))
    return number if signs in ("", "+") else -number


def parse_numbers(texts: Sequence[str], mark: str) -> NDArray[np.float64]:
    """Return the number of each text, or NaN."""
    if _PLAIN[mark].fullmatch(joined := "\n".join(texts)):
        with suppress(ValueError):
            plain = texts if mark == "." else joined.replace(",", ".").split("\n")
            if len(plain) == len(texts):
                return np.fromiter(map(float, plain), np.float64, len(texts))
    return np.array([parse_number(text, mark) for text in texts], np.float64)


def plain_numbers(texts: Part, mark: str) -> NDArray[np.float64]:
    """Quickly return the number of each text that is just a few digits, a sign and a mark; else NaN.

    >>> plain_numbers(["-1.25", "1e3", "7"], ".").tolist()
    [-1.25, nan, 7.0]
    """
    numbers = np.full(len(texts), np.nan)
    if isinstance(texts := packed(texts), Packed):
        read_plain(texts.data, ord(mark), numbers.data)
    return numbers


def looks_numeric(text: str) -> bool:
    """Tell whether a text is a number with either decimal mark."""
    return bool(_SIMPLE.fullmatch(text)) or any(not math.isnan(parse_number(text, mark)) for mark in ".,")


def evident_mark(texts: Iterable[str]) -> str | None:
    """Return the decimal mark that some numbers can only be read with, unless others need the other.

    >>> evident_mark(["1,250", "0,5"]), evident_mark(["1,250", "7"])
    (',', None)
    """
    needed: set[str] = set()
    for text in texts:
        points, commas = text.count("."), text.count(",")
        is_old_news = points + commas == 1 and ("." if points else ",") in needed
        if points + commas and not is_old_news and len(marks := _marks(text)) == 1:
            needed.update(marks)
    return needed.pop() if len(needed) == 1 else None


def is_ambiguous(text: str) -> bool:
    """Tell whether a text is one number with a decimal point and another with a decimal comma."""
    return ("." in text or "," in text) and len(_marks(text)) == 2


def _marks(text: str) -> list[str]:
    return [mark for mark, pattern in _NUMBER.items() if pattern.fullmatch(text)]
