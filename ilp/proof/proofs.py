"""Proof trees: why a goal holds."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from ilp.logic.terms import Term, Var
from ilp.proof.theory import Source


class Reason(StrEnum):
    """Why the goal of a node holds, and so what its children are."""

    RULE = "rule"  # a child for each goal of the clause's body
    FACT = "fact"
    BUILT_IN = "built-in"  # a cut is one
    NEGATION = "negation"  # the negated goal has no proof
    FIRST_BRANCH = "first branch"  # of `;` or `->`: a child for each goal of the condition and the branch
    SECOND_BRANCH = "second branch"  # an else branch starts with the negation of its condition
    CALL = "call"  # of other goals, as by call/N or phrase/2, or a query of several
    TABLE = "table"  # a tabled answer that no clause gives in one step, such as an aggregate


@dataclass(frozen=True, slots=True, eq=False)
class Proof:
    """A goal, as bound in the end, with the proofs that it rests on. A tabled answer's proof is shared."""

    goal: Term
    reason: Reason
    source: Source | None = None
    children: tuple[Proof, ...] = field(default=(), repr=False)

    def nodes(self) -> Iterator[Proof]:
        """Yield each node once, a goal before its subgoals."""
        seen, pending = set(), [self]
        while pending:
            if (node := pending.pop()) not in seen:
                seen.add(node)
                yield node
                pending += reversed(node.children)


@dataclass(frozen=True, slots=True, eq=False)
class Solution:
    """An answer, as `Query.bindings` gives it, and its proof."""

    bindings: dict[Var, Term]
    proof: Proof
