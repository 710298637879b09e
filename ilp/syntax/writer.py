"""Writes terms and clauses as SWI-Prolog does, so that they read back the same."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping

from ilp.logic.clauses import Clause
from ilp.logic.terms import Term, Var, subterms
from ilp.syntax.layout import Layout
from ilp.syntax.operators import Operators
from ilp.syntax.term_writer import ARGUMENT, STANDARD, TermWriter, variable_name


def write_term(
    term: Term,
    operators: Operators | None = None,
    *,
    quoted: bool = True,
    ignore_ops: bool = False,
    number_vars: bool = False,
    spacing: bool = False,
    priority: int = 1200,
    max_depth: int = 0,
    names: Mapping[Var, str] | None = None,
    portray: Callable[[Term], str | None] | None = None,
) -> str:
    """Return a term's text; the options are those of `write_term/2`, and the defaults `writeq/1`'s.

    `portray` may give the text of any part.

    >>> from ilp.logic import Struct
    >>> write_term(Struct("-", (1, Struct("-", ("Tom", -2)))))
    "1-('Tom'- -2)"
    """
    writer = TermWriter(operators or STANDARD, quoted, ignore_ops, number_vars, spacing, max_depth)
    writer.portray = portray
    if names:
        writer.names.update(names)
    writer.write(term, priority, priority < ARGUMENT)
    return "".join(writer.pieces)


def letter_names(term: Term) -> dict[Var, str]:
    """Name a term's variables A, B and so on, and `_` where one occurs once."""
    counts = Counter([part for part in subterms(term) if isinstance(part, Var)])
    shared = [variable for variable in counts if counts[variable] > 1]
    return dict.fromkeys(counts, "_") | {each: variable_name(number) for number, each in enumerate(shared)}


def format_clause(
    clause: Clause | Term,
    operators: Operators | None = None,
    *,
    one_line: bool = False,
    rename: bool = True,
    number_vars: bool = False,
) -> str:
    """Lay a clause out as `portray_clause/1` does, or on one line.

    Variables become A, B and so on, unless `rename` is off; one that occurs once becomes `_`.

    >>> from ilp.logic import Struct, Var
    >>> x, y = Var("X"), Var("Y")
    >>> body = (Struct("height", (x, y)), Struct(">", (y, 2)))
    >>> format_clause(Clause(Struct("tall", (x,)), body), one_line=True)
    'tall(A) :- height(A, B), B > 2.'
    """
    term = clause.to_term() if isinstance(clause, Clause) else clause
    writer = TermWriter(operators or STANDARD, True, False, number_vars, True, 0)
    names = letter_names(term)
    writer.names = {variable: name for variable, name in names.items() if rename or name == "_"}
    Layout(writer, one_line).clause(term)
    writer.token(".")
    return "".join(writer.pieces)


def format_goal(goal: Term, operators: Operators | None = None) -> str:
    """Write a goal, or several, on one line as they stand in a clause, under their variables' own names.

    >>> from ilp.logic import Struct, Var
    >>> format_goal(Struct(",", (Struct(">", (Var("X"), 2)), "done")))
    'X > 2, done'
    """
    writer = TermWriter(operators or STANDARD, True, False, False, True, 0)
    Layout(writer, True).body(goal)
    return "".join(writer.pieces)
