"""A store of cases that grows as rows are seen: IB1, IB2 and the cycle of case-based reasoning, and IB3."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from ilp.data.tables.table import Table
from ilp.learn.arrays import Bools, Floats, Ints
from ilp.learn.cases.metric import Metric


class Recall(NamedTuple):
    """The stored row that was asked about a new one, the class that it gave, and how the store changed."""

    neighbour: int | None = None
    distance: float = 0.0
    answer: int = -1
    stored: bool = True
    dropped: Sequence[int] = ()


class Memory:
    """Stores each row that its nearest stored row gets wrong, or every row.

    `reuse(row, neighbour)` gives the class that a neighbour suggests, if that is not just its own.
    """

    def __init__(
        self, table: Table, metric: Metric, keeps_all: bool, reuse: Callable[[int, int], int] | None = None
    ) -> None:
        self.table, self.metric, self.keeps_all, self.reuse = table, metric, keeps_all, reuse
        self.ruler, self.points = metric.ruler(), metric.points(table)
        self.count = 0
        self.rows = np.zeros(len(table), np.int64)  # the first `count` are stored
        self.stored_points = np.empty(self.points.shape[::-1])  # a column at a time
        self._distances = np.empty(len(table))

    def see(self, row: int) -> Recall:
        """Classify a row, and perhaps store it."""
        recall = Recall()
        if self.count:
            distances = self.distances(row)
            neighbour = int(self.rows[place := distances.argmin()])
            answer = self.reuse(row, neighbour) if self.reuse else int(self.table.classes[neighbour])
            stored = self.keeps_all or answer != int(self.table.classes[row])
            recall = Recall(neighbour, float(distances[place]), answer, stored)
        if recall.stored:
            self.store(row)
        return recall

    def kept(self) -> Ints:
        """Return the rows that are to classify new ones; there is at least one."""
        return self.rows[: max(self.count, 1)]

    def distances(self, row: int) -> Floats:
        """Return how far each stored row is from another, before any square root."""
        cells = self.stored_points.reshape(-1).data
        self.ruler.distances(
            self.points[row].data, cells, len(self.table), 0, self.count, self._distances.data
        )
        return self._distances[: self.count]

    def store(self, row: int) -> None:
        """Add a row."""
        self.rows[self.count], self.stored_points[:, self.count] = row, self.points[row]
        self.count += 1


class NoiseTolerantMemory(Memory):
    """IB3: each case has a record, and classifies only once that is significantly better than chance.

    Chance is how often its class has been seen. A case that does significantly worse is dropped.
    """

    def __init__(self, table: Table, metric: Metric, accept: float, drop: float, chance: np.random.Generator):
        super().__init__(table, metric, keeps_all=False)
        self.accept, self.drop, self.chance = NormalDist().inv_cdf(accept), NormalDist().inv_cdf(drop), chance
        self.labels = np.zeros(len(table), np.int64)
        self.right, self.asked, self.at_least = np.zeros((3, len(table)))  # the last bounds its accuracy
        self.seen = np.zeros(len(table.target.values))

    def see(self, row: int) -> Recall:
        label, recall = int(self.table.classes[row]), Recall()
        if self.count:
            distances, acceptable = self.distances(row), self._acceptable()
            if acceptable.any():
                place = int(np.where(acceptable, distances, math.inf).argmin())
            else:
                place = int(self.chance.integers(self.count))
            answer = int(self.labels[place])
            recall = Recall(int(self.rows[place]), float(distances[place]), answer, answer != label)
        self.seen[label] += 1
        if self.count:
            recall = recall._replace(dropped=self._judge(np.flatnonzero(distances <= recall.distance), label))
        if recall.stored:
            self.labels[self.count] = label
            self.right[self.count] = self.asked[self.count] = self.at_least[self.count] = 0
            self.store(row)
        return recall

    def kept(self) -> Ints:
        """Return the acceptable cases; a class with none keeps those that are still on trial.

        If no case at all has proved itself, as in a small table, every row is kept.
        """
        if not self.seen.any() or not self._acceptable().any():
            return np.arange(len(self.table))
        acceptable, labels = self._acceptable(), self.labels[: self.count]
        return self.rows[: self.count][acceptable | ~np.isin(labels, labels[acceptable])]

    def _acceptable(self) -> Bools:
        by_chance = interval(self.seen, self.seen.sum(), self.accept)[1]
        return np.asarray(self.at_least[: self.count] > by_chance[self.labels[: self.count]])

    def _judge(self, places: Ints, label: int) -> list[int]:
        """Update the records of the cases that were near enough to answer, and drop the poor ones."""
        labels = self.labels[places]
        right = self.right[places] = self.right[places] + (labels == label)
        asked = self.asked[places] = self.asked[places] + 1
        self.at_least[places] = interval(right, asked, self.accept)[0]
        by_chance = interval(self.seen, self.seen.sum(), self.drop)[0]
        poor = places[interval(right, asked, self.drop)[1] < by_chance[labels]]
        dropped: list[int] = self.rows[poor].tolist()
        for place in poor[::-1].tolist():
            for array in (self.rows, self.labels, self.right, self.asked, self.at_least, self.stored_points):
                array[..., place : self.count - 1] = array[..., place + 1 : self.count]
            self.count -= 1
        return dropped


def interval(successes: Any, trials: Any, z: float) -> tuple[Any, Any]:
    """Return Wilson's confidence interval for a proportion.

    >>> [round(float(each), 4) for each in interval(8, 10, 1.96)]
    [0.4902, 0.9433]
    """
    middle, spread = successes + z * z / 2, z * np.sqrt(successes * (trials - successes) / trials + z * z / 4)
    return (middle - spread) / (trials + z * z), (middle + spread) / (trials + z * z)
