"""What a relational learner hands back: its clauses, and the steps that led to them."""

from dataclasses import dataclass
from typing import Literal

from ilp.learn.watch import Stop
from ilp.logic.clauses import Clause
from ilp.logic.terms import Indicator, Term

Counting = Literal["examples", "bindings"]


@dataclass(frozen=True, slots=True)
class Candidate:
    """A row of a gain table: what would be left of the examples, or bindings, with these literals added."""

    literals: tuple[Term, ...]
    positives: int
    negatives: int
    kept: int  # Quinlan's t: how many of the positives before still have an extension
    gain: float
    barred: str | None = None  # why it may not be chosen


@dataclass(frozen=True, slots=True)
class LiteralStep:
    """One specialisation of a clause. Its terms share their variables, which are named A, B and so on."""

    clause: Clause  # before the step
    counting: Counting
    positives: int
    negatives: int
    candidates: tuple[Candidate, ...]  # the best few, best first
    considered: int  # how many were scored
    chosen: tuple[Term, ...]  # empty where the clause can grow no further
    reason: str  # a phrase, such as "highest gain" or "determinate"


@dataclass(frozen=True, slots=True)
class ClauseStep:
    """A finished clause, pruned, with the examples that it covers; `positives` counts only new ones."""

    clause: Clause
    positives: int
    negatives: int
    kept: bool
    reason: str  # a phrase that says why it was kept or dropped


type Step = LiteralStep | ClauseStep


@dataclass(frozen=True, slots=True)
class Fault:
    """The calls of one background predicate that went wrong. They cover nothing."""

    predicate: Indicator
    errors: int
    loops: int  # calls that ran out of budget
    first: str  # the first such call, and what happened to it
    curbed: bool = False  # whether it was so costly that its later calls were cut short
    dropped: bool = False  # or not made at all


@dataclass(frozen=True, slots=True)
class Induction:
    """A learned program."""

    clauses: tuple[Clause, ...]
    negatives: tuple[Term, ...]  # the task's own, or those drawn from a closed world
    steps: tuple[object, ...] = ()  # empty unless a trace was asked for
    stopped: Stop | None = None
    faults: tuple[Fault, ...] = ()
    sampled: bool = False  # whether `negatives` is only a sample of the closed world
    why: str = ""  # where there is no clause, the reason
    optimality: str = ""  # of a search for the best program: its cost, and whether that is proved least
    label: int | None = None  # the place of the argument that the program works out, if it is a decision list
    is_estimate: bool = False  # whether that argument is a number, which need only be near
    errors: float = 0  # the training examples that it gets wrong, where the learner counts them
    is_tabled: bool = False  # whether its recursion goes round cycles, and so ends only with tabling
    openers: tuple[Clause, ...] = ()  # clauses that go first, and only give values to unbound arguments
    warnings: tuple[str, ...] = ()
    chosen: str = ""  # the learner that `auto` took it from
