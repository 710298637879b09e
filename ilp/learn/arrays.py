"""The arrays that learners use, and sets of rows as the bits of an `int`."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

type Ints = NDArray[np.int64]
type Floats = NDArray[np.float64]
type Bools = NDArray[np.bool_]


def first_bits(count: int) -> int:
    """Return the set of rows 0 to `count` - 1."""
    return (1 << count) - 1


def to_bits(flags: Bools) -> int:
    """Return the set of the rows that are flagged.

    >>> bin(to_bits(np.array([True, False, True, True])))
    '0b1101'
    """
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def to_flags(bits: int, count: int) -> Bools:
    """Return, for each of `count` rows, whether it is in a set."""
    packed = np.frombuffer(bits.to_bytes((count + 7) // 8, "little"), np.uint8)
    return np.unpackbits(packed, count=count, bitorder="little").view(np.bool_)


def to_rows(bits: int) -> Ints:
    """Return the rows of a set, in order."""
    return to_flags(bits, bits.bit_length()).nonzero()[0]


def grouped(groups: Ints, count: int) -> list[Ints]:
    """Return the rows of each of so many groups, given each row's; -1 stands for none.

    >>> [each.tolist() for each in grouped(np.array([2, -1, 0, 2]), 3)]
    [[2], [], [0, 3]]
    """
    ends = np.bincount(groups + 1, minlength=count + 1).cumsum().tolist()
    order = np.argsort((groups + 1).astype(np.min_scalar_type(len(ends))), kind="stable")
    return [order[start:end] for start, end in pairwise(ends[: count + 1])]


def words_of(array: Ints) -> memoryview:
    """Return an array's integers, row after row, in the form that compiled kernels read."""
    return np.ascontiguousarray(array, np.int64).ravel().data
