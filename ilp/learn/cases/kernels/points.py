"""Rows as points, and the distance between two. The arithmetic is just that of a model's clauses."""

import math
from typing import Any

NUMBER = 0
NOMINAL = 1
TABULATED = 2  # the gap between two values is looked up
FARTHEST = 1e100  # so that no sum overflows


class Ruler:
    """Measures points, whose cells are floats with NaN for a missing one."""

    def __init__(self, kinds: Any, factors: Any, weights: Any, starts: Any, gaps: Any, squared: bool) -> None:
        self.width = len(kinds)
        self.kinds, self.factors, self.weights = kinds, factors, weights
        self.starts, self.gaps = starts, gaps  # a tabulated column's factor is the side of its square of gaps
        self.squared = squared
        self.farthest = FARTHEST
        self.number, self.nominal = NUMBER, NOMINAL

    def gap(self, column: int, one: float, other: float) -> float:
        """Return how far apart two cells are; a missing one is at 1 from everything."""
        if one != one or other != other:
            return 1.0
        if self.kinds[column] == self.nominal:
            return 1.0 * (one != other)
        if self.kinds[column] == self.number:
            apart: float = abs(one - other) * self.factors[column]
            return apart if apart < self.farthest else self.farthest
        place = int(one * self.factors[column] + other)
        listed: float = self.gaps[self.starts[column] + place]
        return listed

    def cost(self, column: int, gap: float) -> float:
        """Return what a gap adds to a distance, before any square root is taken."""
        cost: float = self.weights[column] * (gap * gap if self.squared else gap)
        return cost

    def distances(self, point: Any, columns: Any, stride: int, first: int, count: int, found: Any) -> None:
        """Measure from a point to `count` others from the `first`; columns start `stride` cells apart."""
        for row in range(count):
            found[row] = 0.0
        for column in range(self.width):
            own, start = point[column], column * stride + first
            weight, factor, farthest = self.weights[column], self.factors[column], self.farthest
            if self.kinds[column] == self.nominal:
                for row in range(count):  # a product, since a branch here is too hard to predict
                    found[row] += weight * (own != columns[start + row])
            elif self.kinds[column] == self.number and self.squared:
                for row in range(count):  # the commonest case of the last, with nothing looked up
                    gap = math.fabs(own - columns[start + row]) * factor
                    if not gap < farthest:
                        gap = farthest if gap == gap else 1.0
                    found[row] += weight * (gap * gap)
            else:
                for row in range(count):
                    found[row] += self.cost(column, self.gap(column, own, columns[start + row]))
