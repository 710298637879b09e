"""Explanation structures (DeJong and Mooney, 1986).

The structure is the explanation's rules, side by side, and the pairs of terms that must be equal. Each pair
is unified under two substitution lists. The specific list also takes in the example's goal and facts, and
turns the structure into the proof; the general list does not, and turns it into the rule.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from ilp.learn.ebl.explanation import Explanation, Role
from ilp.logic.clauses import Clause
from ilp.logic.terms import Term, Var
from ilp.logic.unification import extend, resolver


@dataclass(frozen=True, slots=True, eq=False)
class Structure:
    """The rule, and the two lists in the order of their making. A value may hold other bound variables."""

    explanation: Explanation
    clause: Clause
    specific: Mapping[Var, Term]
    general: Mapping[Var, Term]


def build_structure(explanation: Explanation) -> Structure:
    """Unify the structure's pairs under both lists, and apply the general one to its root and leaves."""
    specific: dict[Var, Term] = {}
    general: dict[Var, Term] = {}
    for step in explanation.steps:
        if step.instance is not None:
            extend(specific, step.goal if step.head is None else step.head, step.instance)
        if step.head is not None:
            extend(specific, step.head, step.goal)
            extend(general, step.head, step.goal)
    generalized = resolver(general)
    leaves = tuple(generalized(step.goal) for step in explanation.steps if step.role is not Role.UNFOLDED)
    clause = Clause(generalized(explanation.steps[0].goal), leaves)
    return Structure(explanation, clause, MappingProxyType(specific), MappingProxyType(general))
