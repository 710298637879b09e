"""Lets threads take turns at one engine."""

from _thread import RLock
from collections import deque
from types import TracebackType

from ilp.api.functions import Raised
from ilp.engine.engine import Engine
from ilp.engine.errors import PrologError
from ilp.engine.query import Query
from ilp.errors import IlpError


class Turn:
    """Whoever is inside `with turn` has the engine, and may enter again, as a Python predicate does."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._lock = RLock()
        self._depth = 0
        self._abandoned: deque[Query] = deque()
        self._raised = engine.part(Raised)

    def __enter__(self) -> None:
        self._lock.acquire()
        self._depth += 1

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        original = self._raised.original(error) if isinstance(error, PrologError) else None
        self._leave()
        if original is not None:
            raise original from original.__cause__

    def abandon(self, query: Query) -> None:
        """Close a query now, or once the engine is free: a finalizer may run in the middle of anything."""
        self._abandoned.append(query)
        if self._lock.acquire(blocking=False):
            self._depth += 1
            self._leave()

    def _leave(self) -> None:
        try:
            if self._depth == 1:
                self._close_abandoned()
                if not self._engine.program.machines:
                    self._raised.exceptions.clear()
        finally:
            self._depth -= 1
            self._lock.release()

    def _close_abandoned(self) -> None:
        while self._abandoned:
            try:
                self._abandoned.popleft().close()
            except IlpError as error:
                self._engine.warn(f"the clean-up of an abandoned query raised: {error}")
