"""Lets a built-in run a goal on a second machine, within the budget of the first."""

from ilp.engine import errors
from ilp.engine.limits import Limits
from ilp.engine.machine import Machine
from ilp.engine.query import Query
from ilp.logic.terms import Term, Var

MAX_DEPTH = 60
_DEPTH = "depth"


def once(m: Machine, goal: Term) -> dict[Var, Term] | None:
    """Return the bindings of a goal's first answer, or None."""
    depth = m.state.get(_DEPTH, 0)
    assert isinstance(depth, int)
    if depth > MAX_DEPTH:
        raise errors.resource_error("nesting")
    charged = 0

    def charge(inner: Machine) -> None:
        nonlocal charged
        m.fuelled += inner.inferences() - charged
        charged = inner.inferences()
        check_budget(m)

    with Query(m.engine, goal, Limits(memory=8 * max(m.memory - m.h, 1 << 16))) as query:
        inner = query.machine
        assert inner is not None
        inner.state[_DEPTH] = depth + 1
        inner.alarms.append(charge)
        bindings = query.bindings() if query.advance() else None
    m.fuelled += query.inferences - charged
    return bindings


def check_budget(m: Machine) -> None:
    """Raise whatever is due, in a built-in that may take long."""
    for alarm in m.alarms.copy():
        alarm(m)
