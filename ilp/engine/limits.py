"""The budget of a query."""

import math
import time
from typing import NamedTuple

from ilp.engine.errors import BudgetExceeded
from ilp.engine.machine import Machine
from ilp.version import is_compiled


class Limits(NamedTuple):
    """Running out of inferences or seconds ends a query; running out of memory raises a resource error."""

    inferences: int | None = None
    seconds: float | None = None
    memory: int = 1 << 30  # bytes


UNLIMITED = Limits()

# Returns and built-ins count no inference, so a loop such as `nat(N) :- nat(M), N is M + 1` can take minutes
# over a small budget. An isolated call is therefore charged for its processor time too, at a rate that is
# dozens of times slower than the engine's.
_SECONDS_PER_INFERENCE = 5e-6 if is_compiled() else 5e-4
_UNTIMED = 4096  # inferences before the clock starts


class Budget:
    """Ends a query that has used up its inferences or time, or those of the query that started it."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.outer: tuple[Budget, int] | None = None  # with the inferences that it has used
        self.deadline = time.monotonic() + (math.inf if limits.seconds is None else limits.seconds)
        self.clocked_from: float | None = None

    def check(self, m: Machine) -> None:
        """Raise `BudgetExceeded` if it is due. As Python code, this also gives other threads their turn."""
        budget, count = self, m.inferences()
        while True:
            most, seconds, _ = budget.limits
            if most is not None:
                if _UNTIMED <= count <= most and m.engine.isolated and budget._is_too_slow(most):
                    m.fuelled += most + 1 - count
                    count = most + 1
                if count > most:
                    raise BudgetExceeded(f"the limit of {most:,} inferences was reached")
                m.limit_fuel(min(most - count, m.fuel))
            if seconds is not None and time.monotonic() > budget.deadline:
                raise BudgetExceeded(f"the time limit of {seconds:g} s was reached")
            if budget.outer is None:
                return
            budget, used = budget.outer
            count += used

    def _is_too_slow(self, inferences: int) -> bool:
        now = time.thread_time()
        if self.clocked_from is None:
            self.clocked_from = now
        return now - self.clocked_from > inferences * _SECONDS_PER_INFERENCE


def impose(m: Machine, limits: Limits) -> Budget:
    """Make a fresh machine keep to a budget."""
    budget = Budget(limits)
    m.alarms.append(budget.check)
    return budget
