"""The program of a notebook, and the answers to its queries."""

from collections.abc import Callable, Mapping
from contextlib import closing
from itertools import islice
from math import inf
from sys import maxsize
from typing import Any

from ilp.api.knowledge_base import without_prompt
from ilp.api.replies import SHOWN, Replies
from ilp.api.toplevel import Solution, solutions
from ilp.api.values import to_term
from ilp.cli.hints import with_hint
from ilp.cli.jupyter.cells import Cells
from ilp.cli.program import Program
from ilp.cli.repl.console import Console
from ilp.cli.repl.session import Session
from ilp.engine.errors import BudgetExceeded, Halt
from ilp.errors import IlpError
from ilp.logic.substitution import substitute
from ilp.logic.terms import Struct, Term, Var, subterms, variables
from ilp.syntax.reader import Sentence, read_term
from ilp.syntax.writer import format_goal

PATIENCE = 5.0  # seconds for the answers after the first, since a search may go on for ever without one


class Notebook:
    """A knowledge base with the top level's predicates, such as learn/1, and the cells that it came from."""

    def __init__(self, values: Mapping[str, Any], show: Callable[[object], None], **settings: Any) -> None:
        self.values = values  # Python's variables
        self.show = show
        self.program = Program(**settings)
        self.session = Session(self.program, Console(self.program))
        self.kb, self.engine = self.program.kb, self.program.engine
        self.engine.loader.report = None  # so that mistakes are raised, and stop the notebook's run
        self.cells = Cells(self.engine, self._answer_in_place, self.program.say)

    def read(self, text: str, name: str) -> Sentence:
        """Read a goal, with or without its `?-` and its full stop."""
        if not text.strip():
            raise IlpError("a goal is needed, such as parent(X, Y)")
        return read_term(text, self.engine.syntax, name)

    def goal(self, sentence: Sentence) -> Term:
        """Return a query's goal with the term of Python's `name` in the place of each `$name`."""
        return _filled(without_prompt(sentence.term), self._value)

    def answer(
        self, sentence: Sentence, limit: int | None = None, timeout: float | None = None, title: str = ""
    ) -> Replies:
        """Find a query's first answers. If an error or an interrupt ends it, show those that came before."""
        goal = self.session.asked = self.goal(sentence)
        present = set(variables(goal))
        names = {name: each for name, each in sentence.names.items() if each in present and name[0] != "_"}
        limits = self.kb.limits._replace(seconds=timeout or self.kb.limits.seconds)
        patience = inf if limit or limits.seconds else PATIENCE
        found: list[Solution] = []
        try:
            with closing(solutions(self.engine, goal, names, limits, patience)) as search:
                for solution in islice(search, min(limit or 0, maxsize) or (SHOWN if names else 1)):
                    found.append(solution)
        except (IlpError, KeyboardInterrupt) as reason:
            if found and patience < inf and isinstance(reason, BudgetExceeded):
                self.program.warn(f"stopped looking for more answers after {patience:g} s; see --timeout")
            else:
                if found:
                    self.show(Replies(found, self.engine.syntax.operators, title))
                raise
        else:
            if names and not limit and len(found) == SHOWN and not found[-1].last:
                self.program.warn(f"stopped after {SHOWN} answers; %query --limit N gives more")
            if not found:
                self.program.note_failure(goal)
        finally:
            self.program.say("", end="")
        return Replies(found, self.engine.syntax.operators, title)

    def _answer_in_place(self, sentence: Sentence) -> None:
        blanks: dict[Var, Term] = {each: Var("_") for each in variables(sentence.term) if each.name == "_"}
        goal = format_goal(substitute(without_prompt(sentence.term), blanks), self.engine.syntax.operators)
        try:
            self.show(self.answer(sentence, title=f"?- {goal}."))
        except Halt:
            raise
        except IlpError as error:  # the loader adds the cell and the line
            raise IlpError(with_hint(self.engine, error)) from None

    def _value(self, name: str) -> Term:
        if name not in self.values:
            raise IlpError(f"${name} stands for a variable of Python's, but there is no {name}")
        return to_term(self.values[name])


def _filled(goal: Term, value: Callable[[str], Term]) -> Term:
    """Rebuild a goal from its leaves up; a value that is put in is not looked into."""
    built: list[Term] = []
    for part in reversed(list(subterms(goal))):
        if isinstance(part, Struct):
            part = Struct(part.name, tuple([built.pop() for _ in part.args]))
        match part:
            case Struct("$", (str(name) | Var(name),)):
                part = value(name)
        built.append(part)
    return built[0]
