"""The program without recursion of least description length: its literals plus its errors.

As in MaxSynth (Hocquette, Niskanen, Järvisalo and Cropper, 2024), a clause that covers no more positives than
it has literals is of no use, nor is any extension of it; and a test must drop more negatives than it costs.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ilp.learn.relational.optimal.cover import Piece, at_least, union
from ilp.learn.relational.optimal.exact import FAULTY, MOST_STEPS, ROWS, TOO_LARGE
from ilp.learn.relational.optimal.literal import Literal
from ilp.learn.relational.optimal.padding import Padding
from ilp.learn.relational.optimal.problem import Problem
from ilp.learn.relational.optimal.settings import LengthSearched
from ilp.learn.relational.optimal.skeleton import Skeleton
from ilp.learn.relational.optimal.table import Layout
from ilp.learn.relational.optimal.tree import Node, Test, TooLarge, Tree

POOL = 3_000  # clauses kept for combining; of more, those that save least are dropped


class NoisySearch:
    """The search, which `run` does a little at a time."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._pool: dict[tuple[int, int], Piece] = {}
        self._chosen: list[Piece] = []
        self._size = 0  # of the clauses being sought
        self._least_saving = -len(problem.examples)
        self._prover = problem.prover(MOST_STEPS)

    def run(self) -> Iterator[None]:
        """Search until no shorter description is possible."""
        problem = self.problem
        for rows in ROWS:
            tree = Tree(problem, problem.positives, problem.negatives, rows)
            self._padding = Padding(problem)
            for length in range(problem.max_body + 1):
                self._size, tree.visited = length + 1, 0
                if self._size >= problem.bound:
                    break
                for skeleton, tests in self._padding.longer():
                    self._consider_padded(skeleton, tests)
                    yield
                for node in tree.walk(length, self._is_useful, is_exact=False):
                    self._complete(tree, node, length - len(node.skeleton.body))
                    yield
                problem.steps.append(
                    LengthSearched(length, tree.visited, len(self._pool), len(problem.negatives))
                )
                self._improve()
            if not tree.skipped:
                break
        else:
            problem.gaps[TOO_LARGE] = None
        yield from self._branch_and_bound()

    def _is_useful(self, covered: int) -> bool:
        return covered.bit_count() > self._size + max(0, self._least_saving)

    def _keeps_useful(self, node: Node, rows: int) -> bool:
        return self._is_useful(node.layout.touched(rows))

    def _complete(self, tree: Tree, node: Node, count: int) -> None:
        required = self.problem.required & ~node.skeleton.mentioned
        if required & ~node.skeleton.bound or (required and not count):
            return
        try:
            tests, layout = (
                tree.tested(node, self._keeps_useful, required)[:2]
                if count
                else ([], Layout(tree.negatives_of(node)))
            )
        except TooLarge:
            tree.skipped = True
            return
        self._node, self._layout = node, layout
        self._specialise(node.layout.rows, layout.rows, required, tests, ())

    def _specialise(
        self, positives: int, negatives: int, required: int, tests: list[Test], chosen: tuple[Literal, ...]
    ) -> None:
        node = self._node
        count = self._size - 1 - len(node.skeleton.body) - len(chosen)
        self.problem.spend((len(tests) + 2) * (40 + (positives.bit_length() + negatives.bit_length()) // 100))
        if not count:
            if not required:
                self._consider(positives, negatives, chosen)
            return
        if not required and self._layout.touched(negatives).bit_count() <= count:
            return
        alive = [
            test
            for test in tests
            if (test.negatives & negatives != negatives or test.mentions & required)
            and self._keeps_useful(node, test.positives & positives)
        ]
        for number, (kept, wrong, mentions, literal) in enumerate(alive):
            rest = alive[number + 1 :] if count > 1 else []
            self._specialise(
                positives & kept, negatives & wrong, required & ~mentions, rest, (*chosen, literal)
            )

    def _consider(self, positives: int, negatives: int, tests: tuple[Literal, ...]) -> None:
        problem, node, size = self.problem, self._node, self._size
        wrong = self._layout.touched(negatives).bit_count()
        saving = node.layout.touched(positives).bit_count() - wrong - size
        if size + wrong >= problem.bound or saving <= self._least_saving:
            return
        problem.spend(len(problem.examples) // 2 + 500)
        self._keep(node.skeleton, tests, (node.layout.examples(positives), self._layout.examples(negatives)))

    def _consider_padded(self, skeleton: Skeleton, tests: Sequence[Literal]) -> None:
        problem = self.problem
        problem.spend(2_000)
        self._prover.program = [skeleton.rule(tests).code()]
        covered = self._prover.covered(0, len(problem.examples))
        if covered is None:
            problem.gaps[FAULTY] = None
        elif self._is_useful(covered & problem.everything):
            self._keep(skeleton, tests, (covered & problem.everything, covered >> len(problem.positives)))

    def _keep(self, skeleton: Skeleton, tests: Sequence[Literal], covered: tuple[int, int]) -> None:
        """Pool a clause that covers these positives and negatives, and try it with the best program."""
        problem, size = self.problem, self._size
        if covered in self._pool and self._pool[covered].size <= size:
            return
        if not self._padding.admits(skeleton, tests):
            return
        piece = Piece(size, *covered, skeleton.rule(tests))
        if any(literal.symbol.rows is None for literal in piece.rule.body):
            self._prover.program = [piece.rule.code()]
            if self._prover.covered(0, len(problem.examples)) is None:
                problem.gaps[FAULTY] = None
                return
        self._pool[covered] = piece
        if _cost([piece]) < 0:
            self._try(_tidied([*self._chosen, piece]))
        if len(self._pool) > 2 * POOL:
            self._improve()
            kept = sorted(self._pool.values(), key=lambda each: _cost([each]))[:POOL]
            self._least_saving = -_cost(kept[-1:])
            self._pool = {(each.positives, each.negatives): each for each in kept}
            problem.gaps["there were too many clauses to combine them all"] = None

    def _try(self, pieces: list[Piece]) -> bool:
        if _cost(pieces) >= _cost(self._chosen):
            return False
        self._chosen = sorted(pieces, key=lambda piece: _cost([piece]))
        self.problem.offer([piece.rule for piece in self._chosen], *union(pieces))
        return True

    def _improve(self) -> None:
        """Local search: drop a clause or none, and add the best others for as long as that pays."""
        is_better = True
        while is_better:
            starts = [
                self._chosen,
                *([each for each in self._chosen if each is not out] for out in self._chosen),
                [],
            ]
            is_better = any(self._try(self._filled(start, self._chosen)) for start in starts)

    def _filled(self, pieces: list[Piece], tabu: list[Piece]) -> list[Piece]:
        barred = {id(piece) for piece in tabu} if pieces else set()
        options = [piece for piece in self._pool.values() if id(piece) not in barred]
        while options:
            self.problem.spend(len(options) * (50 + len(self.problem.examples) // 100))
            savings = _savings(options, *union(pieces))
            if max(savings) <= 0:
                break
            pieces = _tidied([*pieces, options[savings.index(max(savings))]])
        return pieces

    def _branch_and_bound(self) -> Iterator[None]:
        """Try every set of clauses that might be better, taking or leaving the most promising one in turn."""
        problem = self.problem
        pending: list[tuple[list[Piece], list[Piece]]] = [([], list(self._pool.values()))]
        while pending:
            pieces, options = pending.pop()
            yield
            problem.spend(len(options) * (150 + len(problem.examples) // 50) + 500)
            self._try(pieces)
            positives, negatives = union(pieces)
            missed = problem.everything & ~positives
            room = problem.bound - sum(piece.size for piece in pieces) - negatives.bit_count()
            options = [
                each
                for each in options
                if (each.positives & missed).bit_count() > each.size
                and each.size + (each.negatives & ~negatives).bit_count() < room
            ]
            offers = [(each.size, each.positives & missed, 0) for each in options]
            hopeless = missed & ~union(options)[0]
            if options and hopeless.bit_count() + at_least(missed & ~hopeless, offers) <= room - 1:
                savings = _savings(options, positives, negatives)
                best = options.pop(savings.index(max(savings)))
                pending += [(pieces, options), ([*pieces, best], options)]


def _savings(options: Sequence[Piece], positives: int, negatives: int) -> list[int]:
    """Return what each clause would save a program that covers these examples."""
    missed, clear = ~positives, ~negatives
    return [
        (right & missed).bit_count() - (wrong & clear).bit_count() - size for size, right, wrong, _ in options
    ]


def _cost(pieces: Sequence[Piece]) -> int:
    """Return the description length of some clauses, less that of the empty program."""
    positives, negatives = union(pieces)
    return sum(piece.size for piece in pieces) + negatives.bit_count() - positives.bit_count()


def _tidied(pieces: list[Piece]) -> list[Piece]:
    """Drop the clauses that no longer pay for themselves, sparing the last."""
    number = 0
    while number < len(pieces) - 1:
        rest = pieces[:number] + pieces[number + 1 :]
        if _savings(pieces[number : number + 1], *union(rest))[0] <= 0:
            pieces = rest
        else:
            number += 1
    return pieces
