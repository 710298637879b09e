"""Clauses that are longer than the examples call for, because the constraints of the bias want more.

The searches add only tests that drop a negative. A clause that the constraints refuse, but might admit with
more literals, waits here to be tried with each further test.
"""

from collections.abc import Iterator, Sequence

from ilp.learn.relational.optimal.literal import Literal
from ilp.learn.relational.optimal.problem import Problem
from ilp.learn.relational.optimal.skeleton import Skeleton


class Padding:
    """The refused clauses of the length that is being searched."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._refused: list[tuple[Skeleton, Sequence[Literal]]] = []

    def admits(self, skeleton: Skeleton, tests: Sequence[Literal]) -> bool:
        """Tell whether a clause keeps to the constraints, and keep it if a longer one might."""
        censor, rule = self.problem.censor, skeleton.rule(tests)
        if censor is None or censor.admits([rule]):
            return True
        if censor.may_extend(rule):
            self._refused.append((skeleton, tests))
        return False

    def longer(self) -> Iterator[tuple[Skeleton, Sequence[Literal]]]:
        """Take the clauses that wait, and yield each with one more test."""
        refused, self._refused = self._refused, []
        seen = set()
        for skeleton, tests in refused:
            for test in skeleton.tests():
                key = frozenset((*skeleton.body, *tests, test))
                if test not in tests and key not in seen:
                    seen.add(key)
                    yield skeleton, (*tests, test)
