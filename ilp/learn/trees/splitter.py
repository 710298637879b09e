"""How ID3 and C4.5 choose a test of a table's column."""

from __future__ import annotations

import math

from ilp.data.tables.table import Table
from ilp.learn.rules.significance import critical_value
from ilp.learn.tabular.thresholds import between
from ilp.learn.trees.kernels.divider import Divider
from ilp.learn.trees.kernels.nodes import Cases, Node
from ilp.learn.trees.kernels.scorer import Candidate, Scorer
from ilp.learn.trees.questions import Question, checked, features_of, is_cut_whole
from ilp.learn.trees.settings import C45Settings
from ilp.learn.trees.steps import Tracer

_ROUNDING = 1 - 1e-9  # fractions of rows may add up to a hair less than they should


class TableSplitter:
    """Chooses and applies tests for the grower."""

    def __init__(
        self, table: Table, questions: list[Question], settings: C45Settings, tracer: Tracer | None
    ) -> None:
        self._significance = settings.significance or 0.0
        self._tracer = tracer
        self._whole = [is_cut_whole(table.attributes[each.column]) for each in questions]
        costs = settings.costs_of(table.attributes)
        self._costs = [costs[question.column] for question in questions]
        classes = len(table.target.values)
        targets = checked(table.classes, table.target, 0) if classes else table.classes
        features = features_of(questions, table)
        self.divider = Divider(features, targets, table.weights, classes, settings.unknown == "fractions")
        self._charged = settings.charge_thresholds and classes > 0
        self._scorer = Scorer(self.divider, self._charged)
        lightest = float(table.weights.min())
        self._least = _ROUNDING * max(settings.min_cases, settings.min_coverage or 0, lightest)
        self._criterion = "cost" if settings.costs else settings.criterion
        if self._criterion == "ratio" and not classes:
            self._criterion = "gain"
        # Plain ID3 splits even for no gain, and so learns exclusive or. C4.5 wants some.
        self._min_gain = max(
            settings.min_gain or 0, 1e-10 if self._charged or self._criterion == "ratio" else 0
        )

    def choose(self, cases: Cases) -> Candidate | None:
        """Return the best test that pre-pruning allows; the first wins a tie."""
        node, least, min_gain = cases.node, self._least, self._min_gain
        if node.errors <= 0 or node.weight < 2 * least:
            return None
        if self._tracer:
            self._scorer.listing = self._tracer.wants_cuts(node)
        candidates = self._scorer.candidates(cases, self._least_beside_cut(node.weight))
        if self._criterion == "ratio":
            # A nearly trivial split has a high ratio, so C4.5 looks only at tests of at least average gain.
            min_gain = max(min_gain, self._average_gain(candidates) - 1e-3)
        best = None
        for test in candidates:
            if not self._objection(test, node, min_gain) and (
                best is None or self.merit(test) > self.merit(best)
            ):
                best = test
        if self._tracer and self._tracer.wants("gain tables"):
            scores = [(each, self.merit(each), self._objection(each, node, min_gain)) for each in candidates]
            self._tracer.choice(node, scores, best, self._criterion)
        return best

    def split(self, cases: Cases, test: Candidate) -> list[Cases]:
        """Give a node its test and its children; return the rows at those that make errors."""
        node = cases.node
        node.feature = test.feature
        if test.low < test.high:
            node.threshold = between(test.low, test.high, self._whole[test.feature])
        parts = self.divider.divide(cases)
        if self._tracer:
            self._tracer.divided(node)
        impure = []
        for part in parts:
            if part.node.errors > 0:
                impure.append(part)
        return impure

    def merit(self, test: Candidate) -> float:
        """Return a test's worth by the criterion in use."""
        if self._criterion == "ratio":
            return test.ratio
        return (
            test.gain if self._criterion == "gain" else test.gain * abs(test.gain) / self._costs[test.feature]
        )

    def _objection(self, test: Candidate, node: Node, min_gain: float) -> str:
        """Say what bars a test, if anything does."""
        if test.second < self._least:
            return "too few rows"
        if test.gain < min_gain:
            return "too little gain" if test.gain < self._min_gain else "below the average gain"
        return "not significant" if self._significance and not self._is_significant(test, node) else ""

    def _average_gain(self, candidates: list[Candidate]) -> float:
        total, count = 0.0, 0
        for test in candidates:
            if test.second >= self._least and test.gain >= 0:
                total, count = total + test.gain, count + 1
        return total / max(count, 1)

    def _least_beside_cut(self, weight: float) -> float:
        """Return the weight that a threshold must leave on each side; C4.5 wants more at a large node."""
        if not self._charged:
            return self._least
        return max(self._least, _ROUNDING * min(25, 0.1 * weight / self.divider.classes))

    def _is_significant(self, test: Candidate, node: Node) -> bool:
        """Tell whether the branches differ by more than chance, by the likelihood ratio."""
        gain, weight = test.gain + test.charge, node.weight
        if self.divider.classes:
            statistic = 2 * math.log(2) * weight * gain
            freedom = self.divider.classes - node.class_weights().count(0) - 1
        else:
            statistic, freedom = -weight * math.log(max(1 - gain, 1e-300)), 1
        return statistic >= critical_value(self._significance, freedom * (test.branches - 1))
