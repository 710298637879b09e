"""Revises an inexact program as a whole, for the shortest description of the examples.

    draft a second program by covering, from the same parts      parts.py
    for each of the two:
        price an error by the share of the examples that the program gets wrong
        fit each clause again to the examples that the others leave, and drop it if it does not pay
        add clauses while they pay
    keep the one whose parts and errors take fewer bits

Covering fits a clause before it knows the later ones, and adds literals until no negative is left. As in
Cohen's RIPPER (1995), a second look undoes both. Sets of examples are the bits of an `int`.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from operator import and_, or_

from ilp.learn.measures import foil_gain, information
from ilp.learn.relational.induction import ClauseStep, Induction
from ilp.learn.relational.parts import Part, Parts
from ilp.learn.relational.problem import Problem
from ilp.learn.relational.search import Exhausted

CLAUSE_BITS = 3.5
WORK = 400_000_000
WORST = 0.4  # share of errors; at a half, an error would cost nothing
THRIFT = 0.04  # the share of its gain that a part forfeits for each of its bits
SLACK = 1e-6

type Rule = tuple[Part, ...]


def revised(problem: Problem, first: Induction) -> Induction:
    """Return a program without recursion as revised, or as it is if nothing would be left of it."""
    reviser = None
    with suppress(Exhausted):
        parts = Parts(problem, first.clauses, WORK)
        if all(parts.is_safe(part) for rule in parts.rules for part in rule):
            reviser = Reviser(parts)
            reviser.run()
    return reviser.result(first) if reviser and reviser.best else first


class Reviser:
    """One revision; `best` is the program that it would give if it were stopped now."""

    def __init__(self, parts: Parts) -> None:
        self.parts = parts
        self.best = parts.rules
        self.error_bits = 0.0
        self._price(self.best)

    def run(self) -> None:
        """Revise a draft of our own and the given program, at the price that the draft comes to."""
        draft = self._extended([])
        for _ in range(2):
            self._price(draft)
            draft = self._refitted(draft, regrow=False)
        for rules in (self._refitted(self.parts.rules, regrow=False), draft):
            rules = self._refitted(self._extended(self._refitted(rules, regrow=True)), regrow=True)
            self.best = min(self.best, rules or self.best, key=self._bits)

    def _price(self, rules: Sequence[Rule]) -> None:
        """Let an error cost the log of the odds against one."""
        share = min(WORST, (self._errors(rules) + 1) / (self.parts.everything.bit_length() + 2))
        self.error_bits = math.log2((1 - share) / share)

    def _extended(self, rules: list[Rule]) -> list[Rule]:
        """Add clauses for the examples that are left, while they pay."""
        most = self.parts.problem.task.bias.max_clauses
        left = self._left(rules)
        while most is None or len(rules) < most:
            rule = self._grown(left)
            if not self._pays(rule, left):
                rule = self._adjusted(rule, left)
            if not self._pays(rule, left):
                break
            rules, left = [*rules, rule], left ^ _covered(rule, left)
        return rules

    def _refitted(self, rules: Sequence[Rule], regrow: bool) -> list[Rule]:
        """Fit each clause in turn to the examples that the others leave."""
        done: list[Rule] = []
        for position, rule in enumerate(rules):
            left = self._left([*done, *rules[position + 1 :]])
            options = [
                self._adjusted(each, left) for each in [rule, *([self._grown(left)] if regrow else [])]
            ]
            if paying := [each for each in (*options, rule) if self._pays(each, left)]:
                done.append(max(paying, key=lambda each: self._saving(each, left)))
        return done

    def _grown(self, left: int) -> Rule:
        """Add the part with the highest gain, as FOIL does, while there is one."""
        rule: Rule = ()
        while all(counts := self._counts(left)):
            positives, negatives = self.parts.count(left)
            gains = foil_gain(information(*counts), positives, negatives, positives)
            part = self.parts.best(gains / (1 + THRIFT * self.parts.bits), SLACK, rule, left)
            if part is None:
                break
            rule, left = (*rule, part), left & part.examples
        return rule

    def _adjusted(self, rule: Rule, left: int) -> Rule:
        """Replace, drop or add one part at a time, until no such step saves bits."""
        place, unchanged, saving = 0, 0, self._saving(rule, left)
        while unchanged <= len(rule):
            place %= len(rule) + 1  # the place after the last is that of a new part
            others = rule[:place] + rule[place + 1 :]
            without = self._saving(others, left)
            part = self._best_part(others, left, max(saving, without) + SLACK)
            if part is not None:
                rule, unchanged, place = (*others[:place], part, *others[place:]), 1, place + 1
            elif without > saving + SLACK:
                rule, unchanged = others, 0
            else:
                unchanged, place = unchanged + 1, place + 1
            saving = self._saving(rule, left)
        return rule

    def _best_part(self, others: Rule, left: int, least: float) -> Part | None:
        """Return the part with which some others save most bits, if that is over `least`."""
        covered, price = _covered(others, left), _rule_bits(others)
        if self.error_bits * self._counts(covered)[0] - price <= least:
            return None
        positives, negatives = self.parts.count(covered)
        savings = self.error_bits * (positives - negatives) - self.parts.bits - price
        part = self.parts.best(savings, least, others, covered)
        return part if part and self._saving((*others, part), left) > least else None

    def _pays(self, rule: Rule, left: int) -> bool:
        positives, negatives = self._counts(_covered(rule, left))
        is_accurate = positives >= self.parts.problem.settings.min_accuracy * (positives + negatives)
        return bool(rule) and is_accurate and self._saving(rule, left) > SLACK

    def _saving(self, rule: Rule, left: int) -> float:
        positives, negatives = self._counts(_covered(rule, left))
        return self.error_bits * (positives - negatives) - _rule_bits(rule)

    def _counts(self, examples: int) -> tuple[int, int]:
        positives = (examples & self.parts.positives).bit_count()
        return positives, examples.bit_count() - positives

    def _left(self, rules: Sequence[Rule]) -> int:
        everything = self.parts.everything
        return everything ^ reduce(or_, [_covered(rule, everything) for rule in rules], 0)

    def _errors(self, rules: Sequence[Rule]) -> int:
        return (self.parts.everything ^ self._left(rules) ^ self.parts.positives).bit_count()

    def _bits(self, rules: Sequence[Rule]) -> float:
        return self.error_bits * self._errors(rules) + sum(map(_rule_bits, rules))

    def result(self, first: Induction) -> Induction:
        """Write the best program out; a clause that is unchanged keeps its text."""
        given = {
            frozenset(rule): clause for rule, clause in zip(self.parts.rules, first.clauses, strict=True)
        }
        clauses = tuple(given.get(frozenset(rule)) or self.parts.joined(rule) for rule in self.best)
        steps = [*first.steps]
        if self.parts.problem.settings.trace:
            for rule, clause in zip(self.parts.rules, first.clauses, strict=True):
                if clause not in clauses:
                    counts = self._counts(_covered(rule, self._left(self.best)))
                    steps.append(
                        ClauseStep(clause, *counts, False, "the revised program is shorter without it")
                    )
            for position, (rule, clause) in enumerate(zip(self.best, clauses, strict=True)):
                if clause not in first.clauses:
                    counts = self._counts(_covered(rule, self._left(self.best[:position])))
                    steps.append(
                        ClauseStep(clause, *counts, True, "in revision, it saves more bits than it takes")
                    )
        return replace(first, clauses=clauses, steps=tuple(steps), errors=self._errors(self.best))


def _covered(rule: Rule, examples: int) -> int:
    return reduce(and_, [part.examples for part in rule], examples)


def _rule_bits(rule: Rule) -> float:
    return CLAUSE_BITS + sum(part.bits for part in rule)
