"""A task's examples as rows of codes, with negatives drawn from the world where the task gives none."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from ilp.data.task import Task
from ilp.learn.arrays import Ints
from ilp.learn.relational.coverage import COMPARISONS, EQUALITIES, Coverage, Rows
from ilp.learn.relational.kernels.index import Index
from ilp.learn.relational.language import Pattern
from ilp.learn.relational.relations import Facts, distinct, matrix
from ilp.logic.clauses import Clause
from ilp.logic.terms import Indicator, Struct, Term, Var, arguments, variables

SMALL_WORLD = 10_000  # a world of more atoms is sampled
WINDOW = 5_000  # of more examples of a kind, the search sees a sample
SAMPLE = 2_000  # negatives drawn at the start
FEW_POSITIVES = 100
MANY_EXAMPLES = 2_000  # enough for a test of significance to tell noise from a small exception
DRAWS = 20_000  # bindings kept while drawing from what a clause covers


class Examples:
    """The positives and negatives of a task, and the `window` of negatives that the search looks at.

    The window starts as a sample, if there are many, and grows as counterexamples are found.
    """

    def __init__(self, task: Task, coverage: Coverage, seed: int) -> None:
        self._task = task
        self._coverage = coverage
        self._seed = abs(seed)
        self.positives = coverage.database.encode(task.positives, task.target.arity)
        self.given = bool(task.negatives)
        # In an open world the negatives are only atoms that are not known to be true.
        self.presumed = not self.given and not task.closed_world
        # Where every true atom is listed, the examples can stand in for the program in a recursive call.
        self.is_complete = task.closed_world and not task.known_true
        self.sampled = False
        if self.given:
            self.negatives = coverage.database.encode(task.negatives, task.target.arity)
        else:
            self.negatives, self.sampled = self._from_world(
                SMALL_WORLD, SAMPLE, near_misses=not self.presumed
            )
        # Where all that the data names is positive, a stranger keeps the answer from being "everything".
        self.is_invented = not len(self.negatives)
        if self.is_invented:
            self.negatives = np.full((1, task.target.arity), coverage.database.stranger)
        self.window = self.some(self.negatives, WINDOW if self.given or self.presumed else SAMPLE)
        count = len(self.positives)
        self.are_many = count > FEW_POSITIVES and count + len(self.negatives) >= MANY_EXAMPLES

    @cached_property
    def random(self) -> np.random.Generator:
        """The source of all chance."""
        return np.random.default_rng(self._seed)

    @cached_property
    def unlabelled(self) -> Ints:
        """Atoms that are not known to be true, to measure how general a clause is where examples are few."""
        if not self.given or len(self.positives) > FEW_POSITIVES:
            return self.positives[:0]
        return self._from_world(SAMPLE // 2, SAMPLE // 2, near_misses=False)[0]

    @property
    def is_open(self) -> bool:
        """Tell whether the atoms that no example speaks of are needed to judge a clause."""
        return self.presumed or len(self.unlabelled) > 0

    @property
    def is_drawn(self) -> bool:
        """Whether the negatives are false atoms of a closed world, and not given, presumed or made up."""
        return not (self.given or self.presumed or self.is_invented)

    @property
    def is_drawn_sample(self) -> bool:
        """Whether the negatives are only some of a closed world's false atoms."""
        return self.is_drawn and self.sampled

    def reported(self, task: Task, negatives: Ints) -> tuple[Term, ...]:
        """Return the negatives that a model counts: these, if they were drawn, or else the task's own."""
        if self.is_drawn:
            return self._coverage.database.decode(task.target.name, negatives)
        return task.negatives

    def in_world(self, count: int) -> float:
        """Estimate how many atoms of the world some of the `unlabelled` stand for."""
        scale = self.false_atoms / len(self.unlabelled) if count else 0
        # In a thin sample, a hit or two may well be luck.
        return max(0, count - (2 if scale > 4 else 0)) * scale

    def _from_world(self, most: int, sample: int, near_misses: bool) -> tuple[Ints, bool]:
        """Return the atoms that are not known to be true, or a sample if there are many; and say which."""
        arity = self._task.target.arity
        known = self._coverage.database.encode(self._task.known_true, arity)
        true = np.concatenate([self.positives, known])
        self._true = Index(true, tuple(range(arity)))
        self._domains = [self._domain(place, true) for place in range(arity)]
        self._domain_indexes = [Index(domain[:, None], (0,)) for domain in self._domains]
        world = math.prod(map(len, self._domains))
        self.false_atoms = max(1, world - self._true.groups)
        if world <= most:
            grids = np.meshgrid(*self._domains, indexing="ij")
            return self._false(matrix([grid.ravel() for grid in grids], world)), False
        near = self._near_misses(sample // 2) if near_misses else true[:0]
        return self._false(np.concatenate([self._uniform(sample - len(near)), near])), True

    def _domain(self, place: int, true: Ints) -> Ints:
        declared = self._task.bias.types.get(self._task.bias.head.places[place].type)
        values = declared.values or () if declared else ()
        codes = np.fromiter(map(self._coverage.database.engine.code, values), np.int64, len(values))
        return distinct((codes if len(codes) else true[:, place])[:, None])[:, 0]

    def _false(self, atoms: Ints) -> Ints:
        return distinct(atoms[self._true.probe(atoms) < 0])

    def _uniform(self, count: int) -> Ints:
        return matrix([self.random.choice(domain, count) for domain in self._domains], count)

    def _near_misses(self, count: int) -> Ints:
        """Draw positives, and change one argument of each."""
        atoms = self.positives[self.random.integers(len(self.positives), size=count)]
        rows, places = np.arange(count), self.random.integers(len(self._domains), size=count)
        atoms[rows, places] = self._uniform(count)[rows, places]
        return atoms

    def some(self, rows: Ints, most: int) -> Ints:
        """Return at most so many of some rows, drawn at random and left in order."""
        if len(rows) <= most:
            return rows
        return rows[np.sort(self.random.choice(len(rows), most, replace=False))]

    def widen(self, counterexamples: Ints) -> bool:
        """Add some false atoms to the window, and tell whether any is new."""
        before = len(self.window)
        self.window = distinct(np.concatenate([self.window, self.some(counterexamples, SAMPLE // 4)]))
        if self.sampled:
            self.negatives = self.window
        return len(self.window) > before

    def counterexamples(
        self, clause: Clause, modes: Mapping[Indicator, Sequence[Pattern]]
    ) -> tuple[Ints, float]:
        """Return false atoms that a clause covers, and how many there are, which is an estimate if sampled.

        A uniform sample of a large world seldom meets a clause at all, so the body is run forwards, on a
        sample of its bindings, to propose atoms. The proposals are then checked like any example.
        """
        if not self.sampled:
            false = self.negatives[self._coverage.covered(clause, self.negatives)]
            return false, len(false)
        draw = _Draw(self._coverage, self, dict(zip(arguments(clause.head), self._domains, strict=True)))
        for goal in clause.body:
            draw.run(goal, modes)
        atoms = draw.heads(clause.head)
        for place, domain in enumerate(self._domain_indexes):
            atoms = atoms[domain.probe(atoms[:, place : place + 1]) >= 0]
        false = self._false(atoms)
        false = false[self._coverage.covered(clause, false)]
        return false, len(false) * draw.scale


class _Draw:
    """A sample of the bindings of a clause's body; each row stands for `scale` of them."""

    def __init__(self, coverage: Coverage, examples: Examples, domains: dict[Term, Ints]) -> None:
        self.coverage = coverage
        self.examples = examples
        self.domains = domains
        self.rows = Rows(1, {})
        self.scale = 1.0

    def run(self, goal: Term, modes: Mapping[Indicator, Sequence[Pattern]]) -> None:
        """Extend the rows by a literal that can bind variables. Tests are left to the final check."""
        if not isinstance(goal, Struct) or goal.name in EQUALITIES or goal.name in COMPARISONS:
            return
        predicate = Indicator(goal.name, len(goal.args))
        if predicate not in modes:
            return
        if not isinstance(self.coverage.database.relation(predicate), Facts):
            for place in modes[predicate][0].inputs:
                self._guess(goal.args[place])
        parts = self.coverage.extend(goal, self.rows, [*self.rows.values, *variables(goal)])
        # The rows are in random order, so the first part of a join that is too large is a fair sample of it.
        part = next(parts)
        if next(parts, None) is not None and len(part.origin):
            self.scale *= self.rows.size / (int(part.origin[-1]) + 1)
        self._keep(part.rows)

    def _guess(self, term: Term) -> None:
        """Bind a head variable that is still free to the values of its type, or to a sample of them."""
        if not isinstance(term, Var) or term in self.rows.values or term not in self.domains:
            return
        domain = self.domains[term]
        pairs = self.rows.size * len(domain)
        chosen = np.arange(pairs) if pairs <= DRAWS else self.examples.random.integers(pairs, size=DRAWS)
        self.scale *= max(1, pairs / DRAWS)
        self.rows = self.rows.take(chosen // len(domain))
        self.rows.values[term] = domain[chosen % len(domain)]

    def _keep(self, rows: Rows) -> None:
        self.scale *= max(1, rows.size / DRAWS)
        self.rows = rows.take(self.examples.random.choice(rows.size, min(rows.size, DRAWS), replace=False))

    def heads(self, head: Term) -> Ints:
        """Return the head's arguments in each row."""
        for term in arguments(head):
            self._guess(term)
        return matrix([self.coverage.codes(term, self.rows) for term in arguments(head)], self.rows.size)
