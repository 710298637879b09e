"""Rules from a tree (Quinlan, 1993, chapter 5).

Conditions are dropped as C4.5 drops them. It then picks the rules of each class by description length;
we put the most reliable first, and keep those that the list would be worse without.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from itertools import accumulate
from operator import and_

import numpy as np

from ilp.data.tables.table import Table
from ilp.learn.arrays import first_bits, to_bits, to_rows
from ilp.learn.tabular.conditions import Condition, describe, passes
from ilp.learn.tabular.rules import DecisionList, Rule
from ilp.learn.trees.hypothesis import DecisionTree
from ilp.learn.trees.kernels.bound import pessimistic_errors
from ilp.learn.trees.paths import one_sided, paths
from ilp.learn.trees.settings import C45Settings
from ilp.learn.trees.steps import SimplifyingStep, Tracer
from ilp.learn.watch import OutOfTime, Stop, Watch, stop_of


def rules_from(
    tree: DecisionTree, table: Table, settings: C45Settings, tracer: Tracer | None, watch: Watch
) -> tuple[DecisionList, Stop | None]:
    """Make a rule of each leaf, generalise it, and choose among the results."""
    rows = _Rows(table, settings.confidence)
    raw = [Rule(tuple(one_sided(path)), int(tree.outcomes[leaf])) for leaf, path in paths(tree)]
    default = Rule((), int(table.class_counts().argmax()))
    rates: dict[Rule, float] = {}
    try:
        for rule in raw:
            watch.check()
            rule, rate = _generalised(rule, rows, tracer)
            if rule.conditions:
                rates[rule] = rate
        if tracer:
            tracer.close("dropped conditions")
        return _select(sorted(rates, key=rates.__getitem__), rows, settings, watch), None
    except (OutOfTime, KeyboardInterrupt) as error:
        return DecisionList((*(rule for rule in raw if rule.conditions), default)), stop_of(error)


def _generalised(rule: Rule, rows: _Rows, tracer: Tracer | None) -> tuple[Rule, float]:
    """Drop the least useful condition for as long as the pessimistic error rate does not rise."""
    conditions = list(rule.conditions)
    rate = rows.error_rate(rows.covered(conditions), rule.label)
    while len(conditions) > 1:
        passing = [rows.passing(condition) for condition in conditions]
        before = accumulate(passing[:-1], and_, initial=rows.everything)
        after = list(accumulate(passing[:0:-1], and_, initial=rows.everything))[::-1]
        without = [rows.error_rate(covered, rule.label) for covered in map(and_, before, after)]
        if (lowest := min(without)) > rate:
            break
        place = without.index(lowest)
        if tracer and tracer.wants("dropped conditions"):
            attributes, label = rows.table.attributes, rows.table.target.values[rule.label]
            text = f"if {describe(conditions, attributes)} then {label}"
            tracer.steps.append(
                SimplifyingStep(text, describe([conditions[place]], attributes), rate, lowest)
            )
        del conditions[place]
        rate = lowest
    return Rule(tuple(conditions), rule.label), rate


def _select(rules: Sequence[Rule], rows: _Rows, settings: C45Settings, watch: Watch) -> DecisionList:
    """From the last rule to the first, keep those that put more rows right than wrong."""
    table = rows.table
    left, firing = rows.everything, []
    for rule in rules:
        watch.check()
        firing.append(to_rows(covered := rows.covered(rule.conditions) & left))
        left ^= covered
    default = int(table.class_counts(to_rows(left or rows.everything)).argmax())
    kept, right = [Rule((), default)], table.classes == default  # the rows that those kept get right
    for rule, fired in zip(reversed(rules), reversed(firing), strict=True):
        watch.check()
        weights = table.weights[fired]
        saved = weights[table.classes[fired] == rule.label].sum() - weights[right[fired]].sum()
        if saved > 1e-9 and weights.sum() >= (settings.min_coverage or 0):
            kept.append(rule)
            reached = to_rows(rows.covered(rule.conditions))
            right[reached] = table.classes[reached] == rule.label
    return DecisionList(tuple(reversed(kept)))


class _Rows:
    """Sets of a table's rows, as bits."""

    def __init__(self, table: Table, confidence: float) -> None:
        self.table = table
        self.everything = first_bits(len(table))
        self.passing = lru_cache(1024)(lambda condition: to_bits(passes(condition, table)))
        self._of_class = lru_cache(1024)(lambda label: to_bits(table.classes == label))
        self._confidence = confidence
        self._unweighted = bool(np.all(table.weights == 1))

    def covered(self, conditions: Iterable[Condition]) -> int:
        return reduce(and_, map(self.passing, conditions), self.everything)

    def error_rate(self, covered: int, label: int) -> float:
        cases, right = self._weigh(covered), self._weigh(covered & self._of_class(label))
        return pessimistic_errors(cases, max(cases - right, 0), self._confidence) / cases if cases else 1.0

    def _weigh(self, rows: int) -> float:
        return rows.bit_count() if self._unweighted else float(self.table.weights[to_rows(rows)].sum())
