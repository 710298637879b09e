"""How a built-in is declared: on cells, if it is simple and frequent, or on immutable terms."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple, TypeVar

from ilp.engine.builtins import adapter
from ilp.engine.machine import Machine
from ilp.engine.standard import indicators
from ilp.logic.terms import Indicator, Term

type Result = bool | tuple[Term, ...]
type Results = Iterator[Result]
Function = TypeVar("Function", bound=Callable[..., Any])


class Builtin(NamedTuple):
    """A function of the machine that returns whether it succeeded, and what the engine must know about it."""

    function: Callable[[Machine], bool]
    primitive: bool = False  # it may leave a choice, use the registers, or hand over to a goal
    test: bool = False  # it binds nothing
    safe: bool = True  # it may run in the sandbox
    meta: tuple[Term, ...] = ()  # as meta_predicate/1 has it, with `clause` and `predicates` as further kinds


class Builtins(dict[Indicator, Builtin]):
    """The built-ins of one topic."""

    def on_cells(self, names: str, function: Callable[[Machine], bool], **traits: Any) -> None:
        """Declare a function that reads its arguments with `m.argument`, under names such as "a/1 b/1,2"."""
        for name in indicators(names):
            self[name] = Builtin(function, **traits)

    def on_streams(self, name: str, arity: int, function: Callable[[bool, Machine], bool]) -> None:
        """Declare a function on cells for the current stream, and with True for one that is named first."""
        self[Indicator(name, arity)] = Builtin(partial(function, False))
        self[Indicator(name, arity + 1)] = Builtin(partial(function, True))

    def shortcut(self, names: str, function: Callable[[Machine], bool | None]) -> None:
        """Let a function on cells answer a declared built-in's common calls; it returns None for the rest."""
        for name in indicators(names):
            self[name] = self[name]._replace(
                function=partial(adapter.shortcut_or, function, self[name].function)
            )

    def det(self, names: str, **traits: Any) -> Callable[[Function], Function]:
        """Declare a function of the machine and of the first arguments, as terms.

        It returns whether it succeeded, or a tuple of terms to unify with the last arguments.
        """
        return partial(self._on_terms, names, adapter.once, traits)

    def nondet(self, names: str, **traits: Any) -> Callable[[Function], Function]:
        """Declare a function as for `det` that yields such results. It is asked for each one a step ahead."""
        return partial(self._on_terms, names, adapter.each, {**traits, "primitive": True})

    def _on_terms(
        self, names: str, run: Callable[..., bool], traits: dict[str, Any], function: Function
    ) -> Function:
        for name in indicators(names):
            taken = min(name.arity, function.__code__.co_argcount - 1)
            self[name] = Builtin(partial(run, function, taken, name.arity), **traits)
        return function
