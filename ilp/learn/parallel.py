"""Where independent pieces of work run: in this process, in copies of it, or on a Dask cluster."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from numbers import Integral
from typing import Self
lazy import resource
lazy from concurrent.futures import BrokenExecutor

lazy from joblib import Parallel, cpu_count, delayed, parallel_config

from ilp.errors import IlpError
lazy from ilp.learn.dask_backend import connected
lazy from ilp.learn.forks import Forks

CAN_FORK = sys.platform == "linux"  # the system libraries of macOS do not survive a fork
LONG = 0.5  # seconds of work, after which it is shared out unasked


@dataclass(frozen=True)
class Workers:
    """So many cores, or the cluster of a scheduler. -1 is every core; so is None, once work proves long.

    A piece of work must depend on its arguments alone: it may run anywhere, and more than once.
    """

    jobs: int | None = 1
    scheduler: str | None = None

    def __post_init__(self) -> None:
        jobs = self.jobs
        if jobs is not None and not (isinstance(jobs, Integral) and (jobs >= 1 or jobs == -1)):
            raise IlpError(f"jobs must be 1 or more, or -1 for one on each core, not {jobs!r}")
        if self.scheduler is not None and not (isinstance(self.scheduler, str) and self.scheduler.strip()):
            raise IlpError(f"the scheduler must be an address, as tcp://HOST:PORT, not {self.scheduler!r}")

    @property
    def is_alone(self) -> bool:
        """Whether everything runs in this process."""
        return self.jobs == 1 and self.scheduler is None

    @property
    def is_remote(self) -> bool:
        """Whether `map` sends its work to processes that have not loaded what this one has."""
        return self.scheduler is not None or not (CAN_FORK or self.jobs in (1, None))

    @property
    def patience(self) -> float:
        """The seconds for which work stays on one core."""
        return float("inf") if self.jobs == 1 else LONG if self.jobs is None else 0

    def cores(self) -> int:
        """Return how many cores to use, of those that a container or the system allows this process."""
        if self.jobs is not None and self.jobs > 0:
            return min(self.jobs, 4 * (os.cpu_count() or 1))
        return int(cpu_count())

    def map[T, R](self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        """Yield a function's result for each item, in order. If `is_remote`, both are pickled.

        >>> list(Workers().map(abs, [-1, 2]))
        [1, 2]
        """
        if not self.is_remote:
            yield from self.share(function, list(items))
            return
        with self.employed():
            yield from Parallel(return_as="generator", batch_size=1)(map(delayed(function), items))

    def share[T, R](
        self, function: Callable[[T], R], items: Sequence[T], is_long: bool = False
    ) -> Iterator[R]:
        """Do as `map` does, but on this machine, and pickle only the results."""
        crew: Crew[int, R] = Crew(self, lambda number: function(items[number]), is_long)
        with crew:
            yield from crew.map(range(len(items)))

    @contextmanager
    def employed(self) -> Iterator[None]:
        """Send here whatever is given to joblib meanwhile."""
        if self.scheduler is not None:
            with connected(self.scheduler) as backend, parallel_config(backend, n_jobs=-1):
                yield
            return
        try:
            # Large arrays would otherwise arrive read-only, which the compiled kernels do not take.
            with parallel_config("loky", n_jobs=1 if self.jobs is None else self.cores(), max_nbytes=None):
                yield
        except BrokenExecutor:
            raise IlpError(
                "a worker process was killed, perhaps for lack of memory; use fewer jobs"
            ) from None


class Crew[T, R]:
    """Applies one function to batch after batch of items: here at first, and then in copies of this process.

    The copies last until the `with` ends, and keep their caches. Items and results are pickled, so whatever
    changes after the first batch must be in the items. A code that the engine makes in a copy means nothing
    here. Where a process cannot be forked, all is done here.

    >>> with Crew(Workers(2), abs) as crew:
    ...     list(crew.map([-1, 2])), list(crew.map([-3]))
    ([1, 2], [3])
    """

    def __init__(self, workers: Workers, function: Callable[[T], R], is_long: bool = False) -> None:
        self._workers = workers
        self._function = function
        self._patience = workers.patience if CAN_FORK else float("inf")
        self._patience -= LONG * is_long  # the caller knows as much already
        self._forks: Forks[T, R] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._forks:
            self._forks.close()

    def map(self, items: Sequence[T]) -> Iterator[R]:
        """Yield each item's result, in order; the caller may stop reading."""
        for done, item in enumerate(items):
            if self._patience <= 0 and done + 1 < len(items):
                yield from self._hired().map(items[done:])
                return
            started = time.monotonic()
            result = self._function(item)
            self._patience -= time.monotonic() - started
            yield result

    def _hired(self) -> Forks[T, R]:
        if self._forks is None:
            count = self._workers.cores()
            if self._workers.jobs is None:
                count = min(count, _copies_that_fit())
            self._forks = Forks(self._function, count if count > 1 else 0)
        return self._forks


def _copies_that_fit() -> int:
    """Return how many processes as large as this one has been would fill half of the memory."""
    peak = 1024 * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // (2 * peak)
