"""Immutable terms: an atom is a `str`, a number is Python's, and the rest are the classes here.

Nothing in this module recurses over a term's depth, so a list may be as long as memory allows.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Final, NamedTuple, TypeAlias

NIL = "[]"
CONS = "[|]"


class Var:
    """A variable; `serial` tells apart variables of one name, such as each `_` or a renamed copy."""

    __match_args__ = ("name", "serial")

    def __init__(self, name: str, serial: int = 0) -> None:
        self.name: Final = name
        self.serial: Final = serial

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Var) and _same_variable(self, other)

    def __hash__(self) -> int:
        return hash(self.name) ^ hash(self.serial)

    def __repr__(self) -> str:
        return f"Var(name={self.name!r}, serial={self.serial})"

    def __reduce__(self) -> tuple[object, ...]:
        return Var, (self.name, self.serial)


class String:
    """A Prolog string, which is not the atom of the same text."""

    __match_args__ = ("text",)

    def __init__(self, text: str) -> None:
        self.text: Final = text

    def __eq__(self, other: object) -> bool:
        return isinstance(other, String) and self.text == other.text

    def __hash__(self) -> int:
        return hash((self.text,))

    def __repr__(self) -> str:
        return f"String(text={self.text!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return String, (self.text,)


class Struct:
    """A compound term. Equality is Prolog's `==`, so `f(1)` differs from `f(1.0)`."""

    __match_args__ = ("name", "args")

    def __init__(self, name: str, args: tuple[Term, ...]) -> None:
        self.name: Final = name
        self.args: Final = tuple(args)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Struct) and identical(self, other)

    def __hash__(self) -> int:
        for argument in self.args:
            if not isinstance(argument, (str, int)):
                return hash(flat_key(self))
        return hash(self.name) ^ hash(self.args)

    def __repr__(self) -> str:
        return f"Struct(name={self.name!r}, args={self.args!r})"

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle it flat, since `pickle` recurses."""
        parts = [(part.name, len(part.args)) if isinstance(part, Struct) else part for part in subterms(self)]
        return _from_parts, (parts,)


def _same_variable(left: Var, right: Var) -> bool:
    return left.serial == right.serial and left.name == right.name


def _from_parts(parts: list[Term | tuple[str, int]]) -> Term:
    built: list[Term] = []
    for part in reversed(parts):
        built.append(
            Struct(part[0], tuple([built.pop() for _ in range(part[1])])) if isinstance(part, tuple) else part
        )
    return built[0]


Number: TypeAlias = int | float | Fraction  # noqa: UP040
Constant: TypeAlias = str | Number | String  # noqa: UP040
Term: TypeAlias = Constant | Var | Struct  # noqa: UP040


class Indicator(NamedTuple):
    """A predicate's name and arity."""

    name: str
    arity: int

    def __str__(self) -> str:
        return f"{self.name}/{self.arity}"


_new_tuple = tuple.__new__  # several times quicker than a named tuple's own constructor


def struct(name: str, *args: Term) -> Struct | str:
    """Build `name(args...)`, or the atom where there are no arguments."""
    return Struct(name, args) if args else name


def arguments(term: Term) -> tuple[Term, ...]:
    """Return a compound term's arguments; other terms have none."""
    if isinstance(term, Struct):
        compound = term
        return compound.args
    return ()


def is_compound(term: Term, name: str, arity: int) -> bool:
    """Tell whether a term has a given name and that many arguments."""
    if isinstance(term, Struct):
        compound = term
        return len(compound.args) == arity and compound.name == name
    return False


def indicator(term: Term) -> Indicator | None:
    """Return the name and arity of an atom or compound term."""
    if isinstance(term, Struct):
        return _new_tuple(Indicator, (term.name, len(term.args)))
    return _new_tuple(Indicator, (term, 0)) if isinstance(term, str) else None


def key(term: Term) -> object:
    """Return a dictionary key that keeps `1` from `1.0`, and `0.0` from `-0.0`, as Prolog does."""
    return (term.hex(),) if isinstance(term, float) else term


def flat_key(term: Term) -> tuple[object, ...]:
    """Spell a term out as a tuple, which is equal only for identical terms."""
    parts: list[object] = []
    pending = [term]
    while pending:
        part = pending.pop()
        if isinstance(part, Struct):
            compound = part
            parts.extend((None, compound.name, len(compound.args)))
            pending.extend(compound.args)
        else:
            parts.append(key(part))
    return tuple(parts)


def same_functor(left: Term, right: Term) -> bool:
    """Tell whether two terms are the same apart from their arguments."""
    if isinstance(left, Struct) and isinstance(right, Struct):
        return left.name == right.name and len(left.args) == len(right.args)
    return key(left) == key(right)


def identical(left: Term, right: Term) -> bool:
    """Tell whether two terms are the same, as `==` does.

    >>> identical(1, 1.0)
    False
    """
    pairs = [(left, right)]
    while pairs:
        left, right = pairs.pop()
        if left is right:
            continue
        if isinstance(left, Struct) and isinstance(right, Struct):
            one, other = left, right
            if one.name != other.name or len(one.args) != len(other.args):
                return False
            for position in range(len(one.args)):
                pairs.append((one.args[position], other.args[position]))
        elif key(left) != key(right):
            return False
    return True


def subterms(term: Term) -> Iterator[Term]:
    """Yield a term and all its parts, depth first and left to right."""
    pending = [term]
    while pending:
        part = pending.pop()
        yield part
        if isinstance(part, Struct):
            pending.extend(reversed(part.args))


def variables(term: Term) -> list[Var]:
    """Return a term's variables, in order of first occurrence."""
    return list(dict.fromkeys([part for part in subterms(term) if isinstance(part, Var)]))


def is_ground(term: Term) -> bool:
    """Tell whether a term has no variable."""
    pending = [term]
    while pending:
        part = pending.pop()
        if isinstance(part, Struct):
            pending.extend(arguments(part))
        elif isinstance(part, Var):
            return False
    return True


def make_list(items: Iterable[Term], tail: Term = NIL) -> Term:
    """Build the Prolog list of some items."""
    for item in reversed(list(items)):
        tail = Struct(CONS, (item, tail))
    return tail


def one_or_many(term: Term) -> list[Term]:
    """Return the items of a list, with any other tail as the last; so a term that is no list stands alone."""
    items, tail = split_list(term)
    return items if tail == NIL else [*items, tail]


def split_list(term: Term) -> tuple[list[Term], Term]:
    """Return a list's items and what ends it, which is `NIL` for a proper list.

    >>> split_list(make_list([1, 2]))
    ([1, 2], '[]')
    """
    items = []
    while is_compound(term, CONS, 2):
        item, term = arguments(term)
        items.append(item)
    return items, term
