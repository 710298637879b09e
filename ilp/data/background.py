"""Questions about the predicates of a background."""

from collections.abc import Collection

from ilp.engine.engine import Engine
from ilp.engine.limits import Limits
from ilp.logic.clauses import conjuncts
from ilp.logic.terms import Indicator, Struct, Var, indicator, struct, subterms

_LOOK_UP = Limits(inferences=100_000)


def has_clauses(engine: Engine, predicate: Indicator) -> bool:
    """Tell whether one of the program's own predicates has any clause."""
    head = struct(predicate.name, *(Var("_", place + 1) for place in range(predicate.arity)))
    found = engine.attempt(Struct("clause", (head, Var("body"))), _LOOK_UP)
    return bool(found.rows or found.error)  # clause/2 refuses to look into a Python function


def declare_tabled(engine: Engine, predicate: Indicator) -> None:
    """Table a predicate, as the directive does."""
    engine.once(Struct("table", (Struct("/", predicate),)))


def is_pure(engine: Engine, predicate: Indicator) -> bool:
    """Tell whether a predicate leads to no built-in, so that its answers do not depend on what is bound."""
    defined, reached = set(engine.predicates()), [predicate]
    for caller in reached:
        for clause in engine.clauses(caller) if engine.columns(caller) is None else ():
            for callee in map(indicator, conjuncts(clause.body) if clause.body != "true" else []):
                if callee is None or callee not in defined:
                    return False
                if callee not in reached:
                    reached.append(callee)
    return True


def callers(engine: Engine, callees: Collection[Indicator]) -> set[Indicator]:
    """Return the predicates whose rules lead to any of some others."""
    used_by: dict[Indicator | None, set[Indicator]] = {}
    for predicate in engine.predicates():
        for clause in engine.clauses(predicate) if engine.columns(predicate) is None else ():
            for part in subterms(clause.body):
                used_by.setdefault(indicator(part), set()).add(predicate)
    found: set[Indicator] = set()
    pending = list(callees)
    while pending:
        new = used_by.get(pending.pop(), set()) - found
        found |= new
        pending += new
    return found
