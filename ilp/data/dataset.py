"""What relational files hold, whatever their format, before a target is chosen."""

import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Protocol

from ilp.data.bias import Constraints, Direction, Type, WrittenMode
from ilp.engine.engine import Engine
from ilp.engine.limits import Limits
from ilp.logic.terms import Indicator, Term


def quiet_sandbox() -> Engine:
    """Make an engine for someone else's program, whose output must not get into a printed result."""
    engine = Engine(sandbox=True)
    engine.isolated = True
    return engine


class Clock(Protocol):
    """A time limit."""

    def check(self) -> None:
        """Raise once it has passed."""

    def left(self) -> float:
        """Return the seconds until it does."""


class Example(NamedTuple):
    """An atom and its label, which is `None` if it is only there to be predicted."""

    atom: Term
    label: bool | None
    file: str = ""
    line: int = 0


@dataclass(frozen=True)
class Signature:
    """A mode, of which the types or the directions may be left to inference."""

    predicate: Indicator
    types: tuple[str, ...] | None = None
    directions: tuple[Direction, ...] | None = None
    recall: int | None = None


@dataclass
class Declared:
    """As much of a bias as the files give."""

    heads: list[Signature] = field(default_factory=list)
    signatures: list[Signature] = field(default_factory=list)  # for the body
    written: list[WrittenMode] = field(default_factory=list)
    lazy: dict[Indicator, bool] = field(default_factory=dict)  # see `Bias`
    body: list[Indicator] | None = None  # `None` allows every predicate
    recursion: bool | None = None  # `None` leaves it to `body`
    determinations: dict[Indicator, list[Indicator]] = field(default_factory=dict)  # narrow `body` by target
    types: dict[str, Type] = field(default_factory=dict)
    subtypes: frozenset[tuple[str, str]] = frozenset()
    constraints: Constraints | None = None
    # The types of which a clause has one variable, each with the constraint that says so.
    single_types: dict[str, tuple[str, int]] = field(default_factory=dict)
    max_body: int | None = None
    max_vars: int | None = None
    max_clauses: int | None = None


@dataclass
class Dataset:
    """A sandboxed background, examples of any predicates, and declarations."""

    engine: Engine = field(default_factory=quiet_sandbox)
    examples: list[Example] = field(default_factory=list)
    test: list[Example] = field(default_factory=list)
    declared: Declared = field(default_factory=Declared)
    targets: list[Indicator] = field(default_factory=list)  # those that the files name
    extensional: bool = False  # as in a `.d` file: every relation is listed in full, and any may be a target
    renamed: dict[Indicator, Indicator] = field(default_factory=dict)
    directives: list[Term] = field(default_factory=list)  # those that a copy of the background needs too
    absent: list[Path] = field(default_factory=list)  # files of examples that the layout calls for in vain
    settings: dict[str, Term] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    clock: Clock | None = None  # the limit on reading these files, and on making a task of them

    def check_time(self) -> None:
        """Let the clock raise, if its time is up."""
        if self.clock is not None:
            self.clock.check()

    def within_time(self, limits: Limits) -> Limits:
        """Return the budget of a query, cut to the time that is left."""
        if self.clock is None or self.clock.left() >= (limits.seconds or math.inf):
            return limits
        return limits._replace(seconds=max(self.clock.left(), 0))
