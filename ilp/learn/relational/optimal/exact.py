"""The smallest program without recursion that fits the examples exactly.

    for each length of body, while a clause so long could be part of a smaller program:
        find the clauses of that length that cover no negative, and that no cheaper clauses can replace
        combine the clauses found so far into the cheapest cover of the positives

A clause that covers a negative is too general, and is only ever extended by a test that is false of that
negative's first binding. One whose positives are of no use is too specific, and so are all its extensions.
The search sees windows of the examples, to which each failure on the rest adds its counterexample. What is
smallest for a window and fits everything is smallest for everything.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import islice, permutations

from ilp.learn.arrays import first_bits, to_bits, to_flags, to_rows
from ilp.learn.relational.optimal.cover import Piece, cheapest, greedy, union
from ilp.learn.relational.optimal.language import Rule
from ilp.learn.relational.optimal.literal import Literal
from ilp.learn.relational.optimal.padding import Padding
from ilp.learn.relational.optimal.problem import Problem
from ilp.learn.relational.optimal.settings import LengthSearched
from ilp.learn.relational.optimal.skeleton import Skeleton
from ilp.learn.relational.optimal.specialiser import Specialiser
from ilp.learn.relational.optimal.tree import Node, Test, TooLarge, Tree

POSITIVES, NEGATIVES = 24, 8  # in the first windows
MORE_POSITIVES = 6  # that join the window at a time
ROWS = (100, 2_000, 100_000)  # the limit on a table, for each example, in one round after another
FEW_ROWS = 10  # the scout's limit
MOST_STEPS = 5_000_000  # of the proof of one example
_ORDERS = 24
TOO_LARGE = "some clauses have too many bindings"
FAULTY = "some clauses were left out for errors or loops in the background"


class _Counterexample(Exception):
    """The window of negatives has grown."""


class ExactSearch:
    """The search, which `run` does a little at a time."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._prover = problem.prover(MOST_STEPS)
        self._random = random.Random(problem.settings.seed)
        # Each widening of this window starts the search again, which a few more positives are not worth.
        count = len(problem.positives)
        self._positives = self._some(list(range(count)), POSITIVES if count > 2 * POSITIVES else count)
        self._negatives = self._some(list(range(len(problem.negatives))), NEGATIVES)
        self._pool: list[Piece] = []
        self._sets: list[tuple[int, int]] = []  # the pool's sizes, and positives within the window
        self._size = 0  # of the clauses being sought
        self._known = 0  # the union of those sets
        self._tests: list[Test] = []
        self._specialiser = Specialiser(self._is_useful, self._consider, problem.spend)
        self._bound = problem.bound
        self._is_finished = False

    def run(self) -> Iterator[None]:
        """Search until no smaller program is possible."""
        for most_rows in ROWS:
            yield from self._round(most_rows)
            if not self._tree.skipped:
                break
        else:
            self.problem.gaps[TOO_LARGE] = None
        self._is_finished = True

    def scout(self) -> Iterator[None]:
        """If large tables are holding this search up and nothing fits yet, run ahead of it on small ones."""
        if self._is_finished or self.problem.fits or self._tree.widest <= FEW_ROWS:
            return
        for _ in ExactSearch(self.problem)._round(FEW_ROWS):
            if self._is_finished:
                return
            yield

    def _round(self, most_rows: int) -> Iterator[None]:
        """Search the clauses that have at most so many bindings for each example."""
        problem, window = self.problem, -1
        while window < len(self._positives):
            window = len(self._positives)
            windows = problem.positives[self._positives], problem.negatives[self._negatives]
            self._tree = Tree(problem, *windows, most_rows)
            yield from self._lengths()

    def _lengths(self) -> Iterator[None]:
        """Try longer and longer clauses, until the window of positives proves too small."""
        problem, tree = self.problem, self._tree
        self._padding = Padding(problem)
        for length in range(problem.max_body + 1):
            self._size, tree.visited = length + 1, 0
            if self._size >= problem.bound:
                break
            self._forget()
            for skeleton, tests in self._padding.longer():
                self._consider_padded(skeleton, tests)
                yield
            for node in tree.walk(length, self._specialiser.judge, is_exact=True):
                self._complete(node, length - len(node.skeleton.body))
                yield
                if problem.bound != self._bound:
                    self._forget()
            problem.steps.append(LengthSearched(length, tree.visited, len(self._pool), len(self._negatives)))
            if self._combine():
                return
        if not problem.fits:
            # Cover what can be covered, even though the window cannot be.
            covered = union(self._pool)[0]
            outside = [
                each
                for each in to_rows(problem.everything & ~covered).tolist()
                if each not in self._positives
            ]
            if outside and not tree.skipped:
                self._widen(self._some(outside, len(self._positives)))

    def _complete(self, node: Node, count: int) -> None:
        """Find the useful clauses that have a skeleton and `count` tests."""
        required = self.problem.required & ~node.skeleton.mentioned
        node.is_done = bool(required & ~node.skeleton.bound)
        if node.is_done or (required and not count):
            return
        self._skeleton = node.skeleton
        while True:
            self._version = self._tree.version
            try:
                if count:
                    self._tests, negatives, self._version = self._tree.tested(
                        node, self._keeps_useful, required, count == 1
                    )
                    node.is_done = not self._specialiser.search(
                        node.layout, negatives, self._tests, required, count
                    )
                elif not self._tree.negatives_of(node).size:
                    self._consider([])
                return
            except _Counterexample:
                node.tested = None
            except TooLarge:
                self._tree.skipped = node.is_done = True
                return

    def _keeps_useful(self, node: Node, rows: int) -> bool:
        return rows == node.layout.rows or self._specialiser.judge(node.layout.examples(rows))

    def _is_useful(self, covered: int) -> bool:
        """Tell whether a clause of the present size with these positives could be in a smaller program."""
        size = self._size
        room = self._bound - size
        rest = first_bits(len(self._positives)) & ~covered
        # Any clause that is not yet known is at least as large as this one.
        has_room = room > size or self._is_covered(rest, room)
        return has_room and not self._is_covered(covered, size + 1)

    def _is_covered(self, positives: int, bound: int) -> bool:
        """Tell whether the known clauses cover some positives of the window at a size below a bound."""
        self.problem.spend(100)
        if positives & ~self._known:
            return False
        return cheapest(positives, self._sets, bound, self.problem.spend) is not None

    def _forget(self) -> None:
        self._bound = self.problem.bound
        self._specialiser.verdicts.clear()

    def _consider(self, chosen: list[int]) -> None:
        """Run on all the examples a clause that passes the windows: the present skeleton, with some tests."""
        problem, prover, first = self.problem, self._prover, len(self.problem.positives)
        # The order of the tests only matters where one guards another against an error.
        for tests in islice(permutations([self._tests[at].literal for at in sorted(chosen)]), _ORDERS):
            rule = self._skeleton.rule(tests)
            prover.program = [rule.code()]
            wrong = prover.first_not_failing(first, len(problem.examples))
            if wrong >= 0 and wrong - first not in self._negatives:
                self._negatives.append(wrong - first)
                self._tree.use_negatives(problem.negatives[self._negatives])
            if wrong >= 0 and self._version != self._tree.version:
                raise _Counterexample
            if wrong < 0 and (positives := prover.covered(0, first)) is not None:
                if self._padding.admits(self._skeleton, tests):
                    self._keep(rule, positives)
                return
        problem.gaps[FAULTY] = None

    def _consider_padded(self, skeleton: Skeleton, tests: Sequence[Literal]) -> None:
        """Run a clause that covers no negative, even without its last test."""
        rule = skeleton.rule(tests)
        self.problem.spend(2_000)
        self._prover.program = [rule.code()]
        positives = self._prover.covered(0, len(self.problem.examples))
        if positives is None:
            self.problem.gaps[FAULTY] = None
        elif self._specialiser.judge(self._in_window(positives)) and self._padding.admits(skeleton, tests):
            self._keep(rule, positives)

    def _keep(self, rule: Rule, positives: int) -> None:
        piece = Piece(rule.size, positives, 0, rule)
        self._pool = [old for old in self._pool if old.size < piece.size or old.positives & ~positives]
        self._pool.append(piece)
        self._add_set(piece)
        self.problem.spend(100 * len(self._pool))
        self._offer(greedy(self._pool)[0])
        self._forget()

    def _offer(self, pieces: list[Piece]) -> None:
        pieces = sorted(pieces, key=lambda piece: -piece.positives.bit_count())
        self.problem.offer([piece.rule for piece in pieces], *union(pieces))

    def _in_window(self, positives: int) -> int:
        return to_bits(to_flags(positives, len(self.problem.positives))[self._positives])

    def _add_set(self, piece: Piece) -> None:
        members = self._in_window(piece.positives)
        self._known |= members
        if all(size > piece.size or members & ~old for size, old in self._sets):
            self._sets = [(size, old) for size, old in self._sets if size < piece.size or old & ~members]
            self._sets.append((piece.size, members))

    def _combine(self) -> bool:
        """Offer the cheapest cover, and tell whether the window had to grow to agree on it."""
        problem, before = self.problem, len(self._positives)
        while True:
            sets = [(piece.size, self._in_window(piece.positives)) for piece in self._pool]
            chosen = cheapest(first_bits(len(self._positives)), sets, problem.bound, problem.spend)
            if chosen is None:
                return len(self._positives) > before
            pieces = [self._pool[at] for at in chosen]
            self._offer(pieces)
            if missed := problem.everything & ~union(pieces)[0]:
                unknown = missed & ~union(self._pool)[0]
                self._widen(self._some(to_rows(unknown or missed).tolist(), MORE_POSITIVES))

    def _widen(self, positives: list[int]) -> None:
        self._positives += positives
        self._sets = []
        for piece in self._pool:
            self._add_set(piece)

    def _some(self, examples: list[int], most: int) -> list[int]:
        return examples if len(examples) <= most else self._random.sample(examples, most)
