"""Python's values as terms, and terms as Python's values, however deeply either is nested."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from numbers import Integral, Rational, Real
from typing import Any
lazy from datetime import date, time
lazy from decimal import Decimal
lazy from enum import Enum

from ilp.errors import IlpError
from ilp.logic.terms import CONS, NIL, String, Struct, Term, Var, make_list, split_list
from ilp.syntax.writer import write_term
lazy from ilp.logic.order import order_key


class ConversionError(IlpError, TypeError):
    """A Python value that no term stands for."""


class Text(str):
    """A Prolog string: a `str` that goes back as a string, where a plain one is an atom."""

    __slots__ = ()


class Compound:
    """A compound term whose arguments are Python's values.

    >>> print(Compound("point", 1, ["a", "B"]))
    point(1,[a,'B'])
    """

    __slots__ = ("args", "name")
    __match_args__ = ("name", "args")

    def __init__(self, name: str, *args: Any) -> None:
        self.name = name
        self.args = args

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Compound) and to_term(self) == to_term(other)

    def __hash__(self) -> int:
        return hash(to_term(self))

    def __repr__(self) -> str:
        return f"Compound({', '.join(map(repr, (self.name, *self.args)))})"

    def __str__(self) -> str:
        return write_term(to_term(self))


# A node's parts, and how to build its counterpart from theirs; for a leaf, None and the counterpart.
type _Split = tuple[Sequence[Any], Callable[[list[Any]], Any]] | tuple[None, Any]
_PLAIN = frozenset([str, int, float])
_TERMS = _PLAIN | {Var, Struct, String}


def to_python(term: Term) -> Any:
    """Return a term as a `str`, number, `Text`, list, `Compound` or `Var`.

    >>> to_python(make_list(["a", 1, NIL]))
    ['a', 1, []]
    """
    if type(term) in _PLAIN:
        return [] if term == NIL else term
    return _rebuild(term, _split_term)


def to_term(value: Any) -> Term:
    """Return the term of a value; any sequence is a list, and True and False are atoms."""
    term: Term = value if type(value) in _TERMS else _rebuild(value, _split_value)
    return term


def _rebuild(root: Any, split: Callable[[Any], _Split]) -> Any:
    """Translate a tree from its leaves up. A shared part is translated once, and stays shared."""
    built: list[Any] = []
    met: dict[int, list[Any]] = {}  # each node, which keeps its id in use, and then its counterpart
    pending = [(root, None, 0)]
    while pending:
        node, build, start = pending.pop()
        if build is not None:
            built[start:] = [build(built[start:])]
            met[id(node)].append(built[-1])
        elif known := met.get(id(node)):
            if len(known) == 1:
                raise ConversionError("a value that contains itself cannot be a term")
            built.append(known[1])
        else:
            parts, result = split(node)
            if parts is None:
                built.append(result)
            else:
                met[id(node)] = [node]
                pending.append((node, result, len(built)))  # type: ignore[arg-type]
                pending += [(part, None, 0) for part in reversed(parts)]
    return built[0]


def _split_term(term: Term) -> _Split:
    if not isinstance(term, Struct):
        return None, Text(term.text) if isinstance(term, String) else [] if term == NIL else term
    items, tail = split_list(term)
    if not items:
        return term.args, lambda args: Compound(term.name, *args)
    return (items, list) if tail == NIL else ([*items, tail], _partial_list)


def _partial_list(parts: list[Any]) -> Any:
    tail = parts.pop()
    for item in reversed(parts):
        tail = Compound(CONS, item, tail)
    return tail


def _split_value(value: Any) -> _Split:
    if type(value) in _TERMS:
        return None, value
    if isinstance(value, Compound):
        return value.args, partial(_compound, value.name)
    if (constant := _constant(value)) is not None:
        return None, constant
    if hasattr(value, "tolist"):  # NumPy's arrays and booleans
        return [value.tolist()], lambda parts: parts[0]
    if isinstance(value, set | frozenset):
        return list(value), _ordered_set
    if isinstance(value, Mapping):
        return [Compound("-", *pair) for pair in value.items()], make_list
    if isinstance(value, Iterable) and not isinstance(value, bytes | bytearray):
        return list(value), make_list
    raise ConversionError(f"there is no Prolog term for {value!r:.60}, of type {type(value).__name__}")


def _compound(name: object, args: list[Term]) -> Term:
    if not isinstance(name, str):
        raise ConversionError(f"the name of a compound term must be a str, not {name!r:.60}")
    return Struct(str.__str__(name), tuple(args))


def _ordered_set(items: list[Term]) -> Term:
    return make_list(sorted(items, key=order_key))


def _constant(value: Any) -> Term | None:
    match value:
        case bool():
            return "true" if value else "false"
        case Text():
            return String(str.__str__(value))
        case str():
            return str.__str__(value)
        case Integral():
            return int(value)
        case Rational():
            return Fraction(value)
        case Real() | Decimal():
            return float(value)
        case date() | time():
            return value.isoformat()
        case os.PathLike():
            return os.fsdecode(value)
        case Enum():
            return value.name
    return None
