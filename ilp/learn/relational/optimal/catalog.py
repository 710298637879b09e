"""Lists, by length, the clauses that a program with recursion or an invented predicate may have."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ilp.learn.relational.kernels.prover import FAILS, Code, Prover
from ilp.learn.relational.optimal.language import Language, Rule, Symbol
from ilp.learn.relational.optimal.literal import Literal
from ilp.learn.relational.optimal.problem import Problem
from ilp.learn.relational.optimal.skeleton import Skeleton

_GLANCE = 200  # steps after which a body is taken to be satisfiable


class Entry(NamedTuple):
    """A clause, ready to run, and the learned predicates that it calls, as bits."""

    rule: Rule
    code: Code
    calls: int


class Catalog:
    """The clauses of one head: either those that call a learned predicate, or those that do not.

    A clause calls its own predicate at most once, and has no variable just once unless the bias allows it.
    """

    def __init__(self, problem: Problem, prover: Prover, head: Symbol, learned: Sequence[Symbol]) -> None:
        self.problem = problem
        self.head = head
        self.calls = bool(learned)
        self._prover = prover
        self._language: Language = problem.language(head, learned)
        self._singletons = "allow_singletons" in problem.task.settings
        self._required = problem.required if head.callee == 0 else (1 << len(head.types)) - 1
        self._widest = max((len(symbol.types) for symbol in self._language.symbols), default=0)
        self._skeletons = [[Skeleton(self._language)]]
        self._entries: dict[int, list[Entry]] = {}
        self._tables = {rank for rank, each in enumerate(self._language.symbols) if each.rows is not None}
        no_goal = np.zeros((1, 0), np.int64)
        self._sampler = Prover(no_goal, np.zeros(1, np.int64), problem.max_vars, _GLANCE, problem.spend)
        self._satisfiable: dict[tuple[Literal, ...], bool] = {}
        self._starts: dict[tuple[Literal, ...], bool] = {}

    def prepare(self, length: int) -> Iterator[None]:
        """List the clauses with so many body literals, a little at a time."""
        if length in self._entries:
            return
        while len(self._skeletons) <= length:
            longer = []
            for skeleton in self._skeletons[-1]:
                steps = skeleton.steps()
                self.problem.spend(600 * len(steps) + 500)
                children = [Skeleton(self._language, skeleton, step) for step in steps]
                longer += [child for child in children if self._may_start(child.body)]
                yield
            self._skeletons.append(longer)
        entries = []
        for skeletons in self._skeletons[: length + 1]:
            for skeleton in skeletons:
                self.problem.spend(150)
                for rule in self._rules(skeleton, length - len(skeleton.body)):
                    calls = {each.symbol.callee for each in rule.body if isinstance(each.symbol.callee, int)}
                    self.problem.spend(1_500)
                    if bool(calls) == self.calls and self._may_start(rule.body):
                        entries.append(Entry(rule, rule.code(), sum(1 << number for number in calls)))
                        yield
        self._entries[length] = entries

    def entries(self, length: int) -> list[Entry]:
        """Return the clauses that `prepare` listed."""
        return self._entries[length]

    def _rules(self, skeleton: Skeleton, count: int) -> Iterator[Rule]:
        wanted = self._required & ~skeleton.mentioned
        if wanted & ~skeleton.bound:
            return
        if not self._singletons:
            wanted |= skeleton.mentioned & ~skeleton.shared
        if wanted.bit_count() > count * self._widest:
            return
        tests = skeleton.tests() if count else []
        if count > 1:
            tests = [test for test in tests if self._may_start(skeleton.ordered((test,)))]
        needs_call = self.calls and not any(literal.is_learned for literal in skeleton.body)
        for chosen in self._subsets(tests, count, wanted, needs_call):
            yield skeleton.rule(chosen)

    def _subsets(
        self, tests: list[Literal], count: int, wanted: int, needs_call: bool
    ) -> Iterator[tuple[Literal, ...]]:
        """Yield each `count` of the tests that mention the wanted variables."""
        if not count:
            if not (wanted or needs_call):
                yield ()
            return
        self.problem.spend(20 * len(tests) + 50)
        for number, test in enumerate(tests):
            left = wanted & ~test.mentions
            if left.bit_count() <= (count - 1) * self._widest:
                still = needs_call and not test.is_learned
                for rest in self._subsets(tests[number + 1 :] if count > 1 else [], count - 1, left, still):
                    yield (test, *rest)

    def _may_start(self, body: tuple[Literal, ...]) -> bool:
        """Rule out a body that is never true or must loop, or one where no positive gets to a call."""
        if not self._is_satisfiable(tuple([each for each in body if each.rank in self._tables])):
            return False
        if not self.calls:
            return True
        own = [literal for literal in body if literal.symbol.callee == self.head.callee]
        if len(own) > 1 or (own and self._is_stuck(own[0])):
            return False
        first = next((number for number, each in enumerate(body) if each.is_learned), len(body))
        start = body[:first]
        if self.head.callee != 0 or not start:
            return True
        if start not in self._starts:
            self.problem.spend(500)
            self._prover.program = [Rule(self.head, start).code()]
            self._starts[start] = self._prover.first_not_failing(0, len(self.problem.positives)) >= 0
        return self._starts[start]

    def _is_satisfiable(self, literals: tuple[Literal, ...]) -> bool:
        """Tell whether some literals of tables can all be true at once, whatever the goal."""
        if len(literals) < 2:
            return True
        if literals not in self._satisfiable:
            self.problem.spend(500)
            goals = [each.symbol.callee for each in literals]
            self._sampler.program = [Code(0, 0, goals, [each.args for each in literals])]
            self._satisfiable[literals] = self._sampler.prove(0) != FAILS
        return self._satisfiable[literals]

    def _is_stuck(self, call: Literal) -> bool:
        """Tell whether a recursive call has the head's inputs, or only the head's variables."""
        arity = len(self.head.types)
        kept = [variable == place for place, variable in enumerate(call.args) if self.head.inputs[place]]
        return all(kept) or not call.mentions >> arity
