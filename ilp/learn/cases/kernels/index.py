"""A k-d tree over mixed attributes, which finds just the neighbours that a scan of every point would.

A node knows the range of its points on each number, and their values on each nominal attribute, modulo 64.
Its bound is summed as a distance is, from terms that are no larger, so rounding cannot make it too high.
"""

import math
from math import inf
from typing import Any

import numpy as np

from ilp import native
from ilp.learn.cases.kernels.points import Ruler

_LEAF = 40  # points at most; they are measured together, a column at a time


class Index:
    """Holds its own copy of some points. Node n has the points `begins[n]` to `ends[n]`, in tree order."""

    def __init__(self, ruler: Ruler, points: Any) -> None:
        count, width = points.shape
        self.ruler, self.width = ruler, width
        self.cells = np.array(points, np.float64, order="C").reshape(-1).data
        self.rows = np.arange(count, dtype=np.int64).data
        self.begins, self.ends, self.lefts, self.firsts = (np.zeros(2 * count, np.int64).data for _ in "1234")
        self.nodes = 1
        self.work = 0  # cells measured
        self._grow(0, 0, count, 0)
        self.lows, self.highs = (np.full(self.nodes * width, each).data for each in (inf, -inf))
        self.values = np.zeros(self.nodes * width, np.int64).data  # of a number: 1 if a cell is missing
        self._enclose()
        self.columns = np.asarray(self.cells).reshape(count, width).T.ravel().data
        self.point, self.apart = np.empty(width).data, np.empty(_LEAF).data

    def nearest(self, queries: Any, count: int, k: int, rows: Any, distances: Any) -> None:
        """Offer each query its k nearest points, nearest first; of two as near, the earlier is first."""
        self.found, self.distances, self.k = rows, distances, k
        for query in range(count):
            native.check_signals()
            self._take_up(queries, query)
            self._visit(0, 0.0)

    def sift(self, queries: Any, k: int, rows: Any, distances: Any, points: Any, bounds: Any) -> None:
        """Offer each query those of some points that are not ruled out by a lower bound of their distance."""
        self.found, self.distances, self.k = rows, distances, k
        count = len(points)
        for query in range(len(rows) // k):
            self._take_up(queries, query)
            first, worst = query * count, distances[self.best + k - 1]
            for at in range(count):
                if bounds[first + at] <= worst:
                    worst = self._measure(points[at])

    def _take_up(self, queries: Any, query: int) -> None:
        self.best = query * self.k
        for at in range(self.width):
            self.point[at] = queries[query * self.width + at]

    def _measure(self, point: int) -> float:
        """Offer one point, and return the distance that the next must beat."""
        total, last = 0.0, self.best + self.k - 1
        for column in range(self.width):
            cell = self.cells[point * self.width + column]
            total += self.ruler.cost(column, self.ruler.gap(column, self.point[column], cell))
        self.work += 3 * self.width
        if total <= self.distances[last]:
            self._offer(self.rows[point], total)
        return float(self.distances[last])

    def _visit(self, node: int, bound: float) -> None:
        last = self.best + self.k - 1
        worst = self.distances[last]
        if bound > worst or (bound == worst and self.firsts[node] > self.found[last]):
            return
        left = self.lefts[node]
        if left == 0:
            first, count = self.begins[node], self.ends[node] - self.begins[node]
            self.ruler.distances(self.point, self.columns, len(self.rows), first, count, self.apart)
            self.work += (count + 8) * self.width
            for at in range(count):
                if self.apart[at] <= self.distances[last]:
                    self._offer(self.rows[first + at], self.apart[at])
            return
        one, other = self._bound(left), self._bound(left + 1)
        if one <= other:
            self._visit(left, one)
            self._visit(left + 1, other)
        else:
            self._visit(left + 1, other)
            self._visit(left, one)

    def _bound(self, node: int) -> float:
        ruler, total = self.ruler, 0.0
        for column in range(self.width):
            own, at = self.point[column], node * self.width + column
            if own != own:
                gap = 1.0
            elif ruler.kinds[column] == ruler.nominal:
                gap = 1.0 * (self.values[at] & native.bit(int(own)) == 0)
            elif ruler.kinds[column] == ruler.number:
                nearest = min(max(own, self.lows[at]), self.highs[at])
                gap = min(math.fabs(own - nearest) * ruler.factors[column], ruler.farthest)
                if self.values[at]:
                    gap = min(gap, 1.0)
            else:
                continue
            total += ruler.cost(column, gap)
        return total

    def _offer(self, row: int, total: float) -> None:
        place = self.best + self.k - 1
        if total == self.distances[place] and row > self.found[place]:
            return
        while place > self.best and (
            self.distances[place - 1] > total
            or (self.distances[place - 1] == total and self.found[place - 1] > row)
        ):
            self.distances[place], self.found[place] = self.distances[place - 1], self.found[place - 1]
            place -= 1
        self.distances[place], self.found[place] = total, row

    def _grow(self, node: int, begin: int, end: int, depth: int) -> None:
        self.begins[node], self.ends[node] = begin, end
        if end - begin <= _LEAF:
            return
        middle = self._divide(begin, end, self._widest(begin, end)) if self.width and depth < 200 else begin
        if middle == begin or middle == end:  # noqa: SIM109
            middle = (begin + end) // 2
        left = self.lefts[node] = self.nodes
        self.nodes += 2
        self._grow(left, begin, middle, depth + 1)
        self._grow(left + 1, middle, end, depth + 1)

    def _widest(self, begin: int, end: int) -> int:
        """Return the column that adds most to the distances within a sample of pairs."""
        width, half = self.width, (end - begin) // 2
        widest, most, step = 0, 0.0, half // 32 + 1
        for column in range(width):
            total, at = 0.0, begin
            while at < begin + half:
                one, other = self.cells[at * width + column], self.cells[(at + half) * width + column]
                if one == one or other == other:
                    total += self.ruler.cost(column, self.ruler.gap(column, one, other))
                at += step
            if total > most:
                widest, most = column, total
        return widest

    def _divide(self, begin: int, end: int, column: int) -> int:
        """Move to the front the points that are at most the mean of a column, and return where they end."""
        cells, width = self.cells, self.width
        total, count, middle = 0.0, 0, begin
        for at in range(begin, end):
            if cells[at * width + column] == cells[at * width + column]:
                total += cells[at * width + column]
                count += 1
        mean = total / count if count else 0.0
        for at in range(begin, end):
            if cells[at * width + column] <= mean:
                self.rows[at], self.rows[middle] = self.rows[middle], self.rows[at]
                for each in range(width):
                    one, other = at * width + each, middle * width + each
                    cells[one], cells[other] = cells[other], cells[one]
                middle += 1
        return middle

    def _enclose(self) -> None:
        """Work out each node's ranges, values and earliest row, from the leaves up."""
        width = self.width
        for node in range(self.nodes - 1, -1, -1):
            left = self.lefts[node]
            if left:
                self.firsts[node] = min(self.firsts[left], self.firsts[left + 1])
                for column in range(width):
                    at, one = node * width + column, left * width + column
                    self.lows[at] = min(self.lows[one], self.lows[one + width])
                    self.highs[at] = max(self.highs[one], self.highs[one + width])
                    self.values[at] = self.values[one] | self.values[one + width]
                continue
            self.firsts[node] = len(self.rows)
            for point in range(self.begins[node], self.ends[node]):
                self.firsts[node] = min(self.firsts[node], self.rows[point])
                for column in range(width):
                    at, cell = node * width + column, self.cells[point * width + column]
                    if self.ruler.kinds[column] == self.ruler.nominal:
                        self.values[at] |= native.bit(int(cell)) if cell == cell else 0
                    elif cell == cell:
                        self.lows[at], self.highs[at] = min(self.lows[at], cell), max(self.highs[at], cell)
                    else:
                        self.values[at] = 1
