"""The conditions on the way to each leaf."""

import math
from collections.abc import Iterator, Sequence

from ilp.data.tables.table import Attribute
from ilp.learn.tabular.conditions import Condition, Interval
from ilp.learn.tabular.tidy import merged
lazy from ilp.learn.trees.hypothesis import DecisionTree

Path = tuple[Condition, ...]


def paths(tree: DecisionTree) -> Iterator[tuple[int, Path]]:
    """Yield each leaf with the conditions that lead to it, none of which follows from the others."""
    is_leaf = (tree.links[:, 2] < 0).tolist()
    trail: list[tuple[int, Path]] = [(0, ())]
    if is_leaf[0]:
        yield trail[0]
    for node, (parent, condition) in enumerate(tree.conditions(), 1):
        while trail[-1][0] != parent:
            trail.pop()
        trail.append((node, _narrowed(trail[-1][1], condition, tree.attributes)))
        if is_leaf[node]:
            yield trail.pop()


def _narrowed(path: Path, condition: Condition, attributes: Sequence[Attribute]) -> Path:
    """Add a condition, merging it with an earlier one on the same column."""
    for place, earlier in enumerate(path):
        if earlier.column == condition.column:
            both = merged((earlier, condition), attributes) or (earlier, condition)
            return (*path[:place], *both, *path[place + 1 :])
    return (*path, condition)


def one_sided(path: Path) -> list[Condition]:
    """Return a path's conditions with the two ends of an interval apart."""
    conditions: list[Condition] = []
    for each in path:
        if isinstance(each, Interval) and math.isfinite(each.low) and math.isfinite(each.high):
            conditions += Interval(each.column, low=each.low), Interval(each.column, high=each.high)
        else:
            conditions.append(each)
    return conditions
