"""Copies of the process give the results and errors of none, and never outlive it."""

import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import ilp
from ilp.data.files import locked
from ilp.learn import parallel
from ilp.learn.parallel import CAN_FORK, Crew, Workers

pytestmark = pytest.mark.skipif(not CAN_FORK, reason="processes are not forked here")


def pids(workers, count=4, seconds=0):
    return list(workers.share(lambda _: time.sleep(seconds) or os.getpid(), range(count)))


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except FileNotFoundError, ProcessLookupError:
        return False


def test_results_come_in_order_and_the_copies_end():
    delays = [0.05, 0, 0.02, 0, 0]
    results = list(Workers(3).share(lambda delay: time.sleep(delay) or (delay, os.getpid()), delays))
    copies = {pid for _, pid in results}
    assert [delay for delay, _ in results] == delays
    assert len(copies) == 3 and not any(map(is_running, copies))


def test_only_long_work_is_shared_unasked(monkeypatch):
    assert set(pids(Workers(None))) == {os.getpid()}
    monkeypatch.setattr(parallel, "LONG", 0.01)
    monkeypatch.setattr(Workers, "cores", lambda _: 2)
    first, *rest = pids(Workers(None), seconds=0.02)
    assert first == os.getpid() not in rest


def test_an_error_comes_in_its_turn():
    results = Workers(2).share(lambda divisor: 6 // divisor, [1, 2, 0, 3])
    assert [next(results), next(results)] == [6, 3]
    with pytest.raises(ZeroDivisionError):
        next(results)


def test_the_work_of_a_killed_copy_is_done_here():
    here = os.getpid()

    def fragile(number):
        if number % 3 == 1 and os.getpid() != here:
            os.kill(os.getpid(), signal.SIGKILL)
        return -number

    assert list(Workers(2).share(fragile, range(9))) == [-number for number in range(9)]


def test_work_stays_here_where_no_copy_can_be_made(monkeypatch):
    def refuse():
        raise BlockingIOError

    monkeypatch.setattr(os, "fork", refuse)
    assert set(pids(Workers(2))) == {os.getpid()}
    monkeypatch.setattr(parallel, "CAN_FORK", False)
    monkeypatch.delattr(os, "fork")
    assert set(pids(Workers(2))) == {os.getpid()} and Workers(2).is_remote and not Workers(None).is_remote


def test_a_batch_that_is_left_unread_does_not_leak_into_the_next():
    with Crew(Workers(2), lambda number: time.sleep(0.01 * (number == 1)) or number) as crew:
        assert next(crew.map(range(6))) == 0
        assert list(crew.map([7, 8, 9])) == [7, 8, 9]


@pytest.mark.filterwarnings("error")
def test_a_copy_that_waits_for_another_threads_lock_is_given_up(monkeypatch):
    from ilp.learn import forks

    monkeypatch.setattr(forks, "STALL", 0.05)
    lock = threading.Lock()

    def guarded(number):
        if number:
            with lock:
                pass
        return os.getpid()

    with ThreadPoolExecutor(1) as other:
        other.submit(lock.acquire).result()
        results = Workers(2).share(guarded, range(4))
        assert next(results) != os.getpid()
        other.submit(lock.release).result()
        assert list(results) == [os.getpid()] * 3


def test_a_copy_that_computes_for_long_is_kept(monkeypatch):
    from ilp.learn import forks

    def busy(_):
        while time.process_time() < 0.4:
            pass
        return os.getpid()

    monkeypatch.setattr(forks, "STALL", 0.3)
    assert os.getpid() not in list(Workers(2).share(busy, range(2)))


@pytest.mark.filterwarnings("error")
def test_threads_may_each_have_copies(tmp_path):
    with locked(tmp_path / "cases.pl"):  # from now on, filelock watches every fork
        pass

    def negated(first):
        return list(Workers(2).share(lambda number: (-number, os.getpid()), range(first, first + 20)))

    with ThreadPoolExecutor(4) as threads:
        results = [each for batch in threads.map(negated, range(0, 160, 20)) for each in batch]
    assert [value for value, _ in results] == [-number for number in range(160)]
    assert not any(is_running(pid) for _, pid in results)


def test_a_python_predicate_is_not_copied_unasked(monkeypatch):
    monkeypatch.setattr(parallel, "LONG", 0)
    monkeypatch.setattr(Workers, "cores", lambda _: 2)
    here = os.getpid()
    kb = ilp.KnowledgeBase().add("pos(t(2)). pos(t(4)). pos(t(6)). neg(t(1)). neg(t(3)). neg(t(5)).")
    kb.predicate("even/1", lambda number: os.getpid() == here and number % 2 == 0)
    assert "t(A) :- even(A).  % 3 pos, 0 neg" in str(kb.learn("t/1"))


BUSY = """
import os
from ilp.learn.parallel import Workers
def spin(_):
    os.write(1, b"%d\\n" % os.getpid())
    sum(range(10**12))  # never lets another thread or a signal handler run
try:
    list(Workers(2).share(spin, range(4)))
except KeyboardInterrupt:
    print("interrupted")
"""


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
def test_no_copy_outlives_the_process(ending):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", BUSY], text=True, start_new_session=True, **pipes) as run:
        try:
            copies = [int(run.stdout.readline()) for _ in range(2)]
            (os.killpg if ending == signal.SIGINT else os.kill)(run.pid, ending)
            assert run.communicate(timeout=20) == ("interrupted\n" * (ending == signal.SIGINT), "")
        except BaseException:
            os.killpg(run.pid, signal.SIGKILL)
            raise
    deadline = time.monotonic() + 10
    while any(map(is_running, copies)):
        assert time.monotonic() < deadline
        time.sleep(0.01)
