"""Copies of this process that apply one function to the items that they are sent.

A copy starts with all that the process has loaded, at no cost, and nothing that it changes comes back.
"""

from __future__ import annotations

import ctypes
import gc
import os
import signal
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe, wait
from typing import Any, Generic, NoReturn, TypeVar

T = TypeVar("T")
R = TypeVar("R")

_PR_SET_PDEATHSIG = 1


class Forks(Generic[T, R]):
    """Up to `count` copies, which must be closed.

    An item whose copy raises an error, or is killed, is done again here. So errors come as they would with
    no copies, and so do the results if none can be made.
    """

    def __init__(self, function: Callable[[T], R], count: int) -> None:
        self._function = function
        self._count = count
        self._pids: dict[Connection, int] = {}
        self._busy: dict[Connection, int] = {}  # the ticket of each one's item
        self._tickets = 0

    def map(self, items: Sequence[T]) -> Iterator[R]:
        """Yield each item's result, in order. What an earlier call left unread is dropped."""
        waiting = deque(enumerate(items, self._tickets))
        self._tickets += len(items)
        replies: dict[int, tuple[R, ...]] = {}
        for ticket, item in list(waiting):
            while ticket not in replies:
                self._hand_out(waiting)
                if self._busy:
                    replies.update(self._collect())
                else:
                    replies[waiting.popleft()[0]] = ()
            self._hand_out(waiting)
            reply = replies.pop(ticket)
            yield reply[0] if reply else self._function(item)

    def close(self) -> None:
        """End the copies, whatever they are doing."""
        for line in list(self._pids):
            self._dismiss(line)

    def _hand_out(self, waiting: deque[tuple[int, T]]) -> None:
        while waiting and (line := self._idle()):
            self._busy[line], item = waiting.popleft()
            with suppress(ConnectionError):  # its death is noticed when the reply is read
                line.send(item)

    def _idle(self) -> Connection | None:
        if len(self._busy) == len(self._pids) < self._count:
            try:
                self._fork()
            except OSError:
                self._count = len(self._pids)
        return next((line for line in self._pids if line not in self._busy), None)

    def _collect(self) -> Iterator[tuple[int, tuple[R, ...]]]:
        ready = wait(list(self._busy))
        for line in [line for line in self._busy if line in ready]:
            ticket = self._busy.pop(line)
            try:
                yield ticket, line.recv()
            except (EOFError, OSError):
                self._dismiss(line)
                self._count -= 1  # most likely memory ran out
                yield ticket, ()

    def _fork(self) -> None:
        (ours, theirs), parent = Pipe(), os.getpid()
        # Ctrl-C stays blocked in the copy. It reaches this process, which then ends them all.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            with warnings.catch_warnings():
                # A copy only computes, so it takes no lock that a notebook's other threads may hold.
                warnings.simplefilter("ignore", DeprecationWarning)
                pid = os.fork()
            if not pid:
                _serve(self._function, theirs, parent)
            self._pids[ours] = pid
        finally:
            theirs.close()
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def _dismiss(self, line: Connection) -> None:
        self._busy.pop(line, None)
        pid = self._pids.pop(line)
        with suppress(ProcessLookupError, ChildProcessError):  # a host program may reap children itself
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)
        line.close()


def _serve(function: Callable[[Any], object], line: Connection, parent: int) -> NoReturn:
    try:
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL))
        gc.freeze()  # or the collector would write to, and so copy, every page that is shared
        while os.getppid() == parent:
            item = line.recv()
            try:
                line.send((function(item),))
            except Exception:
                line.send(())
    finally:
        os._exit(0)
