"""The parts of clauses: groups of goals that share only variables of the head, each a test of its own."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ilp.learn.arrays import Floats, Ints, first_bits, to_bits
from ilp.learn.relational.draft import assemble, is_test
from ilp.learn.relational.menu import THRIFT, Menu
from ilp.learn.relational.problem import Problem
from ilp.learn.relational.relations import Database, Facts
from ilp.learn.relational.search import LITERAL, Search, Tactics
from ilp.learn.relational.stage import Stage
from ilp.logic.clauses import Clause, conjuncts
from ilp.logic.substitution import lettered, substitute, substitute_clause
from ilp.logic.terms import Indicator, Number, Struct, Term, Var, arguments, indicator, variables
from ilp.logic.unification import match, resolver, unify

# What it takes to write a part, in bits: itself, each literal, and the share of those that pick a threshold.
PART_BITS, LITERAL_BITS, THRESHOLD_SHARE = 0.9, 1.2, 0.4
MOST_LISTED = 20_000  # examples, past which only the given clauses' parts are on offer
MOST_PASSED_OVER = 20  # parts that break a limit, in one choice


class Part(NamedTuple):
    """A clause of one part, the set of the examples that it covers, and the bits that it takes."""

    clause: Clause
    examples: int
    bits: float


class Parts:
    """The parts of some clauses, then every test of FOIL's first step. The positive examples come first."""

    def __init__(self, problem: Problem, clauses: Sequence[Clause], allowance: float) -> None:
        self.problem = problem
        self.search = Search(problem, Tactics("examples", functions=2, lookahead=1, afresh=False), allowance)
        positives, negatives = problem.examples.positives, problem.examples.negatives
        self._rows = np.concatenate([positives, negatives])
        self.positives, self.everything = first_bits(len(positives)), first_bits(len(self._rows))
        self._own: dict[Clause, Part] = {}
        self.rules = [tuple(map(self._measured, self._split(clause))) for clause in clauses]
        self._given = list(self._own.values())
        sets = [self._words(part.examples) for part in self._given]
        self._given_sets = np.array(sets, np.uint64).reshape(len(sets), len(self._words(0)))
        self._listed: dict[int, Part] = {}
        self._menu: Menu | None = None
        self.bits: Floats = np.array([part.bits for part in self._given])
        if len(self._rows) <= MOST_LISTED:
            self._list(Stage.first(self.search, positives, negatives).menu)

    def _split(self, clause: Clause) -> list[Clause]:
        """Take a clause apart. A variable that may be missing keeps its guard with its tests."""
        places = zip(arguments(clause.head), self.problem.language.head.places, strict=True)
        shared = {term for term, place in places if place.type not in self.problem.language.gappy}
        groups = independent(clause.body, shared) or [[]]
        return [lettered(Clause(clause.head, tuple(clause.body[k] for k in group))) for group in groups]

    def _measured(self, clause: Clause) -> Part:
        if clause not in self._own:
            examples = to_bits(self.problem.coverage.covered(clause, self._rows))
            picking = math.log2(len(self._rows)) * thresholds(clause.body)
            self._own[clause] = Part(clause, examples, _bits(len(literals(clause.body)), picking))
        return self._own[clause]

    def _list(self, menu: Menu) -> None:
        self._menu = menu
        with np.errstate(divide="ignore"):  # a test without weight may not be used
            lengths = (1 / menu.weights - 1) / (THRIFT * LITERAL)
        bits = _bits(lengths, np.log2(menu.rivals()))
        if self.problem.examples.are_many:  # a true part then stands out from the luckiest of the rest
            bits = np.maximum(bits, menu.luck())
        self.bits = np.concatenate([self.bits, bits])

    def count(self, examples: int) -> tuple[Ints, Ints]:
        """Count, for each part, the positives and the negatives that it covers of some examples."""
        self.search.spend(20 * len(self.bits) + 20_000 + len(self._given) * len(self._rows) // 16)
        return self._count(examples & self.positives), self._count(examples & ~self.positives)

    def _count(self, examples: int) -> Ints:
        counts: Ints = np.bitwise_count(self._given_sets & self._words(examples)).sum(axis=1, dtype=np.int64)
        return counts if self._menu is None else np.concatenate([counts, self._menu.count(examples)])

    def _words(self, examples: int) -> NDArray[np.uint64]:
        return np.frombuffer(examples.to_bytes(8 * (len(self._rows) // 64 + 1), "little"), np.uint64)

    def best(self, merits: Floats, least: float, others: Sequence[Part], examples: int) -> Part | None:
        """Return the part of most merit, if that is over `least`, that may stand beside some others."""
        for _ in range(MOST_PASSED_OVER):
            number = int(merits.argmax())
            if merits[number] <= least:
                break
            merits[number] = least
            part = self._part(number, examples)
            if self.is_safe(part) and self._fits([*others, part]):
                return part
        return None

    def _part(self, number: int, examples: int) -> Part:
        """Write a part out. A threshold is put midway between the nearest of some examples."""
        if number < len(self._given):
            return self._given[number]
        if number in self._listed:
            return self._listed[number]
        assert self._menu is not None
        feature, passing = self._menu.feature(number - len(self._given), examples)
        part = Part(assemble(self.search, [feature]), passing, float(self.bits[number]))
        if feature.goals[-1].name not in (">", "=<"):
            self._listed[number] = part
        return part

    def is_safe(self, part: Part) -> bool:
        """Tell whether a part calls nothing that has gone wrong, which is neither a yes nor a no."""
        faults = self.problem.database.faults
        return not faults or not any(indicator(each) in faults for each in literals(part.clause.body))

    def _fits(self, parts: Sequence[Part]) -> bool:
        bias = self.problem.task.bias
        if bias.max_body is None and bias.max_vars is None:
            return True
        clause = self.joined(parts)
        sizes = (len(clause.body), bias.max_body), (len(variables(clause.to_term())), bias.max_vars)
        return all(most is None or size <= most for size, most in sizes)

    def joined(self, parts: Sequence[Part]) -> Clause:
        """Write the clause that covers what all of some parts do; those that only test come last."""
        head, body, same, serials = self.search.head, list[Term](), dict[Var, Term](), count(1)
        for part in sorted(parts, key=lambda part: all(map(_only_tests, part.clause.body))):
            own = variables(part.clause.to_term())
            clause = substitute_clause(part.clause, {each: Var("_", -next(serials)) for each in own})
            same = dict(unify(head, clause.head, same) or same)
            body += clause.body
        resolved = resolver(same)
        clause = Clause(resolved(head), tuple(map(resolved, body)))
        return lettered(_without_repeats(clause, self.problem.database))


def independent(goals: Sequence[Term], shared: Iterable[Term]) -> list[list[int]]:
    """Group the positions of some goals, so that two groups have only shared variables in common.

    >>> x, y = Var("X"), Var("Y")
    >>> independent([Struct("p", (x, y)), Struct("q", (x,)), Struct("r", (y,))], [x])
    [[0, 2], [1]]
    """
    groups: list[tuple[set[Var], list[int]]] = []
    for position, goal in enumerate(goals):
        used = set(variables(goal)).difference(shared)
        linked = [group for group in groups if group[0] & used]
        positions = sorted([position, *(each for group in linked for each in group[1])])
        groups = [group for group in groups if group not in linked]
        groups.append((used.union(*(group[0] for group in linked)), positions))
    return sorted(positions for _, positions in groups)


def literals(goals: Iterable[Term]) -> list[Term]:
    """Return some goals, with those inside a negation in its place."""
    return [literal for goal in goals for literal in _inside(goal)]


def _inside(goal: Term) -> Iterator[Term]:
    yield from literals(conjuncts(arguments(goal)[0])) if indicator(goal) == ("\\+", 1) else [goal]


def _bits[T: (float, Floats)](length: T, picking: T) -> T:
    """Price a part of so many literals, given the bits that pick its thresholds."""
    return PART_BITS + LITERAL_BITS * length + THRESHOLD_SHARE * picking


def thresholds(goals: Iterable[Term]) -> int:
    """Count the comparisons with a number among some goals."""
    tests = [goal for goal in literals(goals) if indicator(goal) in ((">", 2), ("=<", 2))]
    return sum(isinstance(arguments(goal)[1], Number) for goal in tests)


def _only_tests(goal: Term) -> bool:
    return isinstance(goal, Struct) and is_test(goal)


def _without_repeats(clause: Clause, database: Database) -> Clause:
    """Where a function is looked up twice, use its first result."""
    body: list[Term] = []
    same: dict[Var, Term] = {}
    known = set(variables(clause.head))
    for written in clause.body:
        goal = substitute(written, same)
        fixed: dict[Var, Term] = {each: each for each in known}
        earlier = next((found for each in body if (found := match(goal, each, fixed)) is not None), None)
        if earlier is not None and _is_function(goal, known, database):
            same |= earlier
        else:
            body.append(goal)
            known.update(() if _only_tests(goal) else variables(goal))
    return Clause(clause.head, tuple(body))


def _is_function(goal: Term, known: set[Var], database: Database) -> bool:
    if not isinstance(goal, Struct) or is_test(goal):
        return False
    relation = database.relation(Indicator(goal.name, len(goal.args)))
    places = tuple(place for place, term in enumerate(goal.args) if known.issuperset(variables(term)))
    return isinstance(relation, Facts) and relation.index(places).groups == len(relation.rows)
