"""Writes the goals and clauses of a tree: briefly, and with the same name for a variable throughout."""

from collections.abc import Iterable
from pathlib import PurePath
from typing import Any

from ilp.logic.clauses import conjunction
from ilp.logic.terms import Struct, Term, Var
from ilp.proof.theory import Source
from ilp.syntax.operators import Operators
from ilp.syntax.term_writer import variable_name
from ilp.syntax.writer import format_clause, format_goal

_ROOM = 200  # compound terms in one goal, in a small tree
_ALL_ROOM = 2_000_000  # and in all of a large one
_CLAUSE_WIDTH = 90


class GoalWriter:
    """The machine's variables, and those of negations, become `_A`, `_B` and so on as they are met."""

    def __init__(self, operators: Operators | None) -> None:
        self.operators = operators
        self._names: dict[Var, Var] = {}
        self._clauses: dict[int, tuple[Source, str]] = {}

    def goal(self, goal: Term, among: int = 1) -> str:
        """Write one of so many goals; the more there are, the less of a large one is shown."""
        return format_goal(self._abridged(goal, max(min(_ROOM, _ALL_ROOM // among), 4)), self.operators)

    def bindings(self, bindings: Iterable[tuple[Var, Term]], among: int = 1) -> str:
        """Write `X = a, Y = b`."""
        return ", ".join(self.goal(Struct("=", pair), among) for pair in bindings)

    def goals(self, goals: Iterable[Term], among: int = 1) -> str:
        """Write a conjunction."""
        return self.goal(conjunction(list(goals)), among)

    def clause(self, source: Source) -> str:
        """Write a clause on one line."""
        if id(source) not in self._clauses:
            self._clauses[id(source)] = source, format_clause(source.clause, self.operators, one_line=True)
        return self._clauses[id(source)][1]

    def brief(self, source: Source) -> str:
        """Write the start of a clause."""
        text = self.clause(source)
        return text if len(text) <= _CLAUSE_WIDTH else text[: _CLAUSE_WIDTH - 4] + " ..."

    def facts(self, source: Source | None) -> dict[str, Any]:
        """Return what JSON says of a clause."""
        if source is None:
            return dict.fromkeys(["clause", "predicate", "number", "file", "line"])
        known = {"number": source.number or None, "file": source.file or None, "line": source.line or None}
        return {"clause": self.clause(source), "predicate": str(source.name), **known}

    def _abridged(self, term: Term, room: int) -> Term:
        """Keep the compound terms nearest the top, and put `...` for the others."""
        parts: list[Term] = [term]
        starts: dict[int, int] = {}  # where the arguments of each kept compound term are
        for position, part in enumerate(parts):
            if isinstance(part, Var):
                parts[position] = self._name(part)
            elif isinstance(part, Struct) and len(starts) < room:
                starts[position] = len(parts)
                parts += part.args
            elif isinstance(part, Struct):
                parts[position] = Var("...")
        for position, start in reversed(starts.items()):
            part = parts[position]
            assert isinstance(part, Struct)
            parts[position] = Struct(part.name, tuple(parts[start : start + len(part.args)]))
        return parts[0]

    def _name(self, variable: Var) -> Var:
        if variable.name not in ("_", "_G"):
            return variable
        return self._names.setdefault(variable, Var("_" + variable_name(len(self._names))))


def place(source: Source, *, brief: bool = False) -> str:
    """Say where a clause comes from; `brief` leaves out the folder."""
    if not source.file:
        return "asserted"
    if not source.line:
        return "learned"
    file = PurePath(source.file).name if brief else source.file
    return f"{' '.join(file.splitlines())}:{source.line}"
