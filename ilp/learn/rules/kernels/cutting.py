"""The passes over a numeric column that find where to cut it, and that put its cells into bins."""

from typing import Any

from ilp.learn.tabular import thresholds


def class_changes(values: Any, classes: Any, places: Any) -> int:
    """List where sorted values change, unless both are of one and the same class; return how many do."""
    count = start = 0
    before = own = -1  # the class of the value before and of this one, or -1 for several
    for at in range(len(values) + 1):
        if 0 < at < len(values) and values[at] == values[at - 1]:
            own = own if own == classes[at] else -1
            continue
        places[count] = start
        count += (start > 0) & ((own != before) | (own < 0))
        if at < len(values):
            before, own, start = own, classes[at], at
    return count


def cut_before(values: Any, places: Any, whole: bool, cuts: Any) -> None:
    """Fill in a threshold before each of some places among sorted values."""
    for at in range(len(places)):
        cuts[at] = thresholds.between(values[places[at] - 1], values[places[at]], whole)


def sort_into_bins(cells: Any, cuts: Any, bins: Any) -> None:
    """Count the cuts below each cell, by a search without branches; a missing cell gets a bin of its own."""
    for at in range(len(cells)):
        cell, low, left = cells[at], 0, len(cuts) + 1
        while left > 1:
            half = left >> 1
            low += half * (cuts[low + half - 1] < cell)
            left -= half
        bins[at] = low if cell == cell else len(cuts) + 1
