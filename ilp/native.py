"""What C does in an instruction or two. This module is never compiled: compiled callers get `native.pxd`."""

import struct
from typing import TypeAlias

Pointer: TypeAlias = memoryview  # noqa: UP040

_WORD = struct.Struct("q")
_DOUBLE = struct.Struct("d")
_UNSIGNED = (1 << 64) - 1


def address(view: memoryview) -> Pointer:
    """Return a pointer to a view's 64-bit words, valid while the view lives."""
    return view


def offset(words: Pointer, count: int) -> Pointer:
    """Return the pointer `count` words further on."""
    return words[count:]


def popcount(word: int) -> int:
    """Count the set bits of a 64-bit word."""
    return (word & _UNSIGNED).bit_count()


def lowest_bit(word: int) -> int:
    """Return the position of the lowest set bit of a word that is not zero."""
    return (word & -word).bit_length() - 1


def bit(position: int) -> int:
    """Return the signed word that has only the bit at `position` modulo 64 set."""
    position &= 63
    return -(1 << 63) if position == 63 else 1 << position


def mix(state: int, word: int) -> int:
    """Fold a word into a hash, which is never negative."""
    product = ((state ^ word) * 0x9E3779B97F4A7C15) & _UNSIGNED
    return (product ^ (product >> 32)) & ((1 << 62) - 1)


def float_to_bits(number: float) -> int:
    """Return the IEEE 754 bits of a float as a signed word."""
    return int(_WORD.unpack(_DOUBLE.pack(number))[0])


def bits_to_float(word: int) -> float:
    """Return the float whose IEEE 754 bits are a signed word."""
    return float(_DOUBLE.unpack(_WORD.pack(word))[0])


def text_of(codes: Pointer, count: int) -> str:
    """Return the text of some code points, which may be overwritten."""
    return "".join(map(chr, codes[:count]))


def check_signals() -> None:
    """Let Ctrl-C raise KeyboardInterrupt, which the interpreter does unasked."""
