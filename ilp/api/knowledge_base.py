"""A Prolog program that Python can load, change and query."""

from collections.abc import Callable
from functools import partial
from io import StringIO
from os import PathLike
from typing import Any, NamedTuple, TextIO, TypeVar, overload

from ilp.api import functions
from ilp.api.answers import Answers
from ilp.api.consulting import consult_files, consult_table
from ilp.api.declarations import Declarations
from ilp.api.turns import Turn
from ilp.api.values import to_term
from ilp.engine.builtins.predicates import read_indicator
from ilp.engine.engine import Engine
from ilp.engine.errors import PrologError
from ilp.engine.limits import UNLIMITED, Limits
from ilp.errors import IlpError, InputError, LoadError, python_warning
from ilp.logic.substitution import substitute
from ilp.logic.terms import Indicator, Struct, Term, Var, variables
from ilp.syntax.reader import read_term
lazy from ilp.api.explaining import Explanation, explain
lazy from ilp.api.lessons import Lessons
lazy from ilp.api.rows import flatten
lazy from ilp.learn.model import Model

Function = TypeVar("Function", bound=Callable[..., Any])

_REMEMBERED_GOALS = 1024


class _Goal(NamedTuple):
    term: Term
    names: dict[str, Var]
    columns: list[tuple[str, Var]]  # the variables that an answer shows


