"""Where a threshold goes between two neighbouring values, for trees, rules and clusters alike."""

import math

from ilp.data.tables.values import SECONDS


def between(low: float, high: float, whole: bool) -> float:
    """Return a short number near the midpoint, at least `low` and below `high`.

    A `whole` one is a whole number, or between two times of one day a whole second.

    >>> between(0.1, 0.2, False), between(1.234567, 3.5, False), between(75, 80, False), between(75, 80, True)
    (0.15, 2.37, 77.5, 77.0)
    """
    middle = brief = low / 2 + high / 2
    if whole:
        brief = float(math.floor(middle))
        if brief < low:
            brief = math.floor(middle * SECONDS) / SECONDS
    elif 1e-15 < high - low < 1e15:
        scale = math.pow(10.0, max(math.ceil(2 - math.log10(high - low)), 0.0))
        brief = math.ceil(middle * scale - 0.5) / scale
    if low <= brief < high:
        return brief + 0.0  # never -0.0
    return middle if low <= middle < high and not whole else low
