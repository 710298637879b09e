"""What cuts and conditions mean for a learned rule, which has neither.

A clause or branch was reached only because no earlier one committed, so each that could have becomes a
negation. The goals before the proof's own cut or arrow gave their first answer only, so they stay whole.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ilp.logic.clauses import conjunction, conjuncts
from ilp.logic.terms import Struct, Term, arguments, indicator
from ilp.proof.proofs import Proof, Reason
from ilp.proof.theory import has_cut


@dataclass(frozen=True, slots=True)
class Subgoal:
    """A goal of a clause, with the proof of its instance."""

    goal: Term
    proof: Proof


@dataclass(frozen=True, slots=True)
class Committed:
    """Goals of which only the first answer counts."""

    subgoals: Sequence[Subgoal]


@dataclass(frozen=True, slots=True)
class Guard:
    """A goal that goes into the rule as it is."""

    goal: Term
    instance: Term | None = None


Part = Subgoal | Committed | Guard


def parts(goals: Sequence[Term], proofs: Sequence[Proof]) -> Iterator[Part]:
    """Yield the path that a proof took through a body, without its cuts and branches."""
    segment: list[Subgoal] = []
    for goal, proof in zip(goals, proofs, strict=True):
        if goal == "!":
            yield Committed(segment)
            segment = []
        else:
            segment.append(Subgoal(goal, proof))
    cutting = [position for position, subgoal in enumerate(segment) if has_cut(subgoal.goal)]
    if cutting and (cutting != [0] or _is_soft(segment[0].goal)):
        # A cut inside a branch also commits the goals before the branch, but only if it is reached.
        whole, segment = segment[: cutting[-1] + 1], segment[cutting[-1] + 1 :]
        yield wrapped("call", whole)
    for subgoal in segment:
        if subgoal.proof.reason in (Reason.FIRST_BRANCH, Reason.SECOND_BRANCH):
            yield from _branch(subgoal.goal, subgoal.proof)
        else:
            yield subgoal


def wrapped(name: str, subgoals: Sequence[Subgoal]) -> Guard:
    """Put some goals inside `once/1` or `call/1`."""
    goal = conjunction([subgoal.goal for subgoal in subgoals])
    instance = conjunction([subgoal.proof.goal for subgoal in subgoals])
    return Guard(Struct(name, (goal,)), Struct(name, (instance,)))


def _branch(goal: Term, proof: Proof) -> Iterator[Part]:
    left, right = arguments(goal) if indicator(goal) == (";", 2) else (goal, "fail")
    taken = proof.children
    match left, proof.reason:
        case Struct("->" | "*->" as arrow, (condition, then)), Reason.FIRST_BRANCH:
            tests = conjuncts(condition)
            commit = ["!"] * (arrow == "->")
            yield from parts([*tests, *commit], [*taken[: len(tests)], *[proof] * len(commit)])
            yield from parts(conjuncts(then), taken[len(tests) :])
        case Struct("->" | "*->", (condition, _)), _:
            yield Guard(Struct("\\+", (condition,)))
            yield from parts(conjuncts(right), taken[1:])
        case _, Reason.FIRST_BRANCH:
            yield from parts(conjuncts(left), taken)
        case _:
            if has_cut(left):
                yield Guard(Struct("\\+", (reaching_cut(left),)))
            yield from parts(conjuncts(right), taken)


def _is_soft(goal: Term) -> bool:
    return indicator(arguments(goal)[0] if indicator(goal) == (";", 2) else goal) == ("*->", 2)


def reaching_cut(body: Term) -> Term:
    """Return a goal that succeeds exactly if running a body reaches one of its cuts.

    >>> reaching_cut(conjunction(["a", "!", "b", "!"]))
    'a'
    """
    if not has_cut(body):
        return "fail"
    match body:
        case Struct(",", _):
            goals = conjuncts(body)
            first = next(position for position, goal in enumerate(goals) if has_cut(goal))
            here, later = reaching_cut(goals[first]), conjunction(goals[first + 1 :])
            if here != "true" and has_cut(later):
                here = _either(here, conjunction([goals[first], reaching_cut(later)]))
            return conjunction(goals[:first] if here == "true" else [*goals[:first], here])
        case Struct(";", (Struct("->" | "*->" as arrow, (condition, then)), otherwise)):
            return Struct(";", (Struct(arrow, (condition, reaching_cut(then))), reaching_cut(otherwise)))
        case Struct(";", (left, right)):
            return _either(reaching_cut(left), reaching_cut(right))
        case Struct(arrow, (condition, then)):
            return Struct(arrow, (condition, reaching_cut(then)))
    return "true"


def _either(left: Term, right: Term) -> Term:
    if left == "fail" or right == "fail":
        return right if left == "fail" else left
    # An if-then on the left of `;` would take the right side for its else.
    closed = Struct(";", (left, "fail")) if indicator(left) in (("->", 2), ("*->", 2)) else left
    return Struct(";", (closed, right))
