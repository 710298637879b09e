"""A finished tree: immutable arrays with a row for each node, from the top down and left to right."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ilp.data.tables.table import Attribute, Column, Table
from ilp.errors import IlpError
from ilp.learn.arrays import Floats, Ints, grouped
from ilp.learn.tabular.conditions import Condition, describe
from ilp.learn.tabular.hypothesis import Hypothesis, Program
from ilp.learn.trees.kernels.nodes import Node, assemble, flatten
from ilp.learn.trees.kernels.router import Router
from ilp.learn.trees.questions import Question, features_of
lazy from ilp.data.tables.vocabulary import Vocabulary
lazy from ilp.learn.trees.program import program_of

_DIGITS = 6  # of shares, which the clauses show and must compute with just as we do
_BLOCK = 1 << 16  # votes at a time


@dataclass(frozen=True, slots=True)
class TreeNode:
    """A node as plain data, for text and pictures."""

    parent: int  # its index; -1 for the root
    depth: int
    condition: str  # on the branch from its parent
    attribute: str | None  # what it tests; None for a leaf
    prediction: str | float
    weight: float
    errors: float  # the weight of other classes, or the squared error
    counts: tuple[float, ...]


@dataclass(frozen=True, eq=False, repr=False)
class DecisionTree(Hypothesis):
    """A classification or regression tree.

    A row ends at a leaf, or at a node that has no branch for its value. Where it has no value it is shared
    among the branches, and the nodes at which its parts end vote.
    """

    attributes: tuple[Attribute, ...]
    target: Attribute
    questions: tuple[Question, ...]
    links: Ints  # parent, branch, and question (-1 for a leaf)
    thresholds: Floats
    shares: Floats  # of a row that has no value for the parent's test
    verdicts: Floats  # the share of each class, or in one column the mean
    weights: Floats
    errors: Floats

    @staticmethod
    def of(root: Node, table: Table, questions: list[Question], scale: float = 1.0) -> DecisionTree:
        """Freeze a tree; a numeric target was divided by `scale` to grow it."""
        links, figures = flatten(root, len(table.target.values))
        thresholds, shares, weights, means, errors = figures[:, :5].T.copy()
        if table.target.is_numeric:
            spread = math.sqrt(errors[0] / weights[0]) * scale
            digits = _DIGITS - math.floor(math.log10(spread)) if spread > 0 else 400
            verdicts = np.array([[round(mean * scale, digits)] for mean in means.tolist()])
            errors = np.array([error * scale * scale for error in errors.tolist()])
        else:
            verdicts = (figures[:, 5:] / weights[:, None]).round(_DIGITS)
        shares = shares.round(_DIGITS)
        return DecisionTree(
            table.attributes,
            table.target,
            tuple(questions),
            links,
            thresholds,
            shares,
            verdicts,
            weights,
            errors,
        )

    def __repr__(self) -> str:
        return f"<DecisionTree for {self.target.name} with {len(self.leaves)} leaves>"

    @cached_property
    def leaves(self) -> Ints:
        """The leaves, in the order of their rules."""
        return np.flatnonzero(self.links[:, 2] < 0)

    @cached_property
    def outcomes(self) -> Ints | Floats:
        """What each node predicts: a class, or a number."""
        return self.verdicts[:, 0] if self.target.is_numeric else self.verdicts.argmax(axis=1)

    def conditions(self) -> Iterator[tuple[int, Condition]]:
        """Yield, for each node but the root, its parent and the condition on the branch between them."""
        links, thresholds = self.links.tolist(), self.thresholds.tolist()
        for parent, branch, _ in links[1:]:
            question = self.questions[links[parent][2]]
            yield parent, question.condition(self.attributes[question.column], thresholds[parent], branch)

    def nodes(self) -> Iterator[TreeNode]:
        """Yield the tree as plain data, each node before its children."""
        depths, conditions = [0], self.conditions()
        for number, (parent, _, question) in enumerate(self.links.tolist()):
            if number:
                depths.append(depths[parent] + 1)
            weight, outcome = self.weights.item(number), self.outcomes.item(number)
            shares = [] if self.target.is_numeric else self.verdicts[number].tolist()
            yield TreeNode(
                parent,
                depths[number],
                describe([next(conditions)[1]], self.attributes) if number else "",
                self.attributes[self.questions[question].column].name if question >= 0 else None,
                outcome if self.target.is_numeric else self.target.values[int(outcome)],
                weight,
                self.errors.item(number),
                tuple(float(f"{share * weight:.5g}") for share in shares),
            )

    def size(self, words: Vocabulary) -> int:
        return len(self.leaves)

    def program(self, words: Vocabulary) -> Program:
        return program_of(self, words)

    def predict(self, table: Table) -> Column:
        predicted = np.empty(len(table), self.outcomes.dtype)
        for block, rows, nodes, parts in self.ends(table):
            predicted[block] = self._decide(rows, nodes, parts)
        return predicted

    def probabilities(self, table: Table) -> Floats:
        if self.target.is_numeric:
            raise IlpError(f"{self.target.name} is a number, so there are no probabilities of classes")
        chances = np.empty((len(table), len(self.target.values)))
        for block, rows, nodes, parts in self.ends(table):
            votes = self._votes(rows, nodes, parts)
            shares, winners = votes / votes.sum(axis=1, keepdims=True), votes.argmax(axis=1)
            tied = np.flatnonzero(shares.argmax(axis=1) != winners)  # by the division's rounding
            shares[tied, winners[tied]] = np.nextafter(shares[tied, winners[tied]], 1)
            chances[block] = shares
        return chances

    def fired(self, table: Table) -> Ints:
        rule_of = np.full(len(self.links), -1)
        rule_of[self.leaves] = np.arange(len(self.leaves))
        fired = np.empty(len(table), np.int64)
        for block, rows, nodes, parts in self.ends(table):
            if len(rows) > rows[-1] + 1:
                if not self.target.is_numeric:
                    parts = parts * self.verdicts[nodes, self._decide(rows, nodes, parts)[rows].astype(int)]
                nodes = nodes[np.lexsort((-parts, rows))[np.flatnonzero(np.diff(rows, prepend=-1))]]
            fired[block] = rule_of[nodes]
        return fired

    def coverage(self, table: Table) -> list[Ints]:
        return self._rows_at_leaves(self.stops(table))

    def assess(self, table: Table) -> tuple[Column, list[Ints]]:
        stops = self.stops(table)
        predicted = self.outcomes[stops]
        if len(unsure := np.flatnonzero(self.links[stops, 2] >= 0)):
            predicted[unsure] = self.predict(table.take(unsure))
        return predicted, self._rows_at_leaves(stops)

    def labels(self) -> list[int] | None:
        return None if self.target.is_numeric else self.outcomes[self.leaves].astype(int).tolist()

    def stops(self, table: Table) -> Ints:
        """Return the last node that each row reaches by its known values alone."""
        blocks = [nodes for _, _, nodes, _ in self.ends(table, spreading=False)]
        return np.concatenate([np.empty(0, np.int64), *blocks])

    def ends(self, table: Table, spreading: bool = True) -> Iterator[tuple[slice, Ints, Ints, Floats]]:
        """Yield blocks of rows, and for each end the row within its block, the node, and the row's part."""
        links = self.links.copy()
        inner = links[:, 2] >= 0
        asked, links[inner, 2] = np.unique(links[inner, 2], return_inverse=True)
        router = Router(
            features_of([self.questions[each] for each in asked], table, self.attributes), spreading
        )
        root, start = assemble(links, self.thresholds, self.shares), 0
        while start < len(table):
            stop, ends, parts = router.spread(root, start, len(table), _BLOCK // self.verdicts.shape[1] + 256)
            yield slice(start, stop), ends[:, 0] - start, ends[:, 1], parts
            start = stop

    def _rows_at_leaves(self, stops: Ints) -> list[Ints]:
        rows = grouped(stops, len(self.links))
        return [rows[leaf] for leaf in self.leaves.tolist()]

    def _decide(self, rows: Ints, nodes: Ints, parts: Floats) -> Ints | Floats:
        if (parts == 1).all() and len(rows) == rows[-1] + 1:
            return self.outcomes[nodes]
        votes = self._votes(rows, nodes, parts)
        return votes[:, 0] / np.bincount(rows, parts) if self.target.is_numeric else votes.argmax(axis=1)

    def _votes(self, rows: Ints, nodes: Ints, parts: Floats) -> Floats:
        """Add up each row's votes, in the order in which the clauses do."""
        cast = parts[:, None] * self.verdicts[nodes]
        return np.column_stack([np.bincount(rows, column) for column in cast.T]).astype(
            np.float64, copy=False
        )
