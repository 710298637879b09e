"""Drafts a decision list, and revises it one rule at a time against what the rest of the list does.

The cost of a list is the weight of the rows that it gets wrong, and the price of its rules.
"""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from ilp.learn.arrays import first_bits
from ilp.learn.covering import Covering, Found, cover
from ilp.learn.rules.fitter import SLACK, Draft, Fitter
from ilp.learn.watch import Watch


class Reviser:
    """Works on lists that end with their default. Only the grid's first `real` rows count as coverage."""

    def __init__(self, fitter: Fitter, real: int, min_coverage: float, watch: Watch) -> None:
        self.fitter, self.grid, self.cells, self.watch = fitter, fitter.grid, fitter.cells, watch
        self.real, self.min_coverage = first_bits(real), min_coverage
        self.barred: dict[Draft, str] = {}  # the rules that would have paid, each with what bars it

    def draft(self, labels: Sequence[int], broad: bool = False) -> Covering[Draft]:
        """Cover the classes in the order given, but for the last, with rules that pay.

        A rule is left as pure as it was grown, unless it is to be `broad`, or pays only once it is adjusted.
        """
        rules: list[Draft] = []
        left, stopped = self.grid.everything, None
        for label in labels[:-1]:
            found, left, stopped = cover(left, partial(self._next_rule, label, broad), self.watch.silent())
            rules += found
            if stopped:
                break
        return Covering([*rules, self._default(left)], left, stopped)

    def revise(self, rules: Sequence[Draft], thorough: bool) -> list[Draft]:
        """Adjust each rule from the top down, and drop those that do not pay.

        A rule has at stake the rows that reach it, and that either it or the rules below would get right,
        but not both. If `thorough`, it is also grown afresh, and rules for its mistakes are tried above it.
        """
        right_from = self.right_from(rules)
        revised: list[Draft] = []
        reach = self.grid.everything
        for place, rule in enumerate(rules):
            self.watch.check()
            while thorough and (exception := self._exception(rule, reach, right_from[place])):
                revised.append(exception)
                reach ^= self.grid.covered(exception.tests, reach)
            if not rule.tests:
                break
            stake = reach & (self.fitter.members[rule.label] ^ right_from[place + 1])
            options = [self.fitter.adjust(rule, stake)]
            if thorough and set((fresh := self.fitter.grow(rule.label, stake)).tests) != set(rule.tests):
                options.append(self.fitter.adjust(fresh, stake))
            options.sort(key=lambda option: -round(option[0], 6))
            options.append((self.fitter.profit(rule, stake), rule))
            if kept := next(
                (each for profit, each in options if profit > SLACK and self._is_sound(each, reach)), None
            ):
                revised.append(kept)
                reach ^= self.grid.covered(kept.tests, reach)
        return [*revised, self._default(reach)]

    def absorb(self, rules: Sequence[Draft]) -> list[Draft]:
        """Widen each rule as if its class had none below it, where that lets those go for a lower cost.

        One rule at a time cannot see this, since a rule gains nothing from rows that a later one puts right.
        """
        rules, reach, place = list(rules), self.grid.everything, 0
        while (rule := rules[place]).tests:
            self.watch.check()
            below = [each for each in rules[place + 1 :] if each.label != rule.label or not each.tests]
            if place + 1 + len(below) < len(rules):
                stake = reach & (self.fitter.members[rule.label] ^ self.right_from(below)[0])
                _, wider = self.fitter.adjust(rule, stake)
                if wider != rule and self._is_sound(wider, reach):
                    other = self._paying([*rules[:place], wider, *rules[place + 1 :]], place + 1)
                    rules = other if self.cost(other) < self.cost(rules) - SLACK else rules
            reach ^= self.grid.covered(rules[place].tests, reach)
            place += 1
        return rules

    def _paying(self, rules: list[Draft], start: int) -> list[Draft]:
        """Drop the rules from a place on that do not pay."""
        later = list(self.stakes(rules))[start:]
        return [
            *rules[:start],
            *(rule for rule, stake in later if self.fitter.profit(rule, stake) > SLACK),
            rules[-1],
        ]

    def shorten(self, rules: Sequence[Draft], most: int) -> list[Draft]:
        """Drop the rules that pay least, a few at a time, until there are no more than `most`."""
        rules = list(rules)
        while len(rules) > most:
            profits = [self.fitter.profit(rule, stake) for rule, stake in self.stakes(rules)]
            dropped = set(np.argsort(profits, kind="stable")[: 1 + (len(rules) - most) // 4].tolist())
            rules = [rule for place, rule in enumerate(rules) if place not in dropped]
        return rules

    def stakes(self, rules: Sequence[Draft]) -> Iterator[tuple[Draft, int]]:
        """Yield each rule but the default with the rows that it has at stake."""
        reach = self.grid.everything
        for rule, right in zip(rules[:-1], self.right_from(rules)[1:], strict=False):
            yield rule, reach & (self.fitter.members[rule.label] ^ right)
            reach ^= self.grid.covered(rule.tests, reach)

    def right_from(self, rules: Sequence[Draft]) -> list[int]:
        """Return, for each place in a list, the rows that the rules from there on would get right."""
        right = [0]
        for rule in reversed(rules):
            covered = self.grid.covered(rule.tests, self.grid.everything)
            right.append(right[-1] ^ (covered & (right[-1] ^ self.fitter.members[rule.label])))
        return right[::-1]

    def errors(self, rules: Sequence[Draft]) -> float:
        """Return the weight of the rows that a list gets wrong."""
        return self.cells.weight(self.grid.everything ^ self.right_from(rules)[0])

    def cost(self, rules: Sequence[Draft]) -> float:
        """Return what revision lowers."""
        return self.errors(rules) + sum(self.fitter.price(rule.tests) for rule in rules)

    def _next_rule(self, label: int, broad: bool, left: int, _: Sequence[Draft]) -> Found[Draft] | None:
        rule = self.fitter.grow(label, left)
        profit = self.fitter.profit(rule, left)
        if broad or profit <= SLACK:
            profit, rule = self.fitter.adjust(rule, left)
        if profit > SLACK and self._is_sound(rule, left):
            return Found(rule, self.grid.covered(rule.tests, left))
        return None

    def _exception(self, rule: Draft, reach: int, right: int) -> Draft | None:
        """Return a rule to stand above this one, for the class that it most often mistakes, if one pays."""
        mistaken = self.grid.covered(rule.tests, reach)
        mistaken ^= mistaken & self.fitter.members[rule.label]
        if self.cells.weight(mistaken) <= self.fitter.cheapest_rule:
            return None
        label = self._commonest(mistaken)
        members = self.fitter.members[label]
        if self.cells.weight(mistaken & members) <= self.fitter.cheapest_rule:
            return None
        stake = reach & (members ^ right)
        profit, found = self.fitter.adjust(self.fitter.grow(label, stake & (mistaken | ~members)), stake)
        return found if profit > SLACK and self._is_sound(found, reach) else None

    def _is_sound(self, rule: Draft, reach: int) -> bool:
        """Tell whether a rule has tests, covers enough real rows, and gives their commonest class."""
        if not rule.tests:
            return False
        counts = self.grid.table.class_counts(
            self.cells.listed(self.grid.covered(rule.tests, reach & self.real))
        )
        if counts.sum() + SLACK < self.min_coverage or not counts.any():
            self.barred[rule] = "covers too few real rows"
        elif counts[rule.label] < counts.max():
            self.barred[rule] = "another class is commoner in its real rows"
        else:
            return True
        return False

    def _default(self, reach: int) -> Draft:
        return Draft(self._commonest(reach or self.grid.everything))

    def _commonest(self, rows: int) -> int:
        return int(self.grid.table.class_counts(self.cells.listed(rows)).argmax())
