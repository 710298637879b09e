"""Writes terms and clauses as SWI-Prolog does, so that they read back the same."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping

from ilp.logic.clauses import Clause
from ilp.logic.terms import CONS, NIL, String, Struct, Term, Var, arguments, split_list, subterms
from ilp.syntax import characters
from ilp.syntax.numbers import format_number
from ilp.syntax.operators import Operators, left_priority, right_priority

_STANDARD = Operators()
_ARGUMENT = 999
_BRANCHES = (";", "->", "*->")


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

    >>> write_term(Struct("-", (1, Struct("-", ("Tom", -2)))))
    "1-('Tom'- -2)"
    """
    writer = _Writer(operators or _STANDARD, quoted, ignore_ops, number_vars, spacing, max_depth)
    writer.portray = portray
    if names:
        writer.names.update(names)
    writer.write(term, priority, priority < _ARGUMENT)
    return "".join(writer.pieces)


def variable_name(number: int) -> str:
    """Return the name that `numbervars/3` gives: A to Z, then A1 to Z1, and so on."""
    return chr(ord("A") + number % 26) + (format_number(number // 26) if number >= 26 else "")


def letter_names(term: Term) -> dict[Var, str]:
    """Name a term's variables A, B and so on, and `_` where one occurs once."""
    counts = Counter([part for part in subterms(term) if isinstance(part, Var)])
    shared = [variable for variable in counts if counts[variable] > 1]
    return dict.fromkeys(counts, "_") | {each: variable_name(number) for number, each in enumerate(shared)}


class _Part:
    """A term that is yet to be written: the highest priority allowed, and whether it is an operand."""

    def __init__(self, term: Term, priority: int, depth: int, is_operand: bool) -> None:
        self.term = term
        self.priority = priority
        self.depth = depth
        self.is_operand = is_operand


class _Writer:
    """Collects the tokens of terms, with a space wherever two would otherwise read as one."""

    def __init__(
        self,
        operators: Operators,
        quoted: bool,
        ignore_ops: bool,
        number_vars: bool,
        spacing: bool,
        depth: int,
    ) -> None:
        self.operators = operators
        self.prefixes = operators.prefixes
        self.infixes = operators.infixes
        self.postfixes = operators.postfixes
        self.quoted = quoted
        self.ignore_ops = ignore_ops
        self.number_vars = number_vars
        self.comma = ", " if spacing else ","
        self.max_depth = depth
        self.names: dict[Var, str] = {}
        self.portray: Callable[[Term], str | None] | None = None
        self.taken: set[str] = set()
        self.pieces: list[str] = []
        self.steps: list[_Part | str | tuple[str]] = []  # or punctuation, or an infix operator
        self.last = " "
        self.after_prefix = ""

    def write(self, term: Term, priority: int, is_operand: bool) -> None:
        self._term(term, priority, 1, is_operand)
        while self.steps:
            step = self.steps.pop()
            if isinstance(step, _Part):
                part = step
                self._term(part.term, part.priority, part.depth, part.is_operand)
            elif isinstance(step, str):
                self.punctuate(step)
            else:
                self._infix(step[0])

    def _later(self, term: Term, priority: int, depth: int, is_operand: bool) -> None:
        self.steps.append(_Part(term, priority, depth, is_operand))

    def punctuate(self, text: str) -> None:
        self.pieces.append(text)
        self.last = text[len(text) - 1]
        self.after_prefix = ""

    def token(self, text: str) -> bool:
        """Write a token, and tell whether it needed a space before it."""
        if not text:
            return False
        spaced = self.last not in " (,[" and self._would_join(text[0])
        if spaced:
            self.pieces.append(" ")
        self.punctuate(text)
        return spaced

    def _would_join(self, first: str) -> bool:
        last = self.last
        if self.after_prefix and (first in "({" or (self.after_prefix == "-" and first.isdigit())):
            return True
        if characters.is_alphanumeric(last):
            return characters.is_alphanumeric(first) or first == "{" or (first == "'" and last.isdigit())
        return characters.is_symbol(first) if characters.is_symbol(last) else last == first and last in "'\""

    def atom(self, name: str) -> str:
        return characters.quote(name, "'") if self.quoted and characters.needs_quotes(name) else name

    def _term(self, term: Term, priority: int, depth: int, is_operand: bool) -> None:
        if 0 < self.max_depth < depth:
            self.token("...")
        elif self.portray is not None and (shown := self.portray(term)) is not None:
            self.token(shown)
        elif isinstance(term, str):
            self._bracket_if(is_operand and self._is_operator(term))
            self.token(self.atom(term))
        elif isinstance(term, Struct):
            self._compound(term, priority, depth + 1)
        elif isinstance(term, Var):
            self.token(self.names.get(term) or self._name(term))
        elif isinstance(term, String):
            self.token(characters.quote(term.text, '"') if self.quoted else term.text)
        else:
            self.token(f"{term}" if type(term) is int and term.bit_length() < 64 else format_number(term))

    def _is_operator(self, name: str) -> bool:
        return name in self.infixes or name in self.prefixes or name in self.postfixes

    def _name(self, variable: Var) -> str:
        name = variable.name
        if variable.serial:
            name += f"{'' if name.startswith('_') else '_'}{variable.serial}"
        while name in self.taken:
            name += "_"
        self.taken.add(name)
        self.names[variable] = name
        return name

    def _bracket_if(self, needed: bool) -> None:
        if needed:
            self.token("(")
            self.steps.append(")")

    def _compound(self, term: Struct, priority: int, depth: int) -> None:
        name, args = term.name, term.args
        if name == CONS and len(args) == 2:
            self._list(term, depth)
        elif name == "$VAR" and self.number_vars and len(args) == 1 and (text := _numbered(args[0])):
            self.token(text)
        elif name == "{}" and len(args) == 1 and not self.ignore_ops:
            self.token("{")
            self.steps.append("}")
            self._later(args[0], 1200, depth, False)
        elif self.ignore_ops or not self._operation(name, args, priority, depth):
            self.token(self.atom(name))
            self.punctuate("(")
            self.steps.append(")")
            for position in range(len(args) - 1, -1, -1):
                self._later(args[position], _ARGUMENT, depth, False)
                if position:
                    self.steps.append(self.comma)

    def _operation(self, name: str, args: tuple[Term, ...], priority: int, depth: int) -> bool:
        """Write a term in operator notation, if it has one."""
        if len(args) == 2 and (operator := self.infixes.get(name)):
            self._bracket_if(operator[0] > priority)
            self._later(args[1], self._right_priority(operator, args[1]), depth, True)
            self.steps.append((name,))
            self._later(args[0], left_priority(operator), depth, True)
        elif len(args) == 1 and (operator := self.prefixes.get(name)):
            self._bracket_if(operator[0] > priority)
            self.token(self.atom(name))
            self.after_prefix = name
            self._later(args[0], self._right_priority(operator, args[0]), depth, True)
        elif len(args) == 1 and (operator := self.postfixes.get(name)):
            self._bracket_if(operator[0] > priority)
            self._later(name, 1200, 0, False)
            self._later(args[0], left_priority(operator), depth, True)
        else:
            return False
        return True

    def _right_priority(self, operator: tuple[int, str], operand: Term) -> int:
        """Bracket a left-associative operand of the same priority, which would take the operator over."""
        if isinstance(operand, Struct) and operator[1].endswith("y"):
            table = self.infixes if len(operand.args) == 2 else self.postfixes
            inner = table.get(operand.name)
            if inner and left_priority(inner) == inner[0] == operator[0]:
                return operator[0] - 1
        return right_priority(operator)

    def _infix(self, name: str) -> None:
        if name == "," or name == "|":
            self.punctuate(name + self.comma[1:])
        elif self.token(self.atom(name)):
            self.punctuate(" ")

    def _list(self, term: Struct, depth: int) -> None:
        items, tail = split_list(term)
        room = max(self.max_depth - depth + 1, 1)
        if self.max_depth and len(items) > room:
            items, tail = items[:room], "..."
        self.token("[")
        self.steps.append("]")
        if tail != NIL:
            self._later(tail, _ARGUMENT, depth + len(items), False)
            self.steps.append("|")
        for position in range(len(items) - 1, -1, -1):
            self._later(items[position], _ARGUMENT, depth + position, False)
            if position:
                self.steps.append(self.comma)


def _numbered(argument: Term) -> str:
    """Return the variable name that `'$VAR'(Argument)` stands for, if any."""
    if isinstance(argument, int):
        return variable_name(argument) if argument >= 0 else f"S_{format_number(-argument)}"
    is_name = isinstance(argument, str) and argument.isidentifier() and characters.needs_quotes(argument)
    return str(argument) if is_name else ""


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

    >>> x, y = Var("X"), Var("Y")
    >>> body = (Struct("height", (x, y)), Struct(">", (y, 2)))
    >>> format_clause(Clause(Struct("tall", (x,)), body), one_line=True)
    'tall(A) :- height(A, B), B > 2.'
    """
    term = clause.to_term() if isinstance(clause, Clause) else clause
    writer = _Writer(operators or _STANDARD, True, False, number_vars, True, 0)
    names = letter_names(term)
    writer.names = {variable: name for variable, name in names.items() if rename or name == "_"}
    _Layout(writer, one_line).clause(term)
    writer.token(".")
    return "".join(writer.pieces)


def format_goal(goal: Term, operators: Operators | None = None) -> str:
    """Write a goal, or several, on one line as they stand in a clause, under their variables' own names.

    >>> format_goal(Struct(",", (Struct(">", (Var("X"), 2)), "done")))
    'X > 2, done'
    """
    layout = _Layout(_Writer(operators or _STANDARD, True, False, False, True, 0), True)
    layout.steps.append((goal, 0, 1000))
    layout.finish()
    return "".join(layout.writer.pieces)


class _Layout:
    """Writes a clause's body a goal a line, with its control structures indented."""

    DEEPEST = 200  # columns; beyond them, indentation would make the text grow with the square of the depth

    def __init__(self, writer: _Writer, one_line: bool) -> None:
        self.writer = writer
        self.one_line = one_line
        self.steps: list[str | tuple[Term, int, int]] = []

    def clause(self, term: Term) -> None:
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
        self.finish()

    def finish(self) -> None:
        while self.steps:
            step = self.steps.pop()
            if isinstance(step, str):
                self.writer.punctuate(step)
            else:
                self._goal(step[0], step[1], step[2])

    def _break(self, column: int) -> str:
        return " " if self.one_line else "\n" + " " * min(column, self.DEEPEST)

    def _goal(self, goal: Term, column: int, priority: int) -> None:
        name, args = (goal.name, goal.args) if isinstance(goal, Struct) else ("", ())
        infix = self.writer.operators.infix(name) if len(args) == 2 else None
        if infix and name == "," and priority >= 1000:
            self.steps += ((args[1], column, 1000), "," + self._break(column), (args[0], column, _ARGUMENT))
        elif infix and name == ",":
            self.steps += (")" if self.one_line else self._break(column) + ")", (goal, column + 2, 1000))
            self.steps.append("(" if self.one_line else "( ")
        elif infix and name in _BRANCHES and infix == _STANDARD.infix(name):
            self._branches(name, args, column, priority, infix)
        elif name == "\\+" and len(args) == 1 and self.writer.operators.prefix(name) == (900, "fy"):
            self.steps += ((args[0], column + 3, 900), "\\+ ")
        elif infix and self.one_line and 700 <= infix[0] <= min(priority, _ARGUMENT):
            self.writer.write(args[0], left_priority(infix), True)
            self.writer.punctuate(f" {self.writer.atom(name)} ")
            self.writer.write(args[1], right_priority(infix), True)
        else:
            self.writer.write(goal, min(priority, _ARGUMENT), True)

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
