"""Clauses, as a head and a sequence of body literals."""

from collections.abc import Sequence
from dataclasses import dataclass

from ilp.display import Displayed
from ilp.logic.terms import Struct, Term


@dataclass(frozen=True, slots=True)
class Clause(Displayed):
    """`head :- body`; a fact has an empty body."""

    head: Term
    body: tuple[Term, ...] = ()

    @staticmethod
    def from_term(term: Term) -> Clause:
        """Take `Head :- Body`, or a fact, apart."""
        match term:
            case Struct(":-", (head, body)):
                return Clause(head, () if body == "true" else tuple(conjuncts(body)))
        return Clause(term)

    def to_term(self) -> Term:
        """Return the clause as one term."""
        return Struct(":-", (self.head, conjunction(self.body))) if self.body else self.head


def conjuncts(goal: Term) -> list[Term]:
    """Flatten a conjunction into its goals."""
    goals, pending = [], [goal]
    while pending:
        match pending.pop():
            case Struct(",", (left, right)):
                pending += (right, left)
            case other:
                goals.append(other)
    return goals


def conjunction(goals: Sequence[Term]) -> Term:
    """Join goals with commas; none make `true`."""
    result = goals[-1] if goals else "true"
    for goal in reversed(goals[:-1]):
        result = Struct(",", (goal, result))
    return result
