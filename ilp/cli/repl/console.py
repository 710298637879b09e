"""How the top level talks with a pipe; `terminal.py` does the same with a person."""

import sys

from ilp.cli.program import Program
from ilp.syntax.grammar import END_OF_TEXT
from ilp.syntax.tokens import sentence_tokens

MOST_ANSWERS = 1000


class Console:
    """Reads standard input. Nobody is there to ask for more answers, so it gives them all."""

    interactive = False
    max_depth = 0  # at which an answer is cut short
    line = 0  # the number of lines read

    def __init__(self, program: Program) -> None:
        self.program = program

    def greet(self) -> None:
        """Say hello, if anyone is listening."""

    def read(self, prompt: str) -> str:
        """Return lines up to one that finishes a sentence; raise `EOFError` if there are none."""
        sys.stdout.flush()
        lines: list[str] = []
        while line := sys.stdin.readline() if sys.stdin else "":
            self.line += 1
            # A transcript may still hold the keys that asked for more answers.
            lines.append("\n" if not lines and not line.strip("; \t\r\n") else line)
            if (len(lines) == 1 or "." in line) and is_finished("".join(lines)):
                break
        if not lines:
            raise EOFError
        return "".join(lines)

    def wants_more(self, answer: str, count: int, has_variables: bool) -> bool:
        """Show answer number `count`, which may not be the last, and tell whether to look for the next."""
        more = has_variables and count < MOST_ANSWERS
        self.program.say(answer + (" ;" if more else "."))
        if has_variables and not more:
            self.program.warn(f"stopped after {MOST_ANSWERS} answers; `ilp query` prints them all")
        return more

    def conclude(self, answer: str) -> None:
        """Show the last word on a query."""
        self.program.say(f"{answer}.")

    def at_port(self, line: str) -> str:
        """Show a line of a trace, and return what to do next."""
        self.program.say(line)
        return "creep"


def is_finished(text: str) -> bool:
    """Tell whether a text ends with a whole sentence, or holds only layout.

    >>> is_finished("X = 'a. b"), is_finished("X = a. % done")
    (False, True)
    """
    tokens = sentence_tokens(text, 0)
    while tokens[-1].type != END_OF_TEXT:
        tokens = sentence_tokens(text, tokens[-1].end)
    return len(tokens) == 1
