"""Substitutions, which map variables to terms, and renaming."""

from collections.abc import Callable, Mapping

from ilp.logic.clauses import Clause
from ilp.logic.terms import Struct, Term, Var, variables

type Substitution = Mapping[Var, Term]


def substitute(term: Term, substitution: Substitution) -> Term:
    """Replace variables, all at once; what is put in is not looked at again.

    >>> x, y = Var("X"), Var("Y")
    >>> substitute(Struct("f", (x, y)), {x: y, y: 1}) == Struct("f", (y, 1))
    True
    """
    return replace_leaves(term, lambda leaf: substitution.get(leaf, leaf) if isinstance(leaf, Var) else leaf)


def substitute_clause(clause: Clause, substitution: Substitution) -> Clause:
    """Apply a substitution to a clause's head and body."""
    body = tuple(substitute(literal, substitution) for literal in clause.body)
    return Clause(substitute(clause.head, substitution), body)


def compose(first: Substitution, second: Substitution) -> dict[Var, Term]:
    """Return the substitution that has the effect of `first` and then `second`."""
    both = {**second, **{variable: substitute(term, second) for variable, term in first.items()}}
    return {variable: term for variable, term in both.items() if term != variable}


def renaming(term: Term, *others: Term) -> dict[Var, Term]:
    """Map each variable of a term to a new one, which occurs neither in it nor in the others."""
    highest = max((variable.serial for variable in variables(Struct("", (term, *others)))), default=0)
    return {old: Var(old.name, serial) for serial, old in enumerate(variables(term), highest + 1)}


def rename_apart(term: Term, *others: Term) -> Term:
    """Return a variant of a term that shares no variable with it or with the others.

    >>> rename_apart(Var("X"), Var("X", 1))
    Var(name='X', serial=2)
    """
    return substitute(term, renaming(term, *others))


def letter(number: int) -> Var:
    """Return the variable A, B, ..., Z, A1, B1, ... of a number."""
    return Var(chr(ord("A") + number % 26) + str(number // 26 or ""))


def lettered(clause: Clause) -> Clause:
    """Name a clause's variables A, B and so on."""
    found = variables(Struct("", (clause.head, *clause.body)))
    return substitute_clause(clause, {variable: letter(number) for number, variable in enumerate(found)})


def replace_leaves(term: Term, replacement: Callable[[Term], Term]) -> Term:
    """Copy a term, replacing each variable and constant, from left to right."""
    built: list[Term] = []
    pending: list[Term | tuple[str, int]] = [term]
    while pending:
        step = pending.pop()
        if isinstance(step, Struct):
            pending += ((step.name, len(built)), *reversed(step.args))
        elif isinstance(step, tuple):  # all the arguments of a compound term are built
            name, start = step
            built[start:] = [Struct(name, tuple(built[start:]))]
        else:
            built.append(replacement(step))
    return built[0]
