"""What a search asks its learner, and what it tells."""

from collections.abc import Callable
from typing import NamedTuple

from ilp.learn.relational.progol.literal import Literal

type Body = tuple[Literal, ...]


class Advice(NamedTuple):
    """What a search asks about a body. The last three come from the task's own rules, if it has them."""

    constants: Callable[[Body, int, int], list[Literal]]  # fills in a lazy last literal, given the examples
    ends: Callable[[Body], bool]  # whether a recursive body is sure to end
    prunes: Callable[[Body], bool] | None = None
    forbids: Callable[[Body, int, int], bool] | None = None
    score: Callable[[Body, int, int], float] | None = None


class Improvement(NamedTuple):
    """A body that was the best so far, with the set of its positives and the number of its negatives."""

    body: Body
    positives: int
    negatives: int
    score: float


class Barred(NamedTuple):
    """A body that scored well and is not acceptable, with the numbers of its examples."""

    body: Body
    positives: int
    negatives: int
    score: float
    why: str
