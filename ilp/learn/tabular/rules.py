"""Rules, and the two ways to combine them: in order, and by a vote."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import and_

import numpy as np

from ilp.data.tables.table import Table
from ilp.learn.arrays import Floats, Ints, first_bits, to_bits, to_rows
from ilp.learn.tabular.conditions import Condition, passes
from ilp.learn.tabular.hypothesis import Hypothesis, Program
from ilp.learn.tabular.tidy import Tidier
lazy from ilp.data.tables.vocabulary import Vocabulary
lazy from ilp.learn.tabular.rule_clauses import list_program, voting_program

_BLOCK = 1 << 16  # rows at a time, so that their bit sets stay in the cache


@dataclass(frozen=True, slots=True)
class Rule:
    """If a row passes all the conditions, its class is `label`."""

    conditions: tuple[Condition, ...]
    label: int
    counts: tuple[float, ...] = ()  # the weight of each class among its training rows


@dataclass(frozen=True)
class DecisionList(Hypothesis):
    """The first rule that covers a row gives its class. The last rule, the default, has no conditions."""

    rules: tuple[Rule, ...]

    def fired(self, table: Table) -> Ints:
        fired = np.empty(len(table), np.int64)
        for number, rows in matches(self.rules, table, first_only=True):
            fired[rows] = number
        return fired

    def predict(self, table: Table) -> Ints:
        return np.array([rule.label for rule in self.rules], np.int64)[self.fired(table)]

    def probabilities(self, table: Table) -> Floats:
        counts = np.array([_counts(rule, table) for rule in self.rules])
        return shares(counts, np.array([rule.label for rule in self.rules]))[self.fired(table)]

    def assess(self, table: Table) -> tuple[Ints, list[Ints]]:
        predicted, decided = np.empty(len(table), np.int64), _rows_of(self.rules, table, first_only=True)
        for rule, rows in zip(self.rules, decided, strict=True):
            predicted[rows] = rule.label
        return predicted, decided

    def labels(self) -> list[int]:
        return [rule.label for rule in self.rules]

    def finished(self, table: Table) -> DecisionList:
        """Drop redundant conditions, and the rules that no row reaches; count the rows of the rest."""
        tidier, left, rules = Tidier(table), first_bits(len(table)), []
        label = self.rules[-1].label
        for rule in _simplified(self.rules[:-1], tidier):
            if not rule.conditions:
                label = rule.label
                break
            if covered := reduce(and_, map(tidier.rows, rule.conditions), left):
                rules.append(replace(rule, counts=tuple(table.class_counts(to_rows(covered)).tolist())))
                left ^= covered
        return DecisionList((*rules, Rule((), label, tuple(table.class_counts(to_rows(left)).tolist()))))

    def program(self, words: Vocabulary) -> Program:
        return list_program(self.rules, words)


@dataclass(frozen=True)
class VotingSet(Hypothesis):
    """Each rule that covers a row casts its `counts` as votes; most votes win, and the first class a tie.

    The last rule, the default, has no conditions, and gives its label to a row that got no vote.
    """

    rules: tuple[Rule, ...]

    def votes(self, table: Table) -> Floats:
        """Return each row's votes for each class, added in the order of the rules."""
        votes = np.zeros((len(table), len(table.target.values)))
        for number, rows in matches(self.rules[:-1], table):
            for label, count in enumerate(self.rules[number].counts):
                if count:
                    votes[rows, label] += count
        return votes

    def predict(self, table: Table) -> Ints:
        return self._winners(self.votes(table))

    def probabilities(self, table: Table) -> Floats:
        votes = self.votes(table)
        winners = self._winners(votes)
        votes[~votes.any(axis=1)] = _counts(self.rules[-1], table)
        return shares(votes, winners)

    def fired(self, table: Table) -> Ints:
        winners = self.predict(table)
        fired, most = np.full(len(table), len(self.rules) - 1), np.zeros(len(table))
        for number, rows in matches(self.rules[:-1], table):
            cast = np.array(self.rules[number].counts)[winners[rows]]
            more = cast > most[rows]
            fired[rows[more]], most[rows[more]] = number, cast[more]
        return fired

    def coverage(self, table: Table) -> list[Ints]:
        covered, voted = _rows_of(self.rules[:-1], table), np.zeros(len(table), np.bool_)
        for rule, rows in zip(self.rules, covered, strict=False):
            voted[rows] |= any(rule.counts)
        return [*covered, np.flatnonzero(~voted)]

    def labels(self) -> list[int]:
        return [rule.label for rule in self.rules]

    def finished(self, table: Table) -> VotingSet:
        """Drop redundant conditions, round the votes to be readable, and count the default's rows."""
        voters = [
            replace(
                rule, counts=tuple(n if n == int(n) else float(f"{n:.6g}") for n in map(float, rule.counts))
            )
            for rule in _simplified(self.rules[:-1], Tidier(table))
            if any(rule.counts)
        ]
        left = VotingSet((*voters, self.rules[-1])).coverage(table)[-1]
        return VotingSet((*voters, Rule((), self.rules[-1].label, tuple(table.class_counts(left).tolist()))))

    def program(self, words: Vocabulary) -> Program:
        return voting_program(self.rules, words)

    def _winners(self, votes: Floats) -> Ints:
        return np.where(votes.any(axis=1), votes.argmax(axis=1), self.rules[-1].label)


def matches(rules: Sequence[Rule], table: Table, first_only: bool = False) -> Iterator[tuple[int, Ints]]:
    """Yield rules' numbers with rows that they cover, a block of rows at a time and then in rule order."""
    for start in range(0, len(table), _BLOCK):
        block = table.take(slice(start, start + _BLOCK))
        passing: dict[Condition, int] = {}
        left = first_bits(len(block))
        for number, rule in enumerate(rules):
            covered = left
            for condition in rule.conditions:
                if condition not in passing:
                    passing[condition] = to_bits(passes(condition, block))
                if not (covered := covered & passing[condition]):
                    break
            if covered:
                yield number, to_rows(covered) + start
                if first_only:
                    left ^= covered


def shares(counts: Floats, winners: Ints) -> Floats:
    """Turn rows of counts into probabilities: add two, shared evenly, and raise a winner above any rival.

    >>> shares(np.array([[3.0, 0.0]]), np.array([0])).tolist()
    [[0.8, 0.2]]
    """
    smoothed: Floats = counts + 2 / counts.shape[1]
    beaten = np.flatnonzero(smoothed.argmax(axis=1) != winners)
    smoothed[beaten, winners[beaten]] = smoothed[beaten].max(axis=1) * (1 + 1e-6)
    smoothed /= smoothed.sum(axis=1, keepdims=True)
    return smoothed


def _rows_of(rules: Sequence[Rule], table: Table, first_only: bool = False) -> list[Ints]:
    blocks: list[list[Ints]] = [[np.empty(0, np.int64)] for _ in rules]
    for number, rows in matches(rules, table, first_only):
        blocks[number].append(rows)
    return list(map(np.concatenate, blocks))


def _simplified(rules: Sequence[Rule], tidier: Tidier) -> Iterator[Rule]:
    for rule in rules:
        if (conditions := tidier.tidied(rule.conditions)) is not None:
            yield replace(rule, conditions=tidier.needed(conditions))


def _counts(rule: Rule, table: Table) -> Sequence[float]:
    return rule.counts or [0.0] * len(table.target.values)
