"""The answers to a query from Python."""

from collections import deque
from typing import Any, TextIO

from ilp.api.turns import Turn
from ilp.api.values import to_python
from ilp.display import Displayed
from ilp.engine.engine import Engine
from ilp.engine.limits import Limits
from ilp.engine.query import Query
from ilp.errors import IlpError
from ilp.logic.terms import Term, Var


class Answers(Displayed):
    """An iterator of dictionaries from variables' names to values, each found when it is asked for.

    It is true if another answer follows. It may be closed, used in a `with` block, or just dropped.
    """

    def __init__(
        self,
        engine: Engine,
        turn: Turn,
        goal: Term,
        columns: list[tuple[str, Var]],
        given: dict[Var, Term],
        limits: Limits,
        output: TextIO | None,
    ) -> None:
        self._query: Query | None = None
        self.engine = engine
        self._turn = turn
        self._start: tuple[Term, Limits] | None = goal, limits
        self._columns = columns
        self._given = given
        self._output = output
        self._ahead: deque[dict[str, Any]] = deque()  # found, and not yet taken
        self._error: Exception | None = None  # what `preview` met after those
        self._found = 0
        self._running = self._closed = False

    @property
    def inferences(self) -> int:
        """The inferences made so far."""
        return self._query.inferences if self._query else 0

    def __iter__(self) -> Answers:
        return self

    def __next__(self) -> dict[str, Any]:
        with self._turn:
            if self._ahead:
                return self._ahead.popleft()
            if (answer := self._step(closing=False)) is None:
                raise StopIteration
            return answer

    def __bool__(self) -> bool:
        with self._turn:
            if not self._ahead and (answer := self._step(closing=False)) is not None:
                self._ahead.append(answer)
            return bool(self._ahead)

    def __str__(self) -> str:
        return repr(self)  # a search is too much for a line in a log

    def preview(self, count: int) -> tuple[list[dict[str, Any]], Exception | None]:
        """Return the next answers and any error that ends them; iterating still meets all of these."""
        with self._turn:
            try:
                while len(self._ahead) < count and (answer := self._step(closing=False)) is not None:
                    self._ahead.append(answer)
            except KeyboardInterrupt:
                self._error = IlpError("the query was interrupted")
            except Exception as error:
                self._error = error
            return list(self._ahead)[:count], self._error

    @property
    def taken(self) -> bool:
        """Whether iterating has passed over any answer, or the query was closed."""
        return self._closed or self._found > len(self._ahead)

    def close(self) -> None:
        """Give up the remaining answers, and run the clean-up goals that waited on them."""
        with self._turn:
            self._start = self._error = None
            self._ahead.clear()
            self._closed = True
            self._step(closing=True)

    def _step(self, closing: bool) -> dict[str, Any] | None:
        if self._running:
            raise IlpError("a predicate cannot ask for the answers of the query that called it")
        if (error := self._error) is not None:
            self._error = None
            raise error
        engine = self.engine
        if self._start is not None:
            (goal, limits), self._start = self._start, None
            self._query = Query(engine, goal, limits)
        if (query := self._query) is None:
            return None
        outer, self._running = engine.output, True
        if self._output is not None:
            engine.output = self._output
        try:
            if closing:
                query.close()
            if not query.advance():
                return None
        finally:
            engine.output, self._running = outer, False
        self._found += 1
        bindings = query.bindings()
        if not query.may_have_more():
            query.close()
        return self._answer(bindings)

    def _answer(self, bindings: dict[Var, Term]) -> dict[str, Any]:
        if self._given:
            bindings = self._given | bindings
        return {name: to_python(bindings[variable]) for name, variable in self._columns}

    def __enter__(self) -> Answers:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def __del__(self) -> None:
        if self._query is not None and self._query.machine is not None:
            self._turn.abandon(self._query)
