"""The program without recursion of least description length: its literals plus its errors.

The search is:

    for each length of body, while a clause so long could be part of a better program:
        find the clauses of that length that may pay for themselves
        combine the clauses found so far by local search
    combine them by branch and bound
"""

from collections.abc import Iterator, Sequence
from itertools import chain

from ilp.learn.relational.optimal.cover import Piece
from ilp.learn.relational.optimal.exact import FAULTY, MOST_STEPS, ROWS, TOO_LARGE
from ilp.learn.relational.optimal.language import Rule
from ilp.learn.relational.optimal.literal import Literal
from ilp.learn.relational.optimal.padding import Padding
from ilp.learn.relational.optimal.problem import Problem
from ilp.learn.relational.optimal.selection import Selection
from ilp.learn.relational.optimal.settings import LengthSearched
from ilp.learn.relational.optimal.skeleton import Skeleton
from ilp.learn.relational.optimal.sweep import Sweep
from ilp.learn.relational.optimal.tree import Tree

SAMPLE = 1_000  # positives, and negatives, that the scout looks at
_MANY = 8 * SAMPLE


class NoisySearch:
    """The search, which `run` does a little at a time."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._selection = Selection(problem)
        self._prover = problem.prover(MOST_STEPS)
        self._is_finished = False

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
                    self._keep_padded(skeleton, tests)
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
        self._is_finished = True

    def scout(self) -> Iterator[None]:
        """If the examples are many, run ahead on a sample, and pool the clauses that win there."""
        problem = self.problem
        if len(problem.examples) < _MANY:
            return
        sample = problem.sample(SAMPLE)
        spent = due = 0
        tried: set[object] = set()
        for _ in chain(NoisySearch(sample).run(), [None]):
            problem.spend(sample.work - spent)
            if self._is_finished:
                return
            if sample.work > due or sample.work == spent:
                start = problem.work
                for rule in sample.best:
                    if rule not in tried and (covered := self._covered(rule)):
                        self._selection.add(Piece(rule.size, *covered, rule))
                tried.update(sample.best)
                due = sample.work + problem.work - start  # running them may take half of the work
            spent = sample.work
            yield

    def _covered(self, rule: Rule) -> tuple[int, int] | None:
        """Run a clause on all the examples, and return its positives and negatives unless it goes wrong."""
        problem = self.problem
        problem.spend(2_000)
        self._prover.program = [rule.code()]
        covered = self._prover.covered(0, len(problem.examples))
        if covered is None:
            problem.gaps[FAULTY] = None
            return None
        return covered & problem.everything, covered >> len(problem.positives)

    def _keep_padded(self, skeleton: Skeleton, tests: Sequence[Literal]) -> None:
        rule = skeleton.rule(tests)
        if (covered := self._covered(rule)) and covered[0].bit_count() > rule.size:
            self._keep(skeleton, tests, covered)

    def _keep(self, skeleton: Skeleton, tests: Sequence[Literal], covered: tuple[int, int]) -> None:
        """Pool a clause that covers these positives and negatives, unless it is barred or goes wrong."""
        size = 1 + len(skeleton.body) + len(tests)
        if self._selection.has(size, covered) or not self._padding.admits(skeleton, tests):
            return
        rule = skeleton.rule(tests)
        if all(literal.symbol.rows is not None for literal in rule.body) or self._covered(rule):
            self._selection.add(Piece(size, *covered, rule))
            self._sweep.least_saving = self._selection.least_saving
