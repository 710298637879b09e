"""Conjunctions of tests on the bins of a grid."""

from collections.abc import Iterable
from typing import NamedTuple

from ilp.learn.arrays import Ints

type Test = tuple[int, int]  # an axis, and a bit for each of its bins that passes
type Tests = frozenset[Test]

ANY_CLASS = -1


class Complex(NamedTuple):
    """A rated conjunction: `test` was added last, to a complex that covered `parent_rows`."""

    quality: float
    hits: float
    misses: float
    label: int
    tests: Tests
    test: Test
    parent_rows: Ints
    likelihood_ratio: float


def merged(tests: Iterable[Test]) -> dict[int, int]:
    """Return the bins that pass all the tests, for each axis that has a test, in order.

    >>> merged([(2, 0b011), (0, 0b1), (2, 0b110)])
    {0: 1, 2: 2}
    """
    masks: dict[int, int] = {}
    for axis, mask in sorted(tests):
        masks[axis] = masks.get(axis, mask) & mask
    return masks
