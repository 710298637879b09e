"""Answers as a top level shows them."""

import sys
from collections import Counter
from collections.abc import Generator
from itertools import count, pairwise
from math import inf
from typing import Any, NamedTuple

from ilp.api.functions import provide
from ilp.api.knowledge_base import without_prompt
from ilp.engine.builtins.tracing import Tracer
from ilp.engine.engine import Engine
from ilp.engine.limits import UNLIMITED, Limits
from ilp.engine.query import Query
from ilp.engine.standard import indicators
from ilp.logic.substitution import substitute
from ilp.logic.terms import (
    NIL,
    Indicator,
    String,
    Struct,
    Term,
    Var,
    indicator,
    make_list,
    split_list,
    subterms,
)
from ilp.syntax.operators import Operators
from ilp.syntax.term_writer import variable_name
from ilp.syntax.writer import write_term
lazy from ilp.data.background import callers

_DEEPEST_JSON = 100
_COPIES, _RESIDUE = Var("copies"), Var("residue")
_SWITCHES = indicators("trace/0 gtrace/0 spy/1")


class Solution(NamedTuple):
    """The values of a query's named variables, and the goals that still wait on some of them.

    A variable that is unbound has itself as its value. `_S1` and so on stand for parts of cyclic terms.
    """

    values: dict[str, Term]
    residue: list[Term]
    last: bool  # no choice is left

    def parts(self, operators: Operators, max_depth: int = 0) -> list[str]:
        """Return the text of each binding and each waiting goal; there is none for plain `true`."""

        def text(term: Term, priority: int) -> str:
            return write_term(
                term, operators, spacing=True, number_vars=True, priority=priority, max_depth=max_depth
            )

        shared: dict[Var, list[str]] = {}
        for name, value in self.values.items():
            if isinstance(value, Var):
                shared.setdefault(value, []).append(name)
        parts = []
        for name, value in self.values.items():
            if not isinstance(value, Var) or value.name != next(iter(shared[value])):
                parts.append(f"{name} = {text(value, 699)}")
            elif shared[value][0] == name:
                parts += [f"{left} = {right}" for left, right in pairwise(shared[value])]
        return parts + [text(goal, 999) for goal in self.residue]

    def as_json(self, operators: Operators) -> dict[str, Any]:
        """Return the values as JSON has them: atoms, numbers and lists as themselves, other terms as text."""

        def convert(term: Term, depth: int = 0) -> Any:
            items, tail = split_list(term)
            if tail == NIL and depth < _DEEPEST_JSON:
                return [convert(item, depth + 1) for item in items]
            if isinstance(term, str) or (isinstance(term, int | float) and abs(term) <= sys.float_info.max):
                return term
            return term.text if isinstance(term, String) else write_term(term, operators, number_vars=True)

        answer = {name: convert(value) for name, value in self.values.items()}
        return answer | ({"residual_goals": list(map(convert, self.residue))} if self.residue else {})


def solutions(
    engine: Engine, goal: Term, names: dict[str, Var], limits: Limits = UNLIMITED, patience: float = inf
) -> Generator[Solution]:
    """Yield each solution of a goal whose variables have `names`, for `patience` seconds after the first."""
    provide(engine, Indicator("$attributed", 0), lambda m: m.attributed)
    copying = Struct("copy_term", (make_list(names.values()), _COPIES, _RESIDUE))
    residue = Struct(";", (Struct("->", ("$attributed", copying)), "true"))
    goal = Struct(",", (Struct("call", (traced(engine, without_prompt(goal)),)), residue))
    with Query(engine, goal, limits) as query:
        while query.advance():
            bindings = query.bindings()
            waiting = split_list(bindings[_RESIDUE])[0]
            terms = split_list(bindings[_COPIES])[0] if waiting else [bindings[v] for v in names.values()]
            cycles = {variable: bindings[variable] for variable in list(bindings)[len(query.variables) :]}
            values = dict(zip(names, terms, strict=True))
            yield named(Solution(values, waiting, not query.may_have_more()), cycles)
            query.hurry(patience)


def traced(engine: Engine, goal: Term) -> Term:
    """Return the goal that runs another under the tracer, if it is on or may be switched on."""
    tracer = engine.part(Tracer)
    tracer.start()
    if not (tracer.on or tracer.spied):
        called = set(map(indicator, subterms(goal)))
        if called.isdisjoint(_SWITCHES) and called.isdisjoint(engine.part(_Switchers).find()):
            return goal
    return Struct("$trace", (goal, 0))


class _Switchers:
    """The predicates that may switch the tracer on."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.found: set[Indicator] = set()
        self.generation = -1

    def find(self) -> set[Indicator]:
        program = self.engine.program
        if self.generation != program.generation and any(program.symbols.has_atom(s.name) for s in _SWITCHES):
            self.found = callers(self.engine, _SWITCHES)
        self.generation = program.generation
        return self.found


def named(solution: Solution, cycles: dict[Var, Term]) -> Solution:
    """Call the variables that the query does not name `_A`, `_B`..., or `_` if they occur once."""
    values = dict(solution.values)
    names: dict[Var, Term] = {Var(name): Var(name) for name in values}
    for name, value in solution.values.items():
        if isinstance(value, Var) and value not in names:
            names[value] = Var(name)
            values[name] = cycles.pop(value, value)
    for number, (variable, value) in enumerate(cycles.items(), 1):
        names[variable], values[f"_S{number}"] = Var(f"_S{number}"), value
    terms = [*values.values(), *solution.residue]
    uses = Counter(part for term in terms for part in subterms(term) if isinstance(part, Var))
    if not uses:
        return solution
    fresh = (name for n in count() if (name := f"_{variable_name(n)}") not in values)
    for variable, times in uses.items():
        if variable not in names:
            names[variable] = Var(next(fresh) if times > 1 else "_")
    values = {name: substitute(value, names) for name, value in values.items()}
    return Solution(values, [substitute(goal, names) for goal in solution.residue], solution.last)
