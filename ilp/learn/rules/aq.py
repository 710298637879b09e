"""AQ: for each class, take the first uncovered row as a seed, and keep the best complex of its star.

After Michalski's Aq. Where rules of several classes cover a row, the one with the best Laplace estimate
decides. A row that none covers gets the commonest class of such training rows, or else of all.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from operator import and_

import numpy as np

from ilp.data.tables.table import Table
from ilp.learn.arrays import first_bits, to_bits, to_rows
from ilp.learn.covering import Found, cover
from ilp.learn.rules.axes import MOST_BINS, RangeAxis, ValueAxis
from ilp.learn.rules.complexes import Test
from ilp.learn.rules.grid import Grid, as_counts, choose_axes
from ilp.learn.rules.kernels.conjuncts import Conjunct, RowSet
from ilp.learn.rules.preference import preferred, read_criteria
from ilp.learn.rules.settings import OPERATORS_HELP, RuleSettings
from ilp.learn.rules.star import Ranking, Space, star
from ilp.learn.rules.steps import Member, StarStep
from ilp.learn.tabular.classes import class_named
from ilp.learn.tabular.hypothesis import Learned, setting
from ilp.learn.tabular.rules import DecisionList, Rule
from ilp.learn.watch import Watch

CRITERIA = ("new", "total", "length", "negatives", "balance")


@dataclass(frozen=True, kw_only=True)
class AQSettings(RuleSettings):
    """AQ's settings."""

    operators: str = setting("eq,ne,in,range", OPERATORS_HELP)
    max_star: int = setting(5, "How many complexes a star keeps; 0 for the complete star.")
    prefer: str = setting(
        "new,length,total",
        "The criteria for complexes, in order, each with an optional :TOLERANCE: new (most positives not "
        "yet covered), total (most positives), length (fewest conditions), negatives (fewest), balance (the "
        "share of the uncovered positives less that of the negatives).",
    )
    noise: float = setting(0.0, "The share of a rule's rows that may be of other classes.")
    positive: str | None = setting(None, "Learn rules for this class alone.")

    def __post_init__(self) -> None:
        super().__post_init__()
        self.require("max_star", 0)
        self.require("noise", 0, 0.5)
        read_criteria(self.prefer, CRITERIA)


def aq(table: Table, settings: AQSettings, watch: Watch) -> Learned:
    """Learn a cover for each class, and return their rules as one list."""
    run = AQ(as_counts(table), settings, watch)
    labels = _labels(table, settings.positive)
    found: list[tuple[int, Conjunct]] = []
    stopped = None
    for place, label in enumerate(labels):
        positives = to_bits(table.classes == label)
        share = settings.share(len(found), len(labels) - place)
        rules, _, stopped = cover(positives, partial(run.find_rule, label, positives), watch, share)
        found += [(label, rule) for rule in rules]
        if stopped:
            break
    return Learned(run.as_list(found), tuple(run.steps), stopped)


