"""The clock that a learner looks at, and the progress that it reports."""

import math
import time
from collections.abc import Callable
from typing import Literal, NamedTuple

Stop = Literal["timeout", "interrupt"]


class Progress(NamedTuple):
    """How far a learner has come: `clauses` so far cover `covered` of the `total` examples to be covered."""

    clauses: int
    covered: int
    total: int


class OutOfTime(Exception):
    """The time limit has passed. Learners catch it, and give the best that they have."""


class Watch:
    """A time limit, counted from now, and a listener for progress; either may be absent.

    >>> Watch().check()
    """

    def __init__(
        self, seconds: float | None = None, report: Callable[[Progress], None] | None = None
    ) -> None:
        self._deadline = None if seconds is None else time.monotonic() + seconds
        self._report = report

    def check(self) -> None:
        """Raise `OutOfTime` once the limit has passed."""
        if self._deadline is not None and time.monotonic() >= self._deadline:
            raise OutOfTime

    def left(self) -> float:
        """Return the seconds until the limit, which may be infinite."""
        return math.inf if self._deadline is None else self._deadline - time.monotonic()

    def follow(self, other: Watch) -> None:
        """Take on the time limit of another watch."""
        self._deadline = other._deadline

    def within(self, seconds: float) -> Watch:
        """Return a watch with the same listener whose limit is this far off, if that is sooner."""
        return Watch(seconds, self._report) if seconds < self.left() else self

    def silent(self) -> Watch:
        """Return a watch with the same limit and no listener."""
        watch = Watch()
        watch._deadline = self._deadline
        return watch

    def report(self, progress: Progress) -> None:
        """Tell the listener how far the learner has come."""
        if self._report is not None:
            self._report(progress)


def stop_of(error: OutOfTime | KeyboardInterrupt) -> Stop:
    """Name what cut a search short."""
    return "timeout" if isinstance(error, OutOfTime) else "interrupt"
