"""Turns terms into tokens, with the quotes, brackets and spaces that they need to read back the same."""

from __future__ import annotations

from collections.abc import Callable

from ilp.logic.terms import CONS, NIL, String, Struct, Term, Var, split_list
from ilp.syntax import characters
from ilp.syntax.numbers import format_number
from ilp.syntax.operators import Operators, left_priority, right_priority

STANDARD = Operators()
ARGUMENT = 999  # the highest priority of an argument


class _Part:
    """A term that is yet to be written: the highest priority allowed, and whether it is an operand."""

    def __init__(self, term: Term, priority: int, depth: int, is_operand: bool) -> None:
        self.term = term
        self.priority = priority
        self.depth = depth
        self.is_operand = is_operand


class TermWriter:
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
        """Write a term, in brackets if its priority is higher than that given."""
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
        """Write a text with no space before it."""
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
        """Return an atom's text."""
        name = _exact(name)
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
            self.token(_exact(self.names.get(term) or self._name(term)))
        elif isinstance(term, String):
            self.token(characters.quote(_exact(term.text), '"') if self.quoted else _exact(term.text))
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
        name, args = _exact(term.name), term.args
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
                self._later(args[position], ARGUMENT, depth, False)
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
            self._later(tail, ARGUMENT, depth + len(items), False)
            self.steps.append("|")
        for position in range(len(items) - 1, -1, -1):
            self._later(items[position], ARGUMENT, depth + position, False)
            if position:
                self.steps.append(self.comma)


def _exact(text: str) -> str:
    """Compiled code takes no subclass of `str`, such as NumPy's."""
    return text if type(text) is str else str.__str__(text)


def _numbered(argument: Term) -> str:
    """Return the variable name that `'$VAR'(Argument)` stands for, if any."""
    if isinstance(argument, int):
        return variable_name(argument) if argument >= 0 else f"S_{format_number(-argument)}"
    is_name = isinstance(argument, str) and argument.isidentifier() and characters.needs_quotes(argument)
    return str(argument) if is_name else ""


def variable_name(number: int) -> str:
    """Return the name that `numbervars/3` gives: A to Z, then A1 to Z1, and so on."""
    return chr(ord("A") + number % 26) + (format_number(number // 26) if number >= 26 else "")
