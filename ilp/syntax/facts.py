"""The fast path for data: ground facts without operators, read a character at a time.

It never reports an error. At anything else it stops, and leaves that sentence to the general reader.
"""

from __future__ import annotations

from typing import Any

from ilp.logic.terms import NIL, String, Struct, make_list
from ilp.syntax.characters import SYMBOLS, needs_quotes, unquote
from ilp.syntax.grammar import token_pattern
from ilp.syntax.mistake import Mistake
from ilp.syntax.numbers import number_value
from ilp.syntax.operators import Syntax
from ilp.syntax.sentences import FactRun, Sentence

BATCH = 4096
_NESTED = 64  # in a batch; more would live long enough to keep Python's cycle collector busy


class FactScanner:
    """Reads the facts that follow `position`, which is on `line`, and moves both past them."""

    def __init__(self, text: str, syntax: Syntax) -> None:
        self.text = text
        self.size = len(text)
        self.syntax = syntax
        self.position = 0
        self.line = 1
        self.is_flat = True

    def scan(self) -> list[Sentence | FactRun]:
        """Return the next batch, in which each predicate's facts keep their order; empty if there is none."""
        items: list[Sentence | FactRun] = []
        runs: dict[tuple[str, int], Any] = {}
        nested = 0
        for _ in range(BATCH):
            self._skip_layout()
            position, line = self.position, self.line
            name = self._head()
            args = None if name is None else self._arguments()
            if name is None or args is None or not self._full_stop():
                self.position, self.line = position, line
                break
            predicate = (name, len(args))
            if not self.is_flat:
                runs.pop(predicate, None)
                items.append(Sentence(Struct(name, tuple(args)), line, {}, []))
                nested += 1
                if nested == _NESTED:
                    break
                continue
            run = runs.get(predicate)
            if run is None:
                run = runs[predicate] = FactRun(name, len(args), [], [])
                items.append(run)
            run.values.extend(args)
            run.lines.append(line)
        return items

    def _peek(self, offset: int) -> str:
        return self.text[offset] if offset < self.size else "\x1a"

    def _skip_layout(self) -> str:
        """Move to the next token, and return its first character."""
        while True:
            char = self._peek(self.position)
            if char == "\n":
                self.line += 1
            elif char == "%":
                while self.position + 1 < self.size and self.text[self.position + 1] != "\n":
                    self.position += 1
            elif char not in " \t\r":
                return char
            self.position += 1

    def _head(self) -> Any:
        """Read a name and its `(`. Only words will do, since `':-'(a, b)` is no fact."""
        name = self._constant()
        if not isinstance(name, str) or self._peek(self.position) != "(" or not name[:1].isalpha():
            return None
        self.position += 1
        return name

    def _full_stop(self) -> bool:
        if self._skip_layout() != "." or self._peek(self.position + 1) not in " \t\r\n%\x1a":
            return False
        self.position += 1
        return True

    def _arguments(self) -> list[Any] | None:
        """Read up to the `)` that closes the head. `functor` is None inside a list."""
        self.is_flat = True
        functor: str | None = ""
        items: list[Any] = []
        outer: list[tuple[str | None, list[Any]]] = []
        while True:
            if self._skip_layout() == "[":
                self.position += 1
                if self._skip_layout() != "]":
                    outer.append((functor, items))
                    functor, items = None, []
                    continue
                self.position += 1
                term: Any = NIL
            else:
                term = self._constant()
                if term is None:
                    return None
            if self._peek(self.position) == "(" and isinstance(term, str):
                self.position += 1
                outer.append((functor, items))
                functor, items = term, []
                continue
            while True:
                items.append(term)
                char = self._skip_layout()
                self.position += 1
                if char == ",":
                    break
                if (char != "]") if functor is None else (char != ")"):
                    return None
                if not outer:
                    return items
                self.is_flat = False
                term = make_list(items) if functor is None else Struct(functor, tuple(items))
                functor, items = outer.pop()

    def _constant(self) -> Any:
        """Read an atom, a number or a string; the caller rejects it if more of its token follows."""
        char = self._peek(self.position)
        if "a" <= char <= "z" or char > "\x7f":
            return self._word()
        if "0" <= char <= "9":
            return self._number()
        if char == "-" and "0" <= self._peek(self.position + 1) <= "9":
            self.position += 1
            number = self._number()
            return None if number is None else -number
        if char == "'":
            return self._quoted(char)
        if char == '"' and self.syntax.double_quotes == "string":
            text = self._quoted(char)
            return None if text is None else String(text)
        return self._token("NAME") if char in SYMBOLS else None

    def _word(self) -> Any:
        start = end = self.position
        is_ascii = True
        while True:
            char = self._peek(end)
            if char > "\x7f":
                is_ascii = False
            elif not ("a" <= char <= "z" or "0" <= char <= "9" or "A" <= char <= "Z" or char == "_"):
                break
            end += 1
        self.position = end
        word = self.text[start:end]
        return word if is_ascii or (word.isidentifier() and not needs_quotes(word)) else None

    def _number(self) -> Any:
        start = end = self.position
        value = 0
        while end - start < 18 and "0" <= self._peek(end) <= "9":
            value = value * 10 + ord(self._peek(end)) - 48
            end += 1
        is_float = self._peek(end) == "." and "0" <= self._peek(end + 1) <= "9"
        if is_float:
            end += 1
            while "0" <= self._peek(end) <= "9":
                end += 1
        if self._peek(end) not in ",)]":
            return self._token("NUMBER")
        self.position = end
        if is_float:
            return float(self.text[start:end])
        return value

    def _quoted(self, mark: str) -> Any:
        start = end = self.position + 1
        while self._peek(end) != mark and self._peek(end) not in "\\\n\x1a":
            end += 1
        if self._peek(end) != mark or self._peek(end + 1) == mark:
            return self._token("QUOTED")
        self.position = end + 1
        return self.text[start:end]

    def _token(self, kind: str) -> Any:
        """Read one of the rarer forms with the grammar's own terminal."""
        found = token_pattern().match(self.text, self.position)
        if found is None or found.lastgroup != kind:
            return None
        token = found[kind]
        self.position = found.end()
        if kind == "NAME":
            return token
        self.line += token.count("\n")
        try:
            return number_value(token, 0) if kind == "NUMBER" else unquote(token, 0)
        except Mistake:
            return None
