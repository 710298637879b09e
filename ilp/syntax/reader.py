"""Reads Prolog text, in SWI-Prolog's dialect, a sentence at a time."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from ilp.syntax.brackets import pair_brackets
from ilp.syntax.facts import FactScanner
from ilp.syntax.grammar import END_OF_TEXT
from ilp.syntax.mistake import Mistake, PrologSyntaxError, UnfinishedText
from ilp.syntax.operators import Syntax
from ilp.syntax.precedence import TermBuilder
from ilp.syntax.sentences import FactRun, Sentence
from ilp.syntax.tokens import Token, sentence_tokens

__all__ = [
    "FactRun",
    "PrologSyntaxError",
    "Sentence",
    "Syntax",
    "UnfinishedText",
    "read_next",
    "read_program",
    "read_term",
]

_LONGEST_EXCERPT = 2000
_FOREIGN_COMMENT = re.compile(r"(#|//)[#/ ]*[^\W\d].*")
_END_OF_CLAUSE = r"\.(?=[ \t\r]*[%\n])"


def read_program(text: str, file: str, syntax: Syntax) -> Iterator[Sentence | FactRun | PrologSyntaxError]:
    """Yield a program's sentences, runs of facts and errors; a change to `syntax` holds from the next one.

    Between two sentences that are not ground facts, only the facts of each predicate keep their order.
    """
    cursor = _Cursor(text, file, syntax, 0, 1)
    if script_line := re.match(r"\ufeff?#!.*", text):
        cursor.move(script_line.end())
    facts = FactScanner(text, syntax)
    while True:
        facts.position, facts.line = cursor.position, cursor.line
        while syntax.groups_facts and (batch := facts.scan()):
            yield from batch
        cursor.position, cursor.line = facts.position, facts.line
        item = cursor.read()
        if item is None or (isinstance(item, Sentence) and item.term == "end_of_file"):
            return
        yield item


def read_next(
    text: str, start: int, file: str, syntax: Syntax, line: int = 1
) -> tuple[Sentence | PrologSyntaxError | None, int]:
    """Return the sentence at an offset, which is on `line`, and the offset after it; None at the end."""
    cursor = _Cursor(text, file, syntax, start, line)
    return cursor.read(), cursor.position


def read_term(text: str, syntax: Syntax | None = None, file: str = "<text>") -> Sentence:
    """Read a text that holds one term; its full stop is optional.

    >>> read_term("X is 1 + 2").term
    Struct(name='is', args=(Var(name='X', serial=0), Struct(name='+', args=(1, 2))))
    """
    text = str.__str__(text)  # compiled code takes no subclass, such as NumPy's
    cursor = _Cursor(text, file, syntax or Syntax(), 0, 1)
    item = cursor.read(needs_stop=False)
    if item is None:
        raise UnfinishedText("there is no term to read", file)
    if isinstance(item, PrologSyntaxError):
        raise item
    extra = sentence_tokens(text, cursor.position)[0]
    if extra.type != END_OF_TEXT:
        raise cursor.locate(Mistake("one term is expected, but more follows its full stop", extra.start))
    return item


class _Cursor:
    """A place in a text that is being read."""

    def __init__(self, text: str, file: str, syntax: Syntax, position: int, line: int) -> None:
        self.text = text
        self.file = file
        self.syntax = syntax
        self.position = position
        self.line = line

    def move(self, position: int) -> None:
        self.line += self.text.count("\n", self.position, position)
        self.position = position

    def read(self, needs_stop: bool = True) -> Sentence | PrologSyntaxError | None:
        tokens = sentence_tokens(self.text, self.position)
        first, last = tokens[0], tokens[len(tokens) - 1]
        if first.type == END_OF_TEXT:
            self.move(last.end)
            return None
        self.move(first.start)
        if not needs_stop:
            last.type = "END"
        builder = TermBuilder(self.syntax)
        try:
            pair_brackets(tokens)
            term = builder.build(tokens)
        except Mistake as mistake:
            return self._recover(mistake, tokens)
        singletons = [name for name in builder.names if name not in builder.repeated and name[0] != "_"]
        sentence = Sentence(term, self.line, builder.names, singletons)
        self.move(last.end)
        return sentence

    def _recover(self, mistake: Mistake, tokens: list[Token]) -> PrologSyntaxError:
        """Describe a mistake, and move to where the next clause seems to start."""
        if comment := _FOREIGN_COMMENT.match(self.text, tokens[0].start):
            error = self.locate(Mistake(f"a comment starts with %, not with {comment[1]}", comment.start()))
            self.move(comment.end())
            return error
        resume = tokens[len(tokens) - 1].end
        kind = UnfinishedText if tokens[len(tokens) - 1].type == END_OF_TEXT else PrologSyntaxError
        for token, following in pairwise(tokens):
            # A forgotten quote turns the following clauses inside out, so blame it and save them.
            if token.type == "UNCLOSED" or _swallows_clauses(token, following):
                mistake = Mistake(f"the quote {token.text[0]} is never closed", token.start)
                stop = re.compile(_END_OF_CLAUSE).search(self.text, token.start)
                # If later quotes failed to close this one, each would send us through the whole text again.
                if stop and not (token.type == "UNCLOSED" and self.text.find(token.text, stop.end()) >= 0):
                    resume = stop.end()
                break
        error = self.locate(mistake, kind)
        self.move(resume)
        return error

    def locate(
        self, mistake: Mistake, kind: type[PrologSyntaxError] = PrologSyntaxError
    ) -> PrologSyntaxError:
        offset = mistake.offset
        line = self.line + self.text.count("\n", self.position, offset)
        start = self.text.rfind("\n", 0, offset) + 1
        column = offset - start + 1
        excerpt = self.text[start : offset + 80].partition("\n")[0] if column < _LONGEST_EXCERPT else ""
        return kind(f"syntax error: {mistake.cause}", self.file, line, column, excerpt.rstrip("\r"))


def _swallows_clauses(token: Token, following: Token) -> bool:
    if token.type != "QUOTED" or following.type in ("COMMA", "RPAR", "RSQB"):
        return False
    return "\n" in token.text and re.search(_END_OF_CLAUSE, token.text) is not None
