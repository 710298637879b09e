"""What Progol's trace is made of."""

from dataclasses import dataclass

from ilp.logic.clauses import Clause
from ilp.logic.terms import Term


@dataclass(frozen=True, slots=True)
class Scored:
    """A clause, the examples that it covers, of the positives only the new ones, and its score."""

    clause: Clause
    positives: int
    negatives: int
    score: float
    barred: str = ""  # why it is not acceptable


@dataclass(frozen=True, slots=True)
class SeedStep:
    """One example's bottom clause, and the search below it."""

    seed: Term
    bottom: Clause
    is_cut: bool  # the bottom clause was too large to finish
    nodes: int
    is_complete: bool  # the search ended before its nodes did
    improvements: tuple[Scored, ...]  # each clause that was the best so far
    barred: tuple[Scored, ...] = ()  # the best few that would have been, were they acceptable
