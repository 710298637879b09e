"""The search through the clauses that a task's own `refine/2` gives, in place of a bottom clause's."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from ilp.data.bias import COST
from ilp.learn.relational.progol.criteria import Criteria
from ilp.learn.relational.progol.hooks import Hooks
from ilp.logic.clauses import Clause
from ilp.logic.substitution import lettered
from ilp.logic.terms import indicator


class Refined(NamedTuple):
    """A clause, the set of all the examples that it covers, and its score."""

    clause: Clause
    examples: int
    score: float


def improvements(
    hooks: Hooks,
    criteria: Criteria,
    covered: Callable[[Clause], int],
    examples: tuple[int, int, int],
) -> Iterator[Refined]:
    """Yield each clause that is the best so far. The examples are the seed, the positives and the negatives.

    A refinement need not be more specific, so none is passed over for its parent's score.
    """
    seed, positives, negatives = examples
    agenda: list[tuple[float, float, int, Clause | None]] = [(0, 0, 0, None)]
    seen: set[Clause] = set()
    bar = criteria.bar
    while agenda:
        for clause in map(lettered, hooks.refinements(heappop(agenda)[3])):
            length = len(clause.body) + 1
            if len(seen) >= criteria.nodes:
                return
            if clause in seen or length > criteria.clauselength or indicator(clause.head) != hooks.target:
                continue
            seen.add(clause)
            if hooks.prunes(clause) or not (own := covered(clause)) & seed:
                continue
            p, n = (own & positives).bit_count(), (own & negatives).bit_count()
            score = hooks.score(clause, p, n) if COST in hooks.used else criteria.score(p, n, length)
            if score > bar and criteria.accepts(p, n) and not hooks.forbids(clause, p, n):
                bar = score
                yield Refined(clause, own, score)
            order = (length, -score) if criteria.is_breadth_first else (-score, length)
            heappush(agenda, (order[0], order[1], len(seen), clause))
