"""The lexicographic evaluation function: each criterion decides only what those before it left open."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, TypeVar

from ilp.errors import IlpError

T = TypeVar("T")


class Criterion(NamedTuple):
    """A criterion's name, and the share of its range within which candidates count as equal to the best."""

    name: str
    tolerance: float = 0.0


def read_criteria(text: str, names: Collection[str]) -> list[Criterion]:
    """Read criteria with commas between, each with a tolerance after a colon if it has one.

    >>> read_criteria("new:0.1, length", ["new", "length"])
    [Criterion(name='new', tolerance=0.1), Criterion(name='length', tolerance=0.0)]
    """
    criteria = []
    for part in text.split(","):
        name, _, tolerance = map(str.strip, part.partition(":"))
        if name not in names:
            raise IlpError(f"there is no criterion {name!r}; choose from {', '.join(names)}")
        try:
            share = float(tolerance or 0)
        except ValueError:
            share = -1
        if not 0 <= share <= 1:
            raise IlpError(f"the tolerance of {name} must lie between 0 and 1, not {tolerance}")
        criteria.append(Criterion(name, share))
    return criteria


def preferred(  # noqa: UP047
    candidates: Sequence[T], criteria: Sequence[tuple[Callable[[T], float], float]], most: int
) -> list[T]:
    """Return the `most` best, best first, by scores to maximise and their tolerances; a tie keeps its order.

    >>> preferred([(10, 1), (9, 5), (0, 9)], [(lambda x: x[0], 0.1), (lambda x: x[1], 0)], 2)
    [(9, 5), (10, 1)]
    """
    if len(candidates) < 2 or not criteria:
        return list(candidates[:most])
    score, tolerance = criteria[0]
    scores = list(map(score, candidates))
    order = sorted(range(len(scores)), key=scores.__getitem__, reverse=True)
    slack = tolerance * (scores[order[0]] - min(scores))
    chosen: list[T] = []
    while len(chosen) < min(most, len(order)):
        start = stop = len(chosen)
        while stop < len(order) and scores[order[stop]] >= scores[order[start]] - slack:
            stop += 1
        tied = [candidates[place] for place in order[start:stop]]
        chosen += preferred(tied, criteria[1:], most - start) if len(tied) > 1 else tied
    return chosen
