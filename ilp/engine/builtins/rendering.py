"""The text of a term on the heap, in each of the styles that Prolog writes."""

from collections.abc import Callable
from typing import Any

from ilp.engine import convert, errors, nested
from ilp.engine.builtins import options
from ilp.engine.machine import Machine
from ilp.logic.terms import NIL, Indicator, Struct, Term, Var
from ilp.syntax.writer import format_clause, letter_names, write_term
lazy from ilp.engine.builtins.writing import begin_capture, end_capture

_ISO_OPTIONS = ("quoted", "ignore_ops", "numbervars", "variable_names", "max_depth")


def render(m: Machine, cell: int, number_vars: bool = True, **style: Any) -> str:
    """Return a term's text; the style is `write_term`'s, and by default that of writeq/1."""
    return write_term(convert.to_tree(m, cell), m.engine.syntax.operators, number_vars=number_vars, **style)


def _text(m: Machine, term: Term, **style: Any) -> str:
    return write_term(term, m.engine.syntax.operators, **style)


def canonical(m: Machine, cell: int) -> str:
    """Return a term as write_canonical/1 has it."""
    term = convert.to_tree(m, cell)
    return _text(m, term, ignore_ops=True, names=letter_names(term))


def portrayed(m: Machine, cell: int) -> str:
    """Return a term as print/1 has it."""
    return render(m, cell, portray=_portrayer(m))


def _portrayer(m: Machine) -> Callable[[Term], str | None] | None:
    if not m.engine.resolver.has_clauses(Indicator("portray", 1)):
        return None
    return lambda part: None if isinstance(part, Var) else output_of(m, Struct("portray", (part,)))


def _variable_names(term: Term) -> dict[Var, str]:
    names: dict[Var, str] = {}
    for item in options.items(term):
        match item:
            case Struct("=", (name, Var() as variable)):
                names.setdefault(variable, options.atom(name))
            case Struct("=", (name, _)):
                options.atom(name)
            case _:
                raise errors.type_error("variable_assignment", item)
    return names


def clause(m: Machine, cell: int) -> str:
    """Return a term as portray_clause/1 has it."""
    return layout_clause(m, convert.to_tree(m, cell))


def layout_clause(m: Machine, term: Term) -> str:
    """Return a clause as a listing has it."""
    return format_clause(term, m.engine.syntax.operators, number_vars=True) + "\n"


def with_options(m: Machine, cell: int, option_list: int) -> str:
    """Return a term as write_term/2 has it."""
    given = options.read(m, convert.to_tree(m, option_list), "write_option", _ISO_OPTIONS)

    def is_set(name: str) -> bool:
        return options.boolean(given.get(name, "false"))

    priority = options.integer(given.get("priority", 1200))
    if not 0 <= priority <= 1200:
        raise errors.domain_error("operator_priority", priority)
    depth = min(max(options.integer(given.get("max_depth", 0)), 0), m.memory)
    written = _text(
        m,
        convert.to_tree(m, cell),
        quoted=is_set("quoted"),
        ignore_ops=is_set("ignore_ops"),
        number_vars=is_set("numbervars"),
        spacing=given.get("spacing") == "next_argument",
        priority=priority,
        names=_variable_names(given.get("variable_names", NIL)),
        portray=_portrayer(m) if is_set("portray") else None,
        max_depth=depth,
    )
    return written + ("" if not is_set("fullstop") else "." if is_set("nl") else ". ") + "\n" * is_set("nl")


def output_of(m: Machine, goal: Term) -> str | None:
    """Return what a goal writes, or None if it fails."""
    begin_capture(m)
    try:
        succeeded = nested.once(m, goal) is not None
    finally:
        written = end_capture(m)
    return written if succeeded else None
