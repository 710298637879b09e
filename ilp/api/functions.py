"""Python functions as predicates."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from typing import Any
lazy import inspect

from ilp.api.values import ConversionError, to_python, to_term
from ilp.engine import errors, layout, op
from ilp.engine.builtins import adapter
from ilp.engine.builtins.registry import Result, Results
from ilp.engine.engine import Engine
from ilp.engine.machine import Machine
from ilp.errors import IlpError
from ilp.logic.terms import Indicator, String, Struct, Term

_REMEMBERED = 32


class Raised:
    """The newest exceptions that Python predicates have raised, so that one can come back as itself."""

    def __init__(self, engine: Engine) -> None:
        self.exceptions: dict[int, Exception] = {}
        self.serials = count(1)

    def as_prolog(self, exception: Exception, predicate: Indicator) -> errors.PrologError:
        """Return `error(python_error(Type, Message), context(Name/Arity, Serial))`."""
        serial = next(self.serials)
        self.exceptions[serial] = exception
        self.exceptions.pop(serial - _REMEMBERED, None)
        formal = Struct("python_error", (type(exception).__name__, String(str(exception))))
        context = Struct("context", (errors.indicator_term(predicate), serial))
        return errors.PrologError(Struct("error", (formal, context)))

    def original(self, error: errors.PrologError) -> Exception | None:
        """Return the Python exception that a Prolog one stands for."""
        match error.term:
            case Struct("error", (Struct("python_error", _), Struct("context", (_, int(serial))))):
                return self.exceptions.pop(serial, None)
        return None


def install(engine: Engine, name: Indicator, function: Callable[..., Any], inputs: int | None) -> None:
    """Define a predicate, in place of any of its name, by a function of its first `inputs` arguments."""
    inputs = _count_inputs(function, name) if inputs is None else inputs
    if not 0 <= inputs <= name.arity:
        raise IlpError(f"{name} has too few arguments for a function that takes {inputs}")
    predicate = engine.program.named(name)
    engine.resolver.define(predicate, False)
    engine.erase_all(predicate)
    call = partial(_results, function, name, engine.part(Raised))
    provide(engine, name, partial(adapter.each, call, inputs, name.arity))
    engine.linker.forget()


def provide(engine: Engine, name: Indicator, function: Callable[[Machine], bool]) -> None:
    """Give one engine a built-in of its own, which a program's clauses of that name would replace."""
    predicate = engine.program.named(name)
    predicate.function = function
    predicate.dynamic = False
    engine.program.define(predicate, layout.PRIMITIVE, op.INVOKE)


def _count_inputs(function: Callable[..., Any], name: Indicator) -> int:
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        raise IlpError(
            f"cannot tell how many arguments the function for {name} takes; give inputs="
        ) from None
    if any(parameter.kind == parameter.VAR_POSITIONAL for parameter in parameters):
        return name.arity
    return sum(p.default is p.empty and p.kind != p.VAR_KEYWORD for p in parameters)


def _results(
    function: Callable[..., Any], name: Indicator, raised: Raised, m: Machine, *given: Term
) -> Results:
    outputs = name.arity - len(given)
    try:
        returned = function(*map(to_python, given))
        if not isinstance(returned, Iterator):
            yield _result(returned, outputs, name)
            return
        for value in returned:
            yield _result(value, outputs, name)
            # The machine reads a step ahead. Given this, it resumes the generator only on backtracking.
            yield False
    except errors.PrologError, errors.BudgetExceeded, errors.Halt, RecursionError:
        raise
    except Exception as exception:
        raise raised.as_prolog(exception, name) from None


def _result(value: Any, outputs: int, name: Indicator) -> Result:
    if outputs == 0:
        return value is None or bool(value)
    if value is None:
        return False
    if outputs == 1:
        return (to_term(value),)
    if not isinstance(value, tuple | list) or len(value) != outputs:
        raise ConversionError(f"the function for {name} must give {outputs} values, not {value!r:.60}")
    return tuple(map(to_term, value))
