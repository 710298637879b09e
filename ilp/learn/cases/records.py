"""IB3's record of each stored case: how often it was near enough to answer, and how often it was right."""

import math
from statistics import NormalDist
from typing import Any

import numpy as np


class Records:
    """A case is held against chance, which is how often its class has been seen."""

    def __init__(self, most: int, classes: int, accept: float, drop: float) -> None:
        self.accept, self.drop = NormalDist().inv_cdf(accept), NormalDist().inv_cdf(drop)
        self.count = 0
        self.labels = np.zeros(most, np.int64).data
        self.right: Any = np.zeros(most).data
        self.asked: Any = np.zeros(most).data
        self.at_least: Any = np.zeros(most).data  # the lower bound of its accuracy
        self.seen: Any = np.zeros(classes).data
        self.to_beat: Any = np.ones(classes).data  # the upper bound of each class's frequency
        self.total = 0.0

    def add(self, label: int) -> None:
        """Start the record of a new case."""
        self.labels[self.count] = label
        self.right[self.count] = self.asked[self.count] = self.at_least[self.count] = 0.0
        self.count += 1

    def remove(self, place: int) -> None:
        """Close the gap of a case that is dropped."""
        self.count -= 1
        for at in range(place, self.count):
            self.labels[at], self.at_least[at] = self.labels[at + 1], self.at_least[at + 1]
            self.right[at], self.asked[at] = self.right[at + 1], self.asked[at + 1]

    def is_acceptable(self, place: int) -> bool:
        """Tell whether a case does significantly better than chance."""
        return bool(self.at_least[place] > self.to_beat[self.labels[place]])

    def nearest_acceptable(self, distances: Any) -> int:
        """Return the place of the nearest acceptable case, or -1."""
        nearest = -1
        for place in range(self.count):
            if (nearest < 0 or distances[place] < distances[nearest]) and self.is_acceptable(place):
                nearest = place
        return nearest

    def judge(self, distances: Any, reach: float, label: int) -> list[int]:
        """Count a row, also for each case within its reach; return those that do significantly badly."""
        self.seen[label] += 1
        self.total += 1
        for each in range(len(self.seen)):
            self.to_beat[each] = wilson(self.seen[each], self.total, self.accept)
        poor = []
        for place in range(self.count):
            if distances[place] <= reach:
                right = self.right[place] = self.right[place] + (self.labels[place] == label)
                asked = self.asked[place] = self.asked[place] + 1
                self.at_least[place] = wilson(right, asked, -self.accept)
                by_chance = wilson(self.seen[self.labels[place]], self.total, -self.drop)
                if wilson(right, asked, self.drop) < by_chance:
                    poor.append(place)
        return poor


def wilson(successes: float, trials: float, z: float) -> float:
    """Return the end of Wilson's confidence interval for a proportion; the lower, if `z` is negative.

    >>> round(wilson(8, 10, -1.96), 4), round(wilson(8, 10, 1.96), 4)
    (0.4902, 0.9433)
    """
    spread = z * math.sqrt(successes * (trials - successes) / trials + z * z / 4)
    return (successes + z * z / 2 + spread) / (trials + z * z)
