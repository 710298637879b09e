"""Runs the meta-interpreter of `kb/library/proof.pl`, so that an explanation changes nothing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ilp.engine import modules
from ilp.engine.builtins.proofs import watch_of
from ilp.engine.engine import Engine
from ilp.engine.limits import Limits
from ilp.engine.query import Query
from ilp.engine.subgoals import Subgoals
from ilp.logic.terms import Indicator, Struct, Term
from ilp.proof.theory import Theory

DEFAULT_LIMITS = Limits(seconds=60)


class Interpreter:
    """The meta-interpreter, set up for one goal: a library predicate is followed if that goal calls it."""

    def __init__(self, engine: Engine, goal: Term, limits: Limits) -> None:
        self.theory = Theory(engine)
        self.limits = limits
        self.also_follows: frozenset[Indicator] = frozenset()
        self.only: dict[Indicator, Term] = {}
        self._tables = Subgoals(engine.program)  # which all its queries share
        callee = self.theory.callee(goal)
        self._home = modules.split(callee.indicator)[0] if callee else modules.USER

    @contextmanager
    def query(
        self, name: str, *args: Term, observer: Callable[[Term], Term | None] | None = None
    ) -> Iterator[Query]:
        """Start a predicate of the meta-interpreter, named as `module:name`."""
        with Query(self.theory.engine, Struct(modules.inside(*name.split(":")), args), self.limits) as query:
            assert query.machine is not None
            query.machine.state[Subgoals] = self._tables
            watch = watch_of(query.machine)
            watch.observer, watch.follows, watch.only = observer, self._follows, self.only
            yield query

    def _follows(self, predicate: Indicator) -> bool:
        module, name = modules.split(predicate)
        return module == "lists" and (module == self._home or name in self.also_follows)


@contextmanager
def interpreter(engine: Engine, goal: Term, limits: Limits) -> Iterator[Interpreter]:
    """Lend an interpreter; what programs write meanwhile is dropped, and what they change is undone."""
    outside = engine.isolated, engine.generator
    engine.isolated, engine.generator = True, None
    try:
        with engine.scratch():
            yield Interpreter(engine, goal, limits)
    finally:
        engine.isolated, engine.generator = outside
