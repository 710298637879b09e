"""Turns tokens with paired brackets into a term, by operator precedence (Dijkstra's shunting yard).

Like SWI-Prolog, and unlike ISO, it allows any priority in an argument, as in `f(a :- b)`.
"""

from __future__ import annotations

from ilp.logic.terms import CONS, NIL, String, Struct, Term, Var, make_list
from ilp.syntax import operators
from ilp.syntax.characters import needs_quotes, unquote
from ilp.syntax.mistake import Mistake
from ilp.syntax.numbers import number_value
from ilp.syntax.operators import Syntax
from ilp.syntax.tokens import Token, describe

_ANY_PRIORITY = 1201
_NOT = (900, "fy")


class Waiting:
    """An operator that waits for its right operand; an infix one holds its left operand."""

    def __init__(self, token: Token, name: str, operator: tuple[int, str], left: Term | None) -> None:
        self.token = token
        self.name = name
        self.priority = operator[0]
        self.right = operators.right_priority(operator)
        self.left = left


class Level:
    """One pair of brackets, or the sentence itself, as far as it has been read."""

    def __init__(self, tokens: list[Token], first: int, last: int, kind: str, functor: str) -> None:
        self.tokens = tokens  # of the whole sentence
        self.first = self.next = first
        self.last = last  # the closing bracket or the full stop
        self.kind = kind  # the opening bracket's type, or ARGUMENTS, TAIL or SENTENCE
        self.functor = functor
        self.finished: list[Term] = []
        self.waiting: list[Waiting] = []
        self.operand: Term | None = None
        self.priority = 0


