"""The classifier that all these methods give: some cases, of which the k nearest to a row vote."""

from __future__ import annotations  # or making a class would import the types of its fields

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np

from ilp.data.tables.table import Table
from ilp.learn.arrays import Floats, Ints, grouped
from ilp.learn.cases import search
from ilp.learn.cases.metric import Metric
from ilp.learn.tabular.hypothesis import Hypothesis, Program
lazy from ilp.data.tables.vocabulary import Vocabulary
lazy from ilp.learn.cases.adaptation import Adaptation
lazy from ilp.learn.cases.program import write_program

Voting = Literal["uniform", "distance", "squared"]

_CELLS = 1 << 21  # neighbours held at a time


class Verdict(NamedTuple):
    """For each row: its class, the votes for each class, and the nearest case that voted for the winner."""

    labels: Ints
    votes: Floats
    cases: Ints


@dataclass(frozen=True, eq=False)
class Neighbours(Hypothesis):
    """Of two cases as near, the earlier is the nearer. Of two classes with as many votes, the first wins.

    A case of weight 2 takes two of the k places. With `adaptation`, a case votes for its class as adapted.
    """

    cases: Table
    metric: Metric
    k: int = 1
    voting: Voting = "uniform"
    adaptation: Adaptation | None = None
    _last: list[tuple[Table, Verdict]] = field(default_factory=list, init=False, repr=False)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_last": []}

    def nearest(self, table: Table, k: int) -> tuple[Ints, Floats]:
        """Return the places of each row's k nearest cases, and their distances before any square root."""
        cases, points = self.metric.points(self.cases), self.metric.points(table)
        return search.nearest(self.metric, cases, points, min(k, len(cases)))

    def verdict(self, table: Table) -> Verdict:
        """Hold each row's vote. The last is kept, since classes, votes and cases are asked for in turn."""
        for seen, verdict in self._last:
            if seen.columns is table.columns and seen.numbers is table.numbers:
                return verdict
        step = max(_CELLS // min(self.k, len(self.cases)), 1)
        blocks = [self._vote(table.take(slice(at, at + step))) for at in range(0, len(table) or 1, step)]
        verdict = Verdict(*map(np.concatenate, zip(*blocks, strict=True)))
        self._last[:] = [(table, verdict)]
        return verdict

    def predict(self, table: Table) -> Ints:
        return self.verdict(table).labels.copy()

    def probabilities(self, table: Table) -> Floats:
        votes = self.verdict(table).votes
        shares: Floats = votes / votes.sum(axis=1, keepdims=True)
        return shares

    def fired(self, table: Table) -> Ints:
        return self.verdict(table).cases.copy()

    def coverage(self, table: Table) -> list[Ints]:
        return grouped(self.fired(table), len(self.cases))

    def labels(self) -> list[int]:
        return list(self.cases.classes.tolist())

    def size(self, words: Vocabulary) -> int:
        return len(self.cases)

    def program(self, words: Vocabulary) -> Program:
        return write_program(self, words)

    def _vote(self, table: Table) -> Verdict:
        places, distances = self.nearest(table, self.k)
        labels = self.cases.classes[places]
        if self.adaptation is not None:
            labels = self.adaptation.classes(table, self.cases, places)
        distances = np.sqrt(distances) if self.metric.squared else distances
        rows, votes = np.arange(len(table)), np.zeros((len(table), len(self.cases.target.values)))
        left = np.full(len(table), float(self.k))
        for rank in range(places.shape[1]):
            share = np.minimum(self.cases.weights[places[:, rank]], left)
            votes[rows, labels[:, rank]] += share * self._pull(distances[:, rank], distances[:, 0])
            left -= share
        winners = votes.argmax(axis=1)
        return Verdict(winners, votes, places[rows, (labels == winners[:, None]).argmax(axis=1)])

    def _pull(self, distances: Floats, least: Floats) -> Floats | float:
        """Return a vote's strength, as a share of the nearest case's; beside an exact match it has none."""
        if self.voting == "uniform":
            return 1.0
        ratio: Floats = np.divide(least, distances, out=np.ones(len(least)), where=distances != 0)
        return ratio * ratio if self.voting == "squared" else ratio