class AQ:
    """One run of the algorithm."""

    def __init__(self, table: Table, settings: AQSettings, watch: Watch) -> None:
        self.table, self.settings, self.watch = table, settings, watch
        self.grid = Grid(table, choose_axes(table, settings, MOST_BINS))
        self.space = Space(self.grid, settings.allowed, settings.max_length)
        self.criteria = read_criteria(settings.prefer, CRITERIA)
        self.weight: Callable[[int], float] = self.grid.cells.weight
        self.steps: list[StarStep] = []

    def find_rule(self, label: int, positives: int, uncovered: int, _: Sequence[Conjunct]) -> Found[Conjunct]:
        """Return the rule for the first uncovered row, or none if its complexes are too small or impure."""
        settings, weight = self.settings, self.weight
        seed = (uncovered & -uncovered).bit_length() - 1
        negatives = self.space.universal.rows ^ positives

        def tolerated(each: Conjunct) -> bool:
            return weight(each.rows & negatives) <= settings.noise * weight(each.rows)

        rank = self._ranking(positives, uncovered, negatives)
        members = star(
            self.space,
            seed,
            negatives,
            rank,
            settings.max_star or None,
            self.watch,
            tolerated if settings.noise else None,
        )
        sets = uncovered, positives, negatives
        best = next((each for each in members if not self._why_barred(each, *sets)), None)
        rule = best and self.trimmed(best, positives, negatives)
        if settings.trace:
            self._record(label, seed, members, rule, sets)
        return Found(rule, rule.rows if rule else self.space.twins(seed))

    def trimmed(self, conjunct: Conjunct, positives: int, negatives: int) -> Conjunct:
        """Drop the conditions that exclude no negative, and draw the others in towards the positives."""
        tests = self.space.tests(conjunct)
        passing = {test: self.space.conjunct([test]).rows for test in tests}
        for test in tests[::-1]:
            others = [each for each in tests if each != test]
            if reduce(and_, map(passing.__getitem__, others), negatives) == conjunct.rows & negatives:
                tests = others
        covered = self.grid.bins[to_rows(self.space.conjunct(tests).rows & positives)]
        return self.space.conjunct(
            [self._narrowed(test, np.unique(covered[:, test[0]]).tolist()) for test in tests]
        )

    def as_list(self, found: Sequence[tuple[int, Conjunct]]) -> DecisionList:
        """Order the rules by Laplace's estimate of their accuracy, and add the default."""
        rules, unclaimed = [], self.space.universal.rows
        for label, conjunct in found:
            counts = self.table.class_counts(to_rows(conjunct.rows))
            rules.append(
                Rule(self.grid.conditions(self.space.tests(conjunct)), label, tuple(counts.tolist()))
            )
            unclaimed &= ~conjunct.rows
        rules.sort(key=lambda rule: -(rule.counts[rule.label] + 1) / (sum(rule.counts) + 2))
        counts = self.table.class_counts(to_rows(unclaimed or self.space.universal.rows))
        tested = [rule for rule in rules if rule.conditions]
        return DecisionList((*tested, Rule((), int(counts.argmax()), tuple(counts.tolist()))))

    def _narrowed(self, test: Test, seen: list[int]) -> Test:
        """Keep only the values that the positives have; move a bound halfway to them, or with noise fully."""
        number, mask = test
        axis = self.grid.axes[number]
        if isinstance(axis, ValueAxis) and (
            "in" in self.space.operators or (len(seen) == 1 and "eq" in self.space.operators)
        ):
            excluded = len(axis.groups) - mask.bit_count() + 1
            if len(seen) <= max(excluded, 1) or "ne" not in self.space.operators:
                mask = sum(1 << each for each in seen)
        elif isinstance(axis, RangeAxis) and seen[0] != axis.missing_bin:
            low, high = (mask & -mask).bit_length() - 1, mask.bit_length()
            if low:
                low = seen[0] if self.settings.noise else (low + seen[0]) // 2
            if high < axis.missing_bin:
                high = seen[-1] + 1 if self.settings.noise else (high + seen[-1] + 1) // 2
            mask = first_bits(high) ^ first_bits(low)
        return number, mask

    def _why_barred(self, member: Conjunct, uncovered: int, positives: int, negatives: int) -> str:
        if self.weight(member.rows & uncovered) < self.settings.min_coverage - 1e-9:
            return f"it has fewer than {self.settings.min_coverage:g} new rows"
        if self.weight(member.rows & positives) <= self.weight(member.rows & negatives):
            return "half or more of its rows are of other classes"
        return ""

    def _ranking(self, positives: int, uncovered: int, negatives: int) -> Ranking:
        odds = self.weight(uncovered) / (self.weight(negatives) or 1)
        new, total, wrong = (
            RowSet(self.grid.cells, each).weight_in for each in (uncovered, positives, negatives)
        )
        scores: dict[str, Callable[[Conjunct], float]] = {
            "new": new,
            "total": total,
            "length": lambda each: -each.axes.bit_count(),
            "negatives": lambda each: -wrong(each),
            "balance": lambda each: new(each) - odds * wrong(each),
        }
        criteria = [(scores[name], tolerance) for name, tolerance in self.criteria]
        return lambda candidates, most: preferred(candidates, criteria, most)

    def _record(
        self,
        label: int,
        seed: int,
        members: list[Conjunct],
        rule: Conjunct | None,
        sets: tuple[int, int, int],
    ) -> None:
        def text(each: Conjunct) -> str:
            return self.grid.describe(self.space.tests(each))

        def member(each: Conjunct) -> Member:
            new, total, negatives = (self.weight(each.rows & rows) for rows in sets)
            return Member(text(each), new, total, negatives, self._why_barred(each, *sets))

        shown = tuple(map(member, members))
        self.steps.append(
            StarStep(
                self.table.target.values[label],
                int(self.table.numbers[seed]),
                shown,
                None if rule is None else text(rule),
            )
        )


def _labels(table: Table, positive: str | None) -> list[int]:
    if positive is None:
        return [int(label) for label in np.flatnonzero(table.class_counts())]
    return [class_named(table, str(positive))]
