"""What an ensemble is trained on, and what it consists of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ilp.learn.arrays import Floats, Ints

STACKING_FOLDS = 5


class Member(NamedTuple):
    """What a method made of some weighted examples, and the class that it gives to every example."""

    method: str
    learned: Any
    answers: Ints
    notes: tuple[str, ...] = ()
    timed_out: bool = False


# From a method, each example's weight (0 leaves it out) and a seed.
type Teach = Callable[[str, Floats, int], Member]


class Examples(NamedTuple):
    """The examples' classes and weights, how many classes there could be, and the way to learn from them."""

    classes: Ints
    weights: Floats
    width: int
    teach: Teach

    @property
    def numbers(self) -> Ints:
        """The one column that scikit-learn is shown."""
        return np.arange(len(self.classes))[:, None]


@dataclass(frozen=True, slots=True)
class MemberStep:
    """A member, as a trace shows it."""

    number: int
    method: str
    right: int
    examples: int
    votes: int  # the most that it casts for one class


class Ensemble(NamedTuple):
    """When member m answers a, class c gets `ballots[m, a, c]` votes; most win, and the first class a tie."""

    members: Sequence[Member]
    ballots: Ints

    @property
    def timed_out(self) -> bool:
        """Whether the time limit cut any member short."""
        return any(each.timed_out for each in self.members)

    def steps(self, classes: Ints) -> tuple[MemberStep, ...]:
        """Say how each member does on the examples."""
        return tuple(
            MemberStep(n, each.method, int((each.answers == classes).sum()), len(classes), int(ballot.max()))
            for n, (each, ballot) in enumerate(zip(self.members, self.ballots, strict=True), 1)
        )
