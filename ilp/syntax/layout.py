"""Lays clauses out as `portray_clause/1` does."""

from __future__ import annotations

from ilp.logic.terms import Struct, Term, arguments
from ilp.syntax.operators import left_priority, right_priority
from ilp.syntax.term_writer import ARGUMENT, STANDARD, TermWriter

_BRANCHES = (";", "->", "*->")
_DEEPEST = 200  # columns; beyond them, indentation would make the text grow with the square of the depth


class Layout:
    """Writes a clause's body a goal a line, with its control structures indented."""

    def __init__(self, writer: TermWriter, one_line: bool) -> None:
        self.writer = writer
        self.one_line = one_line
        self.steps: list[str | tuple[Term, int, int]] = []

    def clause(self, term: Term) -> None:
        """Write a clause or a directive, up to its full stop."""
        name, args = (term.name, term.args) if isinstance(term, Struct) else ("", ())
        if name == ":-" and len(args) == 2 and args[1] == "true" and not _is_rule(args[0]):
            self.writer.write(args[0], 1199, False)
        elif _is_rule(term) and len(args) == 2:
            self.writer.write(args[0], 1199, True)
            self.steps += ((args[1], 4, 1000), f" {name}{self._break(4)}")
        elif _is_rule(term) and len(arguments(args[0])) == 1:  # such as `:- dynamic p/1`
            self.writer.punctuate(f"{name} ")
            self.writer.write(args[0], 1199, True)
        elif _is_rule(term):
            self.steps += ((args[0], 3, 1000), f"{name} ")
        else:
            self.writer.write(term, 1200, False)
        self._finish()

    def body(self, goal: Term) -> None:
        """Write goals that have no head."""
        self.steps.append((goal, 0, 1000))
        self._finish()

    def _finish(self) -> None:
        while self.steps:
            step = self.steps.pop()
            if isinstance(step, str):
                self.writer.punctuate(step)
            else:
                self._goal(step[0], step[1], step[2])

    def _break(self, column: int) -> str:
        return " " if self.one_line else "\n" + " " * min(column, _DEEPEST)

    def _goal(self, goal: Term, column: int, priority: int) -> None:
        name, args = (goal.name, goal.args) if isinstance(goal, Struct) else ("", ())
        infix = self.writer.operators.infix(name) if len(args) == 2 else None
        if infix and name == "," and priority >= 1000:
            self.steps += ((args[1], column, 1000), "," + self._break(column), (args[0], column, ARGUMENT))
        elif infix and name == ",":
            self.steps += (")" if self.one_line else self._break(column) + ")", (goal, column + 2, 1000))
            self.steps.append("(" if self.one_line else "( ")
        elif infix and name in _BRANCHES and infix == STANDARD.infix(name):
            self._branches(name, args, column, priority, infix)
        elif name == "\\+" and len(args) == 1 and self.writer.operators.prefix(name) == (900, "fy"):
            self.steps += ((args[0], column + 3, 900), "\\+ ")
        elif infix and self.one_line and 700 <= infix[0] <= min(priority, ARGUMENT):
            self.writer.write(args[0], left_priority(infix), True)
            self.writer.punctuate(f" {self.writer.atom(name)} ")
            self.writer.write(args[1], right_priority(infix), True)
        else:
            self.writer.write(goal, min(priority, ARGUMENT), True)

    def _branches(
        self, name: str, args: tuple[Term, ...], column: int, priority: int, operator: tuple[int, str]
    ) -> None:
        """Write `;`, `->` or `*->`. `column` is that of the goals, four to the right of their bracket."""
        if operator[0] > priority:
            opening, closing = ("(", ")") if self.one_line else ("(   ", self._break(column) + ")")
            self.steps += (closing, (Struct(name, args), column + 4, 1200), opening)
            return
        between = f" {name} " if self.one_line else self._break(column - 4) + name.ljust(4)
        self.steps += ((args[1], column, operator[0]), between, (args[0], column, operator[0] - 1))


def _is_rule(term: Term) -> bool:
    if not isinstance(term, Struct):
        return False
    return (term.name, len(term.args)) in ((":-", 2), ("-->", 2), ("=>", 2), (":-", 1), ("?-", 1))
