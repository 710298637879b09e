"""How learners score a rule. Logarithms are base 2."""

import math

import numpy as np
from numpy.typing import NDArray

from ilp.learn.arrays import Floats, Ints


def information(positives: float, negatives: float) -> float:
    """Return the bits that it takes to signal that one of these cases is positive.

    >>> information(1, 3)
    2.0
    """
    return math.log2((positives + negatives) / positives)


def foil_gain(before: float, positives: Ints, negatives: Ints, kept: Ints) -> Floats:
    """Return Quinlan's gain for each candidate: the information that it saves on the positives it keeps.

    >>> foil_gain(information(19, 62), np.array([10]), np.array([0]), np.array([10])).round(4)
    array([20.9192])
    """
    after: NDArray[np.float64] = np.log2(np.maximum(positives + negatives, 1) / np.maximum(positives, 1))
    return kept * (before - after)


def evidence(part: tuple[int, int], whole: tuple[int, int]) -> float:
    """Return the bits saved by giving a part of some positives and negatives its own odds.

    Luck saves b bits less than once in 2 ** b tries.

    >>> evidence((4, 0), (4, 4)), evidence((1, 3), (2, 6))
    (8.0, 0.0)
    """
    rest = whole[0] - part[0], whole[1] - part[1]
    return round(_label_bits(*whole) - _label_bits(*part) - _label_bits(*rest), 9)


def _label_bits(positives: int, negatives: int) -> float:
    if not (positives and negatives):
        return 0
    return positives * information(positives, negatives) + negatives * information(negatives, positives)


def subset_bits(total: int, chosen: int) -> float:
    """Return the bits that it takes to say how many of `total` things are chosen, and which.

    >>> round(subset_bits(8, 1), 4)
    6.0
    """
    ways = math.lgamma(total + 1) - math.lgamma(chosen + 1) - math.lgamma(total - chosen + 1)
    return math.log2(total) + ways / math.log(2)
