"""Numbers to and from text, whatever their size."""

import decimal
import math
import re
from fractions import Fraction

from ilp.logic.terms import Number
from ilp.syntax.characters import unquote
from ilp.syntax.mistake import Mistake
lazy from ilp.syntax.grammar import token_pattern

# Python refuses to convert long integers at once; its limit is never below 640 digits.
_SAFE_DIGITS = 600
_SAFE_BITS = 1900
_BASES = {"0x": 16, "0o": 8, "0b": 2}


def parse_number(text: str) -> Number | None:
    """Return the number that the whole text spells, sign included, as `atom_number/2` does.

    >>> parse_number("-0x1F"), parse_number("1r3"), parse_number("one")
    (-31, Fraction(1, 3), None)
    """
    start = 1 if text.startswith(("-", "+")) else 0
    found = token_pattern().match(text, start)
    if found is None or found.span("NUMBER") != (start, len(text)):
        return None
    try:
        value = number_value(text[start:], 0)
    except Mistake:
        return None
    return -value if text[0] == "-" else value


def number_value(token: str, offset: int) -> Number:
    """Return the value of a NUMBER token."""
    if token.isdecimal():
        return _integer(token, 10)
    if token.startswith("0'"):
        return _character_code(token, offset)
    if token[:2] in _BASES:
        return _based(token[2:], _BASES[token[:2]], offset)
    if "'" in token:
        base, digits = token.split("'")
        return _based(digits, int(base), offset)
    if "." in token or "e" in token or "E" in token:
        return _float(token, offset)
    numerator, _, denominator = re.sub(r"[_\s]", "", token).partition("r")
    divisor = _integer(denominator or "1", 10)
    if divisor == 0:
        raise Mistake("a rational number cannot have the denominator 0", offset)
    ratio = Fraction(_integer(numerator, 10), divisor)
    return ratio.numerator if ratio.denominator == 1 else ratio


def _character_code(token: str, offset: int) -> int:
    char = unquote(f'"{token[2:]}"', offset + 1) if token[2] == "\\" else token[2]
    if len(char) != 1:
        raise Mistake("`0'` must be followed by one character", offset)
    return ord(char)


def _based(digits: str, base: int, offset: int) -> int:
    digits = digits.replace("_", "")
    if not 2 <= base <= 36:
        raise Mistake("the base of a number must be from 2 to 36", offset)
    if int(max(digits.lower()), 36) >= base:
        raise Mistake(f"`{max(digits.lower())}` is not a digit in base {base}", offset)
    return _integer(digits, base)


def _integer(digits: str, base: int) -> int:
    if len(digits) <= _SAFE_DIGITS:
        return int(digits, base)
    half = len(digits) // 2
    scale: int = base**half
    return _integer(digits[:-half], base) * scale + _integer(digits[-half:], base)


def _float(token: str, offset: int) -> float:
    if token.endswith(("Inf", "NaN")):
        return float(token[-3:])
    value = float(token)
    if math.isinf(value):
        raise Mistake("this number is too large for a float", offset)
    return value


def format_number(number: Number) -> str:
    """Write a number as SWI-Prolog does.

    >>> format_number(1e22), format_number(Fraction(1, 3)), format_number(math.inf)
    ('1.0e+22', '1r3', '1.0Inf')
    """
    if isinstance(number, int):
        return str(number) if number.bit_length() <= _SAFE_BITS else _long_integer(number)
    if isinstance(number, float):
        return _format_float(number)
    if not isinstance(number, Fraction):
        raise TypeError(f"not a Prolog constant: {number!r:.60}")
    return f"{format_number(number.numerator)}r{format_number(number.denominator)}"


def _format_float(number: float) -> str:
    if not math.isfinite(number):
        return "1.5NaN" if math.isnan(number) else "1.0Inf" if number > 0 else "-1.0Inf"
    text = float.__repr__(number)
    if 1e15 <= abs(number) < 1e16 and number.is_integer():
        text = f"{decimal.Decimal(text.rstrip('0').rstrip('.').rstrip('0')):e}".partition("e")[0] + "e+15"
    digits, _, exponent = text.partition("e")
    if not exponent:
        return text
    return f"{digits if '.' in digits else digits + '.0'}e{int(exponent):+}"


def _long_integer(number: int) -> str:
    """Convert by halves in exact decimal arithmetic, which multiplies long numbers quickly."""
    exact = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX)

    def convert(part: int) -> decimal.Decimal:
        if part.bit_length() <= _SAFE_BITS:
            return decimal.Decimal(part)
        half = part.bit_length() // 2
        return exact.fma(convert(part >> half), exact.power(2, half), convert(part & ((1 << half) - 1)))

    return str(convert(number))
