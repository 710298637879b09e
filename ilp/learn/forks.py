"""Copies of this process that apply one function to the items that they are sent.

A copy starts with all that the process has loaded, at no cost, and nothing that it changes comes back.
"""

import ctypes
import gc
import os
import signal
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe, wait
from typing import Any, NoReturn

STALL = 2.0  # seconds without any CPU time, after which a copy is taken to wait for ever
_PR_SET_PDEATHSIG = 1
_LIBC = ctypes.CDLL(None)
_FORKING = threading.Lock()  # once filelock has been used, it refuses a fork while another is under way


class Forks[T, R]:
    """Up to `count` copies, which must be closed.

    An item whose copy raises an error, is killed or stalls is done again here. So errors come as they would
    with no copies, and so do the results if none can be made. A copy stalls if it needs a lock that another
    thread held when it was made, since it has only the thread that made it.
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
            except OSError, RuntimeError:
                self._count = len(self._pids)
        return next((line for line in self._pids if line not in self._busy), None)

    def _collect(self) -> Iterator[tuple[int, tuple[R, ...]]]:
        """Wait for some replies. That of a lost copy is empty."""
        before = {line: _cpu_seconds(self._pids[line]) for line in self._busy}
        ready = wait(list(self._busy), STALL)
        for line, ticket in list(self._busy.items()):
            if line in ready:
                yield ticket, self._reply(line)
            elif not ready and _cpu_seconds(self._pids[line]) == before[line]:
                yield ticket, self._lose(line)

    def _reply(self, line: Connection) -> tuple[R, ...]:
        del self._busy[line]
        try:
            reply: tuple[R, ...] = line.recv()
        except EOFError, OSError:
            return self._lose(line)
        return reply

    def _lose(self, line: Connection) -> tuple[()]:
        self._dismiss(line)
        self._count -= 1  # the next might meet the same lack of memory, or the same lock
        return ()

    def _fork(self) -> None:
        (ours, theirs), parent = Pipe(), os.getpid()
        # Ctrl-C stays blocked in the copy. It reaches this process, which then ends them all.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            # Python warns of the stall that we recover from. `catch_warnings` is not safe among threads.
            warnings.filterwarnings("ignore", ".*multi-threaded", DeprecationWarning, __name__)
            with _FORKING:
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


def _cpu_seconds(pid: int) -> float | None:
    """Return the CPU time that a process has had, unless it is gone."""
    clock = ctypes.c_int()
    with suppress(OSError):
        if not _LIBC.clock_getcpuclockid(pid, ctypes.byref(clock)):
            return time.clock_gettime(clock.value)
    return None


def _serve(function: Callable[[Any], object], line: Connection, parent: int) -> NoReturn:
    try:
        _LIBC.prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL))
        gc.freeze()  # or the collector would write to, and so copy, every page that is shared
        while os.getppid() == parent:
            item = line.recv()
            try:
                line.send((function(item),))
            except Exception:
                line.send(())
    finally:
        os._exit(0)