class KnowledgeBase:
    """A Prolog program, independent of every other. Threads that share one take turns, an answer at a time.

    The limits hold for each query that sets none of its own. In a `sandbox` the program can reach no file,
    start no process, and not halt.

    >>> kb = KnowledgeBase().add("parent(tom, bob). parent(tom, liz).")
    >>> [answer["Y"] for answer in kb.query("parent(X, Y)", X="tom")]
    ['bob', 'liz']
    """

    def __init__(
        self,
        *files: str | PathLike[str],
        sandbox: bool = False,
        encoding: str | None = None,
        timeout: float | None = None,
        max_inferences: int | None = None,
        max_memory: int | None = None,
        output: TextIO | None = None,
        on_warning: Callable[[str], None] | None = None,
    ) -> None:
        self.engine = Engine(sandbox=sandbox)
        self.engine.output = output
        self.engine.warn = on_warning or python_warning
        self.turn = Turn(self.engine)  # whoever uses `engine` directly does so inside `with kb.turn`
        self.limits = _limits(UNLIMITED, timeout, max_inferences, max_memory)
        self.engine.loader.limits = _limits(self.engine.loader.limits, timeout, max_inferences, max_memory)
        self.engine.loader.foreign = None if sandbox else partial(consult_table, self.engine)
        self.engine.part(Declarations)
        self._goals: dict[tuple[object, ...], _Goal] = {}
        self.consult(*files, encoding=encoding)

    def __repr__(self) -> str:
        return f"<KnowledgeBase of {len(self.predicates())} predicates>"

    def consult(self, *files: str | PathLike[str], encoding: str | None = None) -> KnowledgeBase:
        """Load files, again if need be. One `LoadError` lists every mistake, once the rest is loaded."""
        mistakes: list[InputError] = []
        with self.turn:
            consult_files(self.engine, files, encoding, mistakes.append)
        if mistakes:
            raise LoadError(mistakes)
        return self

    def add(self, text: object) -> KnowledgeBase:
        """Load a program's text, or a learned model; its clauses join those that are there."""
        if isinstance(text, bytes | PathLike):
            raise IlpError("add() takes a program's text; use consult() for a file")
        with self.turn:
            self.engine.consult_text(str(text))
        return self

    def assertz(self, clause: Any, /, **values: Any) -> None:
        """Add a clause at the end of its predicate, which is dynamic if it is new."""
        with self.turn:
            term = self.goal(clause, **values)
            try:
                self.engine.once(Struct("assertz", (term,)))
            except PrologError:
                # The program's owner may add to a static predicate; any other error comes again.
                self.engine.add_clause(term)

    def asserta(self, clause: Any, /, **values: Any) -> None:
        """Add a clause at the start of a dynamic predicate."""
        self.ask(Struct("asserta", (self.goal(clause, **values),)))

    def retract(self, clause: Any, /, **values: Any) -> bool:
        """Remove the first clause of a dynamic predicate that matches, and tell whether there was one."""
        return self.ask(Struct("retract", (self.goal(clause, **values),)))

    def retractall(self, head: Any, /, **values: Any) -> None:
        """Remove every clause of a dynamic predicate whose head matches."""
        self.ask(Struct("retractall", (self.goal(head, **values),)))

    def add_facts(self, name: str, rows: Any, *, missing: Any = "?") -> KnowledgeBase:
        """Add a fact for each row of an iterable, or of a pandas or Polars data frame, or else none at all.

        None and NaN become `missing`. A new predicate is dynamic.
        """
        arity, terms = flatten(rows, to_term(missing))
        if not terms:
            return self
        with self.turn:
            if Indicator(name, arity) not in self.engine.predicates():
                self.engine.declare_dynamic(Indicator(name, arity))
            if {Struct, Var}.isdisjoint(map(type, terms)):
                self.engine.add_facts(name, arity, terms)  # type: ignore[arg-type]
            else:
                for start in range(0, len(terms), arity):
                    self.engine.add_clause(Struct(name, tuple(terms[start : start + arity])))
        return self

    @overload
    def predicate(self, name: str, *, inputs: int | None = None) -> Callable[[Function], Function]: ...
    @overload
    def predicate(self, name: str, function: Function, *, inputs: int | None = None) -> Function: ...
    def predicate(self, name: str, function: Any = None, *, inputs: int | None = None) -> Any:
        """Define `name/arity` by a function of its first arguments that returns or yields the others.

        >>> kb = KnowledgeBase()
        >>> @kb.predicate("shout/2")
        ... def shout(word):
        ...     return word.upper()
        >>> kb.once("shout(hello, X)")
        {'X': 'HELLO'}
        """
        if not isinstance(name, str) or "/" not in name:
            raise IlpError('a predicate needs a name and an arity, as in kb.predicate("shout/2")')
        if function is None:
            return lambda function: self.predicate(name, function, inputs=inputs)
        with self.turn:
            functions.install(self.engine, read_indicator(self.goal(name)), function, inputs)
        return function

    def learn(self, target: str | None = None, **options: Any) -> Model:
        """Learn a predicate from its facts or examples here, and put the learned clauses in place of its own.

        The options are those of `ilp.learn`.
        """
        with self.turn:
            return self.engine.part(Lessons).learn(target, **options)

    def predicates(self) -> list[Indicator]:
        """List the program's predicates, in order of definition."""
        with self.turn:
            return self.engine.predicates()

    def query(
        self,
        goal: Any,
        /,
        *,
        timeout: float | None = None,
        max_inferences: int | None = None,
        max_memory: int | None = None,
        output: TextIO | None = None,
        **values: Any,
    ) -> Answers:
        """Return a goal's answers, lazily. Each keyword that names a variable binds it to a value.

        Past `timeout` seconds of search or `max_inferences`, `BudgetExceeded` is raised; past `max_memory`
        bytes, a resource error. What the goal writes goes to `output`.
        """
        parsed = self._read(goal)
        given = _given(parsed, values)
        term = substitute(parsed.term, given) if given else parsed.term
        limits = _limits(self.limits, timeout, max_inferences, max_memory)
        return Answers(self.engine, self.turn, term, parsed.columns, given, limits, output)

    def once(self, goal: Any, /, **keywords: Any) -> dict[str, Any] | None:
        """Return the first answer of `query`, or None."""
        with self.query(goal, **keywords) as answers:
            return next(answers, None)

    def ask(self, goal: Any, /, **keywords: Any) -> bool:
        """Tell whether a goal has an answer."""
        return self.once(goal, **keywords) is not None

    def output_of(self, goal: Any, /, **keywords: Any) -> str:
        """Return what a goal writes until it first succeeds, or fails."""
        written = StringIO()
        self.once(goal, output=written, **keywords)
        return written.getvalue()

    def explain(
        self,
        goal: Any,
        /,
        *,
        sld: bool = False,
        limit: int = 1,
        depth: int | None = None,
        size: int | None = None,
        timeout: float | None = None,
        max_inferences: int | None = None,
        **values: Any,
    ) -> Explanation:
        """Return the proofs of a goal's first `limit` answers, or why it fails; nothing is changed.

        With `sld`, return the tree of the whole search, down to `depth` steps and for `size` nodes at most.
        """
        with self.turn:
            term, limits = self.goal(goal, **values), _limits(self.limits, timeout, max_inferences, None)
            return explain(self.engine, term, limits, search=sld, limit=limit, depth=depth, size=size)

    def goal(self, goal: Any, /, **values: Any) -> Term:
        """Return the term of a text, read with this program's operators, with values for its variables."""
        parsed = self._read(goal)
        return substitute(parsed.term, _given(parsed, values)) if values else parsed.term

    def _read(self, goal: Any) -> _Goal:
        if not isinstance(goal, str):
            term = to_term(goal)
            return _goal(term, {variable.name: variable for variable in variables(term)})
        syntax = self.engine.syntax
        key = (goal, syntax.operators.changes, syntax.double_quotes, syntax.back_quotes)
        if (parsed := self._goals.get(key)) is None:
            with self.turn:
                sentence = read_term(goal, syntax, "<goal>")
            if len(self._goals) >= _REMEMBERED_GOALS:
                self._goals.clear()
            parsed = self._goals[key] = _goal(without_prompt(sentence.term), sentence.names)
        return parsed


def without_prompt(term: Term) -> Term:
    """Drop the `?-` of a query that was copied from a book."""
    return term.args[0] if isinstance(term, Struct) and (term.name, len(term.args)) == ("?-", 1) else term


def _goal(term: Term, names: dict[str, Var]) -> _Goal:
    return _Goal(term, names, [(name, variable) for name, variable in names.items() if name[:1] != "_"])


def _given(goal: _Goal, values: dict[str, Any]) -> dict[Var, Term]:
    for name in values:
        if name not in goal.names:
            raise IlpError(f"the goal has no variable {name}; it has {', '.join(goal.names) or 'none'}")
    return {goal.names[name]: to_term(value) for name, value in values.items()}


def _limits(default: Limits, seconds: float | None, inferences: int | None, memory: int | None) -> Limits:
    if seconds is None and inferences is None and memory is None:
        return default
    for name, limit in (("timeout", seconds), ("max_inferences", inferences), ("max_memory", memory)):
        if limit is not None and not (isinstance(limit, int | float) and 0 < limit < 1 << 62):
            raise IlpError(f"{name} must be a positive number, not {limit!r}")
    return Limits(
        default.inferences if inferences is None else int(inferences),
        seconds or default.seconds,
        int(memory or default.memory),
    )
