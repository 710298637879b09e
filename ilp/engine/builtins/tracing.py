"""The debugger's switches, and the ports that `kb/library/tracer.pl` reports."""

import sys
from collections.abc import Callable

from ilp.engine import convert, errors, modules, tag
from ilp.engine.builtins.predicates import declared_items, read_indicator
from ilp.engine.builtins.registry import Builtins, Result
from ilp.engine.machine import Machine
from ilp.errors import IlpError
from ilp.logic.terms import Indicator, Struct, Term, arguments, struct
from ilp.syntax.writer import write_term
lazy from ilp.engine.engine import Engine

BUILTINS = Builtins()


class Aborted(IlpError):
    """The query was given up. No catch/3 sees this."""


class Tracer:
    """Decides which ports to show. `ask` shows one, and returns what the user wants done there."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.ask: Callable[[str], str] = _log
        self.on = False  # whether each query starts by creeping
        self.spied: set[Indicator] = set()
        self.start()

    def start(self) -> None:
        """Get ready for a query."""
        self.creeping = self.on
        self.watching = bool(self.spied)  # for spy points
        self.skipping = 0  # the depth of the goal whose next port is awaited

    def is_due(self, depth: int, predicate: Indicator) -> bool:
        """Tell whether to show a goal's port."""
        if self.skipping:
            return depth <= self.skipping
        return self.creeping or (self.watching and predicate in self.spied)

    def visit(self, port: str, depth: int, predicate: Indicator, goal: Term) -> str:
        """Show a port, and return the action."""
        module, plain = modules.split(predicate)
        goal = struct(plain.name, *arguments(goal))
        if module != modules.USER and not self.engine.resolver.is_library(module):
            goal = Struct(":", (module, goal))
        text = write_term(goal, self.engine.syntax.operators, spacing=True, number_vars=True, max_depth=12)
        mark = "*" if predicate in self.spied else " "
        action = self.ask(f" {mark} {port.title()}: ({depth}) {text}")
        if action == "abort":
            raise Aborted("the query was aborted")
        self.skipping = depth if action == "skip" and port in ("call", "redo") else 0
        self.creeping = action not in ("leap", "no debug")
        if action == "no debug":
            self.on = self.watching = False
        return action


def _log(line: str) -> str:
    sys.stdout.flush()
    print(line, file=sys.stderr)
    return "creep"


def port(m: Machine) -> bool:
    """`'$port'(Port, Depth, Goal, Action)`. The goal, which may be large, is read only if it is shown."""
    tracer: Tracer = m.engine.part(Tracer)
    depth, functor = m.argument(1) >> 3, m.functor(m.argument(2))
    predicate = Indicator(m.symbols.value(functor), functor >> tag.ARITY_SHIFT)
    action = "leap"
    if tracer.is_due(depth, predicate):
        goal = convert.to_finite_term(m, m.argument(2), None, {}, {})
        action = tracer.visit(m.symbols.value(m.argument(0)), depth, predicate, goal)
    return m.unify(m.argument(3), m.constant(action))


BUILTINS.on_cells("$port/4", port)


def _switch(m: Machine, on: bool) -> Result:
    if not m.engine.isolated:
        tracer: Tracer = m.engine.part(Tracer)
        tracer.on = tracer.creeping = on
    return True


@BUILTINS.det("trace/0 gtrace/0")
def trace(m: Machine) -> Result:
    return _switch(m, True)


@BUILTINS.det("notrace/0")
def notrace(m: Machine) -> Result:
    return _switch(m, False)


@BUILTINS.det("nodebug/0")
def nodebug(m: Machine) -> Result:
    return nospyall(m) and _switch(m, False)


@BUILTINS.det("debug/0")
def debug(m: Machine) -> Result:
    """Spy points need no mode to be switched on."""
    return True


@BUILTINS.det("tracing/0")
def tracing(m: Machine) -> Result:
    return bool(m.engine.part(Tracer).creeping)


@BUILTINS.det("spy/1")
def spy(m: Machine, predicates: Term) -> Result:
    named = _named(m, predicates)
    if not m.engine.isolated:
        tracer: Tracer = m.engine.part(Tracer)
        tracer.spied |= named
        tracer.watching = True
    return True


@BUILTINS.det("nospy/1")
def nospy(m: Machine, predicates: Term) -> Result:
    m.engine.part(Tracer).spied -= _named(m, predicates)
    return True


@BUILTINS.det("nospyall/0")
def nospyall(m: Machine) -> Result:
    m.engine.part(Tracer).spied.clear()
    return True


@BUILTINS.det("abort/0")
def abort(m: Machine) -> Result:
    raise Aborted("the query was aborted")


def _named(m: Machine, predicates: Term) -> set[Indicator]:
    """A bare name stands for the program's predicates of every arity."""
    named = set()
    for item in declared_items(predicates):
        if not isinstance(item, str):
            named.add(read_indicator(item))
        elif found := {each for each in m.engine.predicates() if each.name == item}:
            named |= found
        else:
            raise errors.existence_error("procedure", item)
    return named