class TermBuilder:
    """Builds the term of one sentence, and keeps track of its variables."""

    def __init__(self, syntax: Syntax) -> None:
        self.syntax = syntax
        self.prefixes = syntax.operators.prefixes
        self.infixes = syntax.operators.infixes
        self.postfixes = syntax.operators.postfixes
        self.names: dict[str, Var] = {}
        self.repeated: set[str] = set()
        self.anonymous = 0

    def build(self, tokens: list[Token]) -> Term:
        """Return the term that the tokens spell."""
        level = Level(tokens, 0, len(tokens) - 1, "SENTENCE", "")
        outer: list[Level] = []
        while True:
            token = level.tokens[level.next]
            level.next += 1
            if level.next > level.last:
                term = self._close(level, token)
                if not outer:
                    return term
                level = outer.pop()
                level.operand = term
                level.priority = 0
            elif self._separates(level, token):
                level.finished.append(self._finish(level, token))
                if token.type == "BAR":
                    level.kind = "TAIL"
            elif level.operand is None:
                inner = self._read_operand(level, token)
                if inner is not None:
                    outer.append(level)
                    level = inner
            elif not self._read_operator(level, token, self._infix_name(level, token)):
                raise self._missing_operator(level, token)

    def _separates(self, level: Level, token: Token) -> bool:
        """Tell whether a token ends an argument or a list element."""
        if token.type != "COMMA" and token.type != "BAR":
            return False
        if level.kind == "TAIL":
            raise Mistake(f"a list has only one term after `|`, but {describe(token)} follows", token.start)
        return level.kind == "LSQB" or (level.kind == "ARGUMENTS" and token.type == "COMMA")

    def _read_operand(self, level: Level, token: Token) -> Level | None:
        """Read a token where a term must start, and return the level that it opens, if any."""
        if token.closed_at:
            return self._open(level, token, token.type, "")
        following = level.tokens[level.next]
        touching = following.start == token.end
        level.priority = 0
        if token.type == "VARIABLE":
            level.operand = self._variable(token.text)
        elif token.type == "NUMBER":
            level.operand = number_value(token.text, token.start)
        elif token.type == "QUOTED" and token.text[0] != "'":
            level.operand = self._text(token)
        elif touching and following.type == "NUMBER" and token.text == "-":
            level.next += 1
            level.operand = -number_value(following.text, following.start)
        elif token.type == "COMMA" or token.type == "BAR":
            if not self._read_operator(level, token, token.text):
                raise self._missing_operand(level, token)
        elif touching and following.type == "LPAR":
            level.next += 1
            return self._open(level, following, "ARGUMENTS", self._atom(token))
        else:
            self._read_atom(level, token, following)
        return None

    def _open(self, level: Level, bracket: Token, kind: str, functor: str) -> Level:
        inner = Level(level.tokens, level.next, bracket.closed_at, kind, functor)
        level.next = bracket.closed_at + 1
        return inner

    def _read_atom(self, level: Level, token: Token, following: Token) -> None:
        name = self._operator_name(token)
        prefix = self.prefixes.get(name)
        if prefix is None and name == "not" and self._can_only_be_operand(level, following):
            prefix = _NOT
        if prefix is not None:
            level.waiting.append(Waiting(token, name, prefix, None))
        elif not (level.waiting and self._read_operator(level, token, name)):
            level.operand = self._atom(token)

    def _can_only_be_operand(self, level: Level, token: Token) -> bool:
        """Tell whether a token after an atom would be an error; only there is `not` an operator."""
        name = self._operator_name(token)
        closes = level.next == level.last
        return not (closes or name in self.infixes or name in self.postfixes)

    def _read_operator(self, level: Level, token: Token, name: str) -> bool:
        """Take a token as an infix or postfix operator, if it can be one here."""
        operator = self.infixes.get(name) or self.postfixes.get(name)
        if operator is None:
            return False
        limit = operators.left_priority(operator)
        if level.operand is None and not self._demote(level, limit):
            return False
        self._reduce(level, limit)
        if level.priority > limit:
            raise _clash(token)
        level.waiting.append(Waiting(token, name, operator, level.operand))
        level.operand = None
        if name not in self.infixes:
            self._demote(level, _ANY_PRIORITY)
        return True

    def _demote(self, level: Level, limit: int) -> bool:
        """Let the last operator do without a right operand: as an atom, or as a postfix operator."""
        if not level.waiting:
            return False
        last: Waiting = level.waiting[len(level.waiting) - 1]
        if last.priority >= limit:
            return False
        if last.left is None:
            level.operand = last.name
            level.priority = 0
        elif last.name in self.postfixes:
            level.operand = Struct(last.name, (last.left,))
            level.priority = self.postfixes[last.name][0]
        else:
            return False
        level.waiting.pop()
        return True

    def _reduce(self, level: Level, limit: int) -> None:
        """Apply the waiting operators whose priority is within a limit."""
        while level.waiting:
            last: Waiting = level.waiting[len(level.waiting) - 1]
            if last.priority > limit:
                return
            if level.priority > last.right:
                raise _clash(last.token)
            assert level.operand is not None
            operands = (level.operand,) if last.left is None else (last.left, level.operand)
            level.operand = Struct(last.name, operands)
            level.priority = last.priority
            level.waiting.pop()

    def _finish(self, level: Level, token: Token) -> Term:
        """Return the term that ends before a token."""
        if level.operand is None and not self._demote(level, _ANY_PRIORITY):
            raise self._missing_operand(level, token)
        self._reduce(level, _ANY_PRIORITY)
        term = level.operand
        assert term is not None
        level.operand = None
        return term

    def _close(self, level: Level, token: Token) -> Term:
        """Return the term that a pair of brackets makes."""
        kind = level.kind
        if level.first == level.last and kind != "LPAR" and kind != "SENTENCE":
            return Struct(level.functor, ()) if kind == "ARGUMENTS" else NIL if kind == "LSQB" else "{}"
        term = self._finish(level, token)
        if kind == "ARGUMENTS":
            level.finished.append(term)
            return Struct(level.functor, tuple(level.finished))
        if kind == "LSQB" or kind == "TAIL":
            return make_list(level.finished, term if kind == "TAIL" else Struct(CONS, (term, NIL)))
        return Struct("{}", (term,)) if kind == "LBRACE" else term

    def _atom(self, token: Token) -> str:
        if token.type == "QUOTED":
            return unquote(token.text, token.start)
        return NIL if token.text[0] == "[" else "{}" if token.text[0] == "{" else token.text

    def _infix_name(self, level: Level, token: Token) -> str:
        """As `_operator_name`, but a quoted atom that touches a `(` can be an operator all the same."""
        following = level.tokens[level.next]
        if token.text[0] == "'" and following.type == "LPAR" and following.start == token.end:
            return self._atom(token)
        return self._operator_name(token)

    def _operator_name(self, token: Token) -> str:
        """Return the name to look up in the table; quotes that are not needed make an operator an atom."""
        if token.type == "NAME" or token.type == "COMMA" or token.type == "BAR":
            return token.text
        if token.type == "QUOTED" and token.text[0] == "'" and needs_quotes(self._atom(token)):
            return self._atom(token) or "[]"
        return "[]"  # which op/3 refuses

    def _variable(self, name: str) -> Var:
        if name == "_":
            self.anonymous += 1
            return Var("_", self.anonymous)
        variable = self.names.get(name)
        if variable is None:
            variable = self.names[name] = Var(name)
        else:
            self.repeated.add(name)
        return variable

    def _text(self, token: Token) -> Term:
        text = unquote(token.text, token.start)
        meaning = self.syntax.double_quotes if token.text[0] == '"' else self.syntax.back_quotes
        if meaning == "codes" or meaning == "chars":
            return make_list(map(ord, text) if meaning == "codes" else text)
        return text if meaning == "atom" else String(text)

    def _missing_operand(self, level: Level, token: Token) -> Mistake:
        previous = level.tokens[max(level.next - 2, level.first)]
        if previous is token:
            return Mistake(f"a term is missing before {describe(token)}", token.start)
        cause = f"a term is missing between {describe(previous)} and {describe(token)}"
        if previous.text in self.prefixes and previous.text not in self.infixes:
            cause += f"; to use this operator as an atom, write ({previous.text})"
        return Mistake(cause, token.start)

    def _missing_operator(self, level: Level, token: Token) -> Mistake:
        previous = level.tokens[level.next - 2]
        before = level.tokens[max(level.next - 3, level.first)]
        cause = f"an operator, a comma or a full stop is missing before {describe(token)}"
        if token.text == ".":
            cause = "a full stop must be followed by a space or a new line"
        elif token.type == "LPAR" and previous.type == "VARIABLE":
            cause = f"{describe(previous)} is a variable, so it cannot have arguments; start it in lower case"
        elif token.type == "LPAR" and previous.type in ("NAME", "QUOTED") and previous.end < token.start:
            cause = f"no space may stand between {describe(previous)} and its `(`"
        elif previous.text[0] in "\u2018\u2019\u201c\u201d":
            return Mistake(f"{previous.text[0]} is a typographic quote; use ' or \"", previous.start)
        elif token.text in ("<=", "=/=", "<>", "=!"):
            cause = f"{describe(token)} is not an operator; Prolog compares with =<, >=, \\= and =\\="
        elif token.type == "NAME" and not token.text[0].isalpha() and token.text not in ("!", "[]", "{}"):
            cause = f"{describe(token)} is not an infix operator; symbols that touch make one atom"
        elif before.text in self.prefixes and previous.text in self.infixes:
            return Mistake(f"to use this operator as an atom, write ({before.text})", before.start)
        elif _are_one_name(previous, token):
            cause += f"; a name of several words needs quotes: '{previous.text} {token.text}'"
        return Mistake(cause, token.start)


def _clash(token: Token) -> Mistake:
    return Mistake(f"operator priorities clash at {describe(token)}; add brackets", token.start)


def _are_one_name(first: Token, second: Token) -> bool:
    """Tell whether two words, a space apart, read like `mary ann` or `Mary Ann`."""
    words = f"{first.text} {second.text}"
    is_alike = words.islower() or (words.istitle() and min(len(first.text), len(second.text)) > 1)
    return is_alike and first.text.isalpha() and second.text.isalpha() and second.start == first.end + 1
