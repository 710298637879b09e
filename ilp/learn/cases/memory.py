"""A store of cases that grows as rows are seen: IB1, IB2 and the cycle of case-based reasoning, and IB3."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ilp.data.tables.table import Table
from ilp.learn.arrays import Floats, Ints
from ilp.learn.cases.metric import Metric
from ilp.learn.cases.records import Records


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

    A case that does significantly worse is dropped.
    """

    def __init__(self, table: Table, metric: Metric, accept: float, drop: float, chance: np.random.Generator):
        super().__init__(table, metric, keeps_all=False)
        self.records, self.chance = Records(len(table), len(table.target.values), accept, drop), chance

    def see(self, row: int) -> Recall:
        label, distances, recall = self.table.classes.item(row), self.distances(row), Recall()
        if self.count:
            if (place := self.records.nearest_acceptable(distances.data)) < 0:
                place = int(self.chance.integers(self.count))
            answer = self.table.classes.item(neighbour := self.rows.item(place))
            recall = Recall(neighbour, distances.item(place), answer, answer != label)
        if poor := self.records.judge(distances.data, recall.distance, label):
            recall = recall._replace(dropped=self.rows[poor].tolist())
        for place in reversed(poor):
            self._drop(place)
        if recall.stored:
            self.records.add(label)
            self.store(row)
        return recall

    def kept(self) -> Ints:
        """Return the acceptable cases; a class with none keeps those that are still on trial.

        If no case at all has proved itself, as in a small table, every row is kept.
        """
        acceptable = np.array(list(map(self.records.is_acceptable, range(self.count))), np.bool_)
        if not acceptable.any():
            return np.arange(len(self.table))
        labels = self.table.classes[rows := self.rows[: self.count]]
        return rows[acceptable | ~np.isin(labels, labels[acceptable])]

    def _drop(self, place: int) -> None:
        self.records.remove(place)
        for array in (self.rows, self.stored_points):
            array[..., place : self.count - 1] = array[..., place + 1 : self.count]
        self.count -= 1
