"""The program without recursion of least description length: its literals plus its errors.

for each length of body, while a clause so long could be part of a better program:
    find the clauses of that length that may pay for themselves
    combine the clauses found so far by local search
combine them by branch and bound
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ilp.learn.relational.optimal.cover import Piece
from ilp.learn.relational.optimal.exact import FAULTY, MOST_STEPS, ROWS, TOO_LARGE
from ilp.learn.relational.optimal.literal import Literal
from ilp.learn.relational.optimal.padding import Padding
from ilp.learn.relational.optimal.problem import Problem
from ilp.learn.relational.optimal.selection import Selection
from ilp.learn.relational.optimal.settings import LengthSearched
from ilp.learn.relational.optimal.skeleton import Skeleton
from ilp.learn.relational.optimal.sweep import Sweep
from ilp.learn.relational.optimal.tree import Tree


class NoisySearch:
    """The search, which `run` does a little at a time."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._selection = Selection(problem)
        self._prover = problem.prover(MOST_STEPS)

    def run(self) -> Iterator[None]:
        """Search until no shorter description is possible."""
        problem, selection = self.problem, self._selection
        for most_rows in ROWS:
            tree = Tree(problem, problem.positives, problem.negatives, most_rows)
            self._sweep, self._padding = Sweep(tree, self._keep, selection.least_saving), Padding(problem)
            for length in range(problem.max_body + 1):
                if length + 1 >= problem.bound:
                    break
                for skeleton, tests in self._padding.longer():
                    self._prove(skeleton, tests)
                    yield
                for _ in self._sweep.run(length):
                    selection.improve_if_due()
                    yield
                problem.steps.append(
                    LengthSearched(length, tree.visited, len(selection.pool), len(problem.negatives))
                )
                selection.improve()
            if not tree.skipped:
                break
        else:
            problem.gaps[TOO_LARGE] = None
        yield from selection.branch_and_bound()

    def _prove(self, skeleton: Skeleton, tests: Sequence[Literal]) -> None:
        """Run a clause on all the examples, and keep it if it covers more positives than it has literals."""
        problem, rule = self.problem, skeleton.rule(tests)
        problem.spend(2_000)
        self._prover.program = [rule.code()]
        covered = self._prover.covered(0, len(problem.examples))
        if covered is None:
            problem.gaps[FAULTY] = None
        elif (positives := covered & problem.everything).bit_count() > rule.size:
            self._keep(skeleton, tests, (positives, covered >> len(problem.positives)))

    def _keep(self, skeleton: Skeleton, tests: Sequence[Literal], covered: tuple[int, int]) -> None:
        """Pool a clause that covers these positives and negatives, unless it is barred or goes wrong."""
        size = 1 + len(skeleton.body) + len(tests)
        if self._selection.has(size, covered) or not self._padding.admits(skeleton, tests):
            return
        rule = skeleton.rule(tests)
        if any(literal.symbol.rows is None for literal in rule.body):
            self._prover.program = [rule.code()]
            if self._prover.covered(0, len(self.problem.examples)) is None:
                self.problem.gaps[FAULTY] = None
                return
        self._selection.add(Piece(size, *covered, rule))
        self._sweep.least_saving = self._selection.least_saving
