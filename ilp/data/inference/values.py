"""Decides what a type's values are to a learner: individuals, attribute values or measurements."""

from collections.abc import Sequence

from ilp.data.bias import Type
from ilp.data.inference.columns import Column, Table
from ilp.data.inference.domains import Domain, Typing
from ilp.engine.engine import Engine
from ilp.logic.terms import CONS, NIL, Term

MOST_CONSTANTS = 30


def subject_of(head: Table, typing: Typing) -> Domain:
    """Return the type that the examples are about: that of the argument with the most values."""
    column = max(head.columns, key=lambda each: (not typing.of[each][0].measured, len(each.values)))
    return typing.of[column][0]


def describe(domain: Domain, head: Table, typing: Typing, engine: Engine) -> Type:
    """Say which of a type's values may be constants, and whether thresholds apply to it."""
    if not domain.columns:
        return Type()
    is_subject = domain is subject_of(head, typing)
    facts = [column for column in domain.columns if column.table is not head]
    continuous = domain.is_numeric and (
        domain.measured or (domain.declared and not _names(domain, facts, is_subject))
    )
    is_real = any(column.is_numeric and not column.is_integer for column in domain.columns)
    constants: tuple[Term, ...] | None
    if not (is_subject or is_real) and _is_attribute(domain, facts, head, typing):
        constants = values_of(domain, engine)
    elif domain.declared and not is_subject:
        constants = None
    else:
        constants = _base_cases(domain, facts)
    return Type(constants=constants, continuous=continuous)


def values_of(domain: Domain, engine: Engine) -> tuple[Term, ...]:
    """Return a type's values; numbers come smallest first."""
    values = list(map(engine.term, domain.values.tolist()))
    return tuple(sorted(values) if domain.is_numeric else values)  # type: ignore[type-var]


def _names(domain: Domain, facts: Sequence[Column], is_subject: bool) -> bool:
    """Tell whether the numbers of a declared type are the names of things that facts are about."""
    if not all(column.is_integer for column in domain.columns):
        return False
    return any(
        column.position == 0 and (is_subject or any(other not in facts for other in column.table.columns))
        for column in facts
    )


def _is_attribute(domain: Domain, facts: Sequence[Column], head: Table, typing: Typing) -> bool:
    """Tell values that many things share from individuals, which would not recur in other data.

    Values that facts are about in their turn must be shared more widely to count.
    """
    if (
        max(len(column.values) for column in domain.columns) > MOST_CONSTANTS
        or len(domain.values) > MOST_CONSTANTS
    ):
        return False
    size = len(domain.values)
    described = any(
        column.position == 0 and (len(column.table.columns) > 1 or len(column.values) < size)
        for column in facts
    )
    for column in facts if described else domain.columns:
        others = [other for other in column.table.columns if domain not in typing.of.get(other, [])]
        if column.position == 0 and column.table is not head:
            shared = column.repetition >= 3 and any(len(other.values) > size for other in others)
        else:
            shared = column.repetition >= 2 if described else column.repetition > 1
        if others and shared:
            return True
    return False


def _base_cases(domain: Domain, facts: Sequence[Column]) -> tuple[Term, ...]:
    """Return the constants at which recursion on lists, or on counting numbers, ends."""
    if any(column.shape == (CONS, 2) for column in domain.columns):
        return (NIL,)
    counts = domain.is_numeric and any(
        column.position == 1 and _is_successor(column.table) for column in facts
    )
    return (
        (0, 1) if counts and any(column.numbers and column.range[0] == 0 for column in domain.columns) else ()
    )


def _is_successor(table: Table) -> bool:
    if len(table.columns) != 2 or not all(each.is_integer and each.repetition == 1 for each in table.columns):
        return False
    first, second = (sorted(column.numbers) for column in table.columns)
    return first[1:] == second[:-1] or first[:-1] == second[1:]
