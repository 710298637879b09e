"""Checks of arguments that are terms, and lists of options."""

from collections.abc import Collection

from ilp.engine import errors
from ilp.engine.machine import Machine
from ilp.logic.terms import NIL, Number, String, Struct, Term, Var, split_list

TEXT_FORMS = ("codes", "chars", "atom", "string")


def items(term: Term) -> list[Term]:
    """Return the items of a proper list."""
    found, tail = split_list(term)
    if tail != NIL:
        raise errors.type_error("list", tail if isinstance(tail, Var) else term)
    return found


def atom(term: Term) -> str:
    """Return an atom."""
    if not isinstance(term, str):
        raise errors.type_error("atom", term)
    return term


def words(term: Term, expected: str = "text") -> str:
    """Return the text of an atom or a string."""
    if not isinstance(term, str | String):
        raise errors.type_error(expected, term)
    return term if isinstance(term, str) else term.text


def integer(term: Term) -> int:
    """Return an integer."""
    if not isinstance(term, int):
        raise errors.type_error("integer", term)
    return term


def real(term: Term) -> float:
    """Return a number as a float."""
    if not isinstance(term, Number):
        raise errors.type_error("float", term)
    try:
        return float(term)
    except OverflowError:
        raise errors.evaluation_error("float_overflow") from None


def one_of(term: Term, domain: str, values: Collection[str]) -> str:
    """Return an atom that is among some values."""
    if atom(term) not in values:
        raise errors.domain_error(domain, term)
    return atom(term)


def boolean(term: Term) -> bool:
    """Return the truth of `true`, `false`, `on` or `off`."""
    if not isinstance(term, str) or term not in ("true", "on", "false", "off"):
        raise errors.type_error("bool", term)
    return term in ("true", "on")


def read(m: Machine, term: Term, domain: str, names: Collection[str] | None) -> dict[str, Term]:
    """Return a list of `Name(Value)` or `Name = Value`; an unknown name is an error only under `iso`."""
    found = {}
    for option in items(term):
        match option:
            case Struct("=", (str(name), value)) | Struct(name, (value,)):
                found[name] = value
            case str(name):
                found[name] = "true"
            case Var():
                raise errors.instantiation_error()
            case _:
                raise errors.domain_error(domain, option)
        if m.engine.flags["iso"] and names is not None and (name not in names or isinstance(option, str)):
            raise errors.domain_error(domain, option)
    return found
