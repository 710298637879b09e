"""Simplifies a generalized rule, now that all its bindings are known."""

from collections.abc import Iterator
from graphlib import CycleError

from ilp.engine.standard import PROTECTED, TYPE_TESTS
from ilp.learn.ebl.timing import LOCAL
from ilp.logic.clauses import Clause, conjunction, conjuncts
from ilp.logic.terms import Struct, Term, Var, arguments, indicator
from ilp.logic.unification import extend, resolver

_TYPE_TESTS = TYPE_TESTS.keys() & {name for name, _ in PROTECTED} - {"var"}  # which no program redefines


def tidy(clause: Clause) -> Clause:
    """Drop the type tests that are decided, and the negations whose first equations cannot hold."""
    return Clause(clause.head, tuple(part for goal in clause.body for part in _simplified(goal)))


class _Outer:
    """The variables that a negation shares with its rule."""

    def __contains__(self, variable: object) -> bool:
        return isinstance(variable, Var) and variable.name != LOCAL


def _simplified(goal: Term) -> Iterator[Term]:
    match goal:
        case Struct("\\+", (negated,)):
            try:
                yield from _negation(conjuncts(negated))
            except CycleError:
                yield goal
        case Struct("=", (left, right)):
            bindings: dict[Var, Term] = {}
            yield from [goal] if extend(bindings, left, right) is None else _equations(bindings)
        case Struct(name, (argument,)) if name in _TYPE_TESTS and not isinstance(argument, Var):
            pass  # it held in the proof, and what the argument is bound to later cannot change that
        case _:
            yield goal


def _negation(goals: list[Term]) -> Iterator[Term]:
    bindings: dict[Var, Term] = {}
    outer = _Outer()
    while goals and indicator(goals[0]) == ("=", 2):
        left, right = arguments(goals.pop(0))
        if extend(bindings, left, right, outer) is None:
            return
    shared = {variable: bindings.pop(variable) for variable in list(bindings) if variable in outer}
    negated = conjunction([*_equations(shared), *goals])
    yield Struct("\\+", (resolver(bindings)(negated) if bindings else negated,))


def _equations(bindings: dict[Var, Term]) -> list[Term]:
    return [Struct("=", pair) for pair in bindings.items()]
