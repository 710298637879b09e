"""What the parts of one FOIL search share."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count

from ilp.learn.relational.induction import Counting
from ilp.learn.relational.problem import Problem
from ilp.learn.relational.relations import Facts, Rules
from ilp.logic.clauses import Clause
from ilp.logic.terms import Struct, Var

# The lengths of the parts of a clause, in tenths of a literal.
LITERAL = 10
EQUALITY = 5
CONSTANT = 8
IN_HEAD = 4  # an equality or a constant that only changes the head
THRESHOLD = 18
NEGATION = 3

INFERENCE_WORK = 4  # an inference, in rows looked at


@dataclass(frozen=True)
class Tactics:
    """How far a search looks at each step."""

    counting: Counting
    functions: int = 0  # a test may bring along a chain of so many literals with at most one answer
    determinate: int = 0  # or of so many, if they have an answer for most positives
    lookahead: int = 0  # and so many literals with several answers
    afresh: bool = True  # whether the candidates are listed anew after every literal
    structural: bool = False  # whether to leave out numbers and negated literals, which offer many flukes
    wary: bool = False  # whether a clause first grows against the atoms that no example speaks of
    sceptical: bool = False  # whether to do without any literal that luck could explain
    linking: bool = False  # whether a clause starts with a chain that joins the head's arguments
    breadth: int = 1  # how many first literals are each grown into a clause


class Exhausted(Exception):
    """A search has used up its allowance of work."""


class Noisy(Exception):
    """A search that is not sceptical has begun to fit noise."""


class Search:
    """One attempt at a task. Work is counted in rows looked at, so that no result depends on the clock."""

    def __init__(self, problem: Problem, tactics: Tactics, allowance: float) -> None:
        self.problem = problem
        self.language = language = problem.language
        self.examples = problem.examples
        self.coverage = problem.coverage
        self.termination = problem.termination
        self.settings = problem.settings
        self.database = problem.database
        self.tactics = tactics
        self.presuming = self.examples.presumed  # whether the negatives at hand may well be true
        self.is_wary = tactics.wary and len(self.examples.unlabelled) > 0
        self.is_unlimited = allowance == math.inf
        # An allowance ends the other searches, before they have spent long on noise.
        is_main = self.is_unlimited and tactics.counting == "examples"
        self.minds_noise = is_main and self.examples.are_many and not self.presuming
        measured = {
            name for name, each in problem.task.bias.types.items() if each.continuous and tactics.structural
        }
        self.patterns = [pattern for pattern in language.patterns if measured.isdisjoint(pattern.types)]
        self.work = 0
        self._allowance = allowance
        self._inferences = self.database.inferences
        self._inference_work = INFERENCE_WORK
        self._serials = count(1)
        places = language.head.places
        self.variables = [self.variable(place.type) for place in places]
        self.head = Struct(language.head.name, tuple(self.variables))
        self.outputs = {self.variables[place].serial for place in language.outputs}
        self.program: list[Clause] = []  # the clauses so far
        self.recursion: Facts | Rules | None = None  # what a recursive call finds, where one is allowed

    def variable(self, of_type: str) -> Var:
        """Make a new variable. While a clause is being built, a variable's name is its type."""
        return Var(of_type, next(self._serials))

    @contextmanager
    def unmetered(self) -> Iterator[None]:
        """Leave some work out of the count."""
        work, allowance, self._allowance = self.work, self._allowance, math.inf
        try:
            yield
        finally:
            self.work, self._allowance, self._inferences = work, allowance, self.database.inferences

    @contextmanager
    def apart(self) -> Iterator[None]:
        """Work without recursion, and leave nothing behind that a copy of the process would not."""
        work, recursion, self.recursion, self._inference_work = self.work, self.recursion, None, 0
        try:
            yield
        finally:
            self.work, self.recursion, self._inference_work = work, recursion, INFERENCE_WORK
            self._inferences = self.database.inferences

    def spend(self, work: int) -> None:
        """Count some work, and stop if the time or the allowance has run out."""
        self.work += work + self._inference_work * (self.database.inferences - self._inferences)
        self._inferences = self.database.inferences
        self.database.watch.check()
        if self.work > self._allowance:
            raise Exhausted
