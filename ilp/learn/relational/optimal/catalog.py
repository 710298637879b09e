"""Lists, by length, the clauses that a program with recursion or an invented predicate may have."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from ilp import native
from ilp.learn.relational.kernels.prover import FAILS, Code, Prover
from ilp.learn.relational.optimal.language import Language, Rule, Symbol
from ilp.learn.relational.optimal.literal import Literal
from ilp.learn.relational.optimal.problem import Problem
from ilp.learn.relational.optimal.skeleton import Skeleton

_GLANCE = 200  # steps after which a body is taken to be satisfiable
_MOST_VERDICTS = 100_000
_BATCH = 200

Item = TypeVar("Item")


class Entry(NamedTuple):
    """A clause, ready to run, and whether it calls a learned predicate."""

    rule: Rule
    code: Code
    calls: bool


class Listing(Generic[Item]):  # noqa: UP046
    """Batches that are made when they are first read. Those that there is no room for are made each time."""

    def __init__(self, problem: Problem, make: Callable[[], Iterator[list[Item]]]) -> None:
        self._problem = problem
        self._make = make
        self._rest = make()
        self._kept: list[list[Item]] = []
        self._is_whole = False

    def __iter__(self) -> Iterator[list[Item]]:
        position = 0
        while position < len(self._kept) or self._keep_another():
            yield self._kept[position]
            position += 1
        if not self._is_whole:
            yield from islice(self._make(), position, None)

    def _keep_another(self) -> bool:
        if self._problem.room <= 0:
            return False
        for batch in self._rest:
            self._problem.room -= 1 + len(batch)
            self._kept.append(batch)
            return True
        self._is_whole = True
        return False


class Catalog:
    """The clauses of one head: either those that call a learned predicate, or those that do not.

    A clause calls its own predicate at most once, and has no variable just once unless the bias allows it.
    """

    def __init__(self, problem: Problem, prover: Prover, language: Language) -> None:
        self.problem = problem
        self.head: Symbol = language.head
        self.calls = any(symbol.is_learned for symbol in language.symbols)
        self._prover = prover
        self._language = language
        self._singletons = "allow_singletons" in problem.task.settings
        self._required = problem.required if self.head.callee == 0 else native.bit(len(self.head.types)) - 1
        self._widest = max((len(symbol.types) for symbol in language.symbols), default=0)
        lengths = range(problem.max_body + 1)
        self._skeletons = [Listing(problem, partial(self._list_skeletons, length)) for length in lengths]
        self.entries = [Listing(problem, partial(self._list_entries, length)) for length in lengths]
        self._tables = {rank for rank, each in enumerate(language.symbols) if each.rows is not None}
        no_goal = np.zeros((1, 0), np.int64)
        self._sampler = Prover(no_goal, np.zeros(1, np.int64), problem.max_vars, _GLANCE, problem.spend)
        self._satisfiable: dict[tuple[Literal, ...], bool] = {}
        self._starts: dict[tuple[Literal, ...], bool] = {}

    def _list_skeletons(self, length: int) -> Iterator[list[Skeleton]]:
        if not length:
            yield [Skeleton(self._language)]
            return
        for parents in self._skeletons[length - 1]:
            for parent in parents:
                steps = parent.steps()
                self.problem.spend(600 * len(steps) + 500)
                children = [Skeleton(self._language, parent, step) for step in steps]
                yield [child for child in children if self._may_start(child.body)]

    def _list_entries(self, length: int) -> Iterator[list[Entry]]:
        rules = self._rules(length)
        while batch := list(islice(rules, _BATCH)):
            yield [Entry(rule, rule.code(), self.calls) for rule in batch if rule is not None]

    def _rules(self, length: int) -> Iterator[Rule | None]:
        """Yield the clauses with so many body literals, and None where a pause may be made."""
        for listing in self._skeletons[: length + 1]:
            for skeletons in listing:
                self.problem.spend(150 * len(skeletons))
                for skeleton in skeletons:
                    for tests in self._tests(skeleton, length - len(skeleton.body)):
                        self.problem.spend(1_500)
                        rule = skeleton.rule(tests)
                        yield rule if not tests or self._may_start(rule.body) else None
                yield None

    def _tests(self, skeleton: Skeleton, count: int) -> Iterable[tuple[Literal, ...]]:
        """Return the sets of so many tests that make a skeleton a clause."""
        wanted = self._required & ~skeleton.mentioned
        if wanted & ~skeleton.bound:
            return ()
        if not self._singletons:
            wanted |= skeleton.mentioned & ~skeleton.shared
        if native.popcount(wanted) > count * self._widest:
            return ()
        tests = skeleton.tests() if count else []
        if count > 1:
            tests = [test for test in tests if self._may_start(skeleton.ordered((test,)))]
        needs_call = self.calls and not [test for test in skeleton.body if test.is_learned]
        return self._subsets(tests, count, wanted, needs_call)

    def _subsets(
        self, tests: list[Literal], count: int, wanted: int, needs_call: bool
    ) -> Iterable[tuple[Literal, ...]]:
        """Return each `count` of the tests that mention the wanted variables."""
        if not count:
            return () if wanted or needs_call else ((),)
        self.problem.spend(20 * len(tests) + 50)
        if count == 1:
            return [
                (each,) for each in tests if not wanted & ~each.mentions and needs_call <= each.is_learned
            ]
        return self._larger_subsets(tests, count, wanted, needs_call)

    def _larger_subsets(
        self, tests: list[Literal], count: int, wanted: int, needs_call: bool
    ) -> Iterator[tuple[Literal, ...]]:
        for number, test in enumerate(tests, 1):
            left = wanted & ~test.mentions
            if left.bit_count() <= (count - 1) * self._widest:
                for rest in self._subsets(
                    tests[number:], count - 1, left, needs_call and not test.is_learned
                ):
                    yield test, *rest

    def _may_start(self, body: tuple[Literal, ...]) -> bool:
        """Rule out a body that is never true or must loop, or one where no positive gets to a call."""
        if self._tables and not self._is_satisfiable(
            tuple([each for each in body if each.rank in self._tables])
        ):
            return False
        if not self.calls:
            return True
        calls = [each for each in body if each.is_learned]
        own = [each for each in calls if each.symbol.callee == self.head.callee]
        if len(own) > 1 or (own and self._is_stuck(own[0])):
            return False
        start = body[: body.index(calls[0])] if calls else body
        if self.head.callee != 0 or not start:
            return True
        if start not in self._starts:
            self._make_room(self._starts)
            self._prover.program = [Rule(self.head, start).code()]
            self._starts[start] = self._prover.first_not_failing(0, len(self.problem.positives)) >= 0
        return self._starts[start]

    def _is_satisfiable(self, literals: tuple[Literal, ...]) -> bool:
        """Tell whether some literals of tables can all be true at once, whatever the goal."""
        if len(literals) < 2:
            return True
        if literals not in self._satisfiable:
            self._make_room(self._satisfiable)
            goals = [each.symbol.callee for each in literals]
            self._sampler.program = [Code(0, 0, goals, [each.args for each in literals])]
            self._satisfiable[literals] = self._sampler.prove(0) != FAILS
        return self._satisfiable[literals]

    def _make_room(self, verdicts: dict[tuple[Literal, ...], bool]) -> None:
        self.problem.spend(500)
        if len(verdicts) >= _MOST_VERDICTS:
            verdicts.clear()

    def _is_stuck(self, call: Literal) -> bool:
        """Tell whether a recursive call has the head's inputs, or only the head's variables."""
        inputs, arity = self.head.inputs, len(call.args)
        changed = [place for place in range(arity) if inputs[place] and call.args[place] != place]
        return not (changed and call.mentions >> arity)
