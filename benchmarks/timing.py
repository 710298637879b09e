"""CPU time of a function, and CPU time and peak memory of a process."""

import os
import signal
import subprocess
import sys
import time
from typing import NamedTuple

# A child's peak memory counts its parent's, so the command is started from this small process.
LAUNCHER = """
import os, resource, sys
limit = int(sys.argv[1])
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_CPU, (limit, limit))
_, status, used = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ), 0)
megabytes = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
print("\\n", used.ru_utime + used.ru_stime, megabytes, os.waitstatus_to_exitcode(status), file=sys.stderr)
"""
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "POLARS_MAX_THREADS"], "1")
# With these set, start-up would be the time to compile every import, and each write a call to the system.
AS_USERS_RUN = dict.fromkeys(["PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED"], "")
PATIENCE = 15  # seconds on the clock for each of CPU time, before a process is taken to hang


class Process(NamedTuple):
    """A finished process. Its status is None if it was stopped at its limit."""

    seconds: float
    megabytes: float
    status: int | None
    output: str
    errors: str


def timed(job, *, runs=1, seconds=0.0):
    """Return a job's least CPU time and its result, repeating it for so many runs and so many seconds."""
    times = []
    while len(times) < runs or sum(times) < seconds:
        start = time.process_time()
        result = job()
        times.append(time.process_time() - start)
    return min(times), result


def run_process(command, *, stdin="", folder=None, limit=3600):
    """Run a command, with numerical libraries on one thread, for at most `limit` whole CPU seconds."""
    launcher = [sys.executable, "-S", "-E", "-c", LAUNCHER, str(limit), *map(str, command)]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    environment = os.environ | ONE_THREAD | AS_USERS_RUN
    with subprocess.Popen(
        launcher, **pipes, cwd=folder, env=environment, encoding="utf-8", errors="replace", process_group=0
    ) as process:
        try:
            output, errors = process.communicate(stdin, timeout=limit * PATIENCE)
        except BaseException:
            os.killpg(process.pid, signal.SIGKILL)
            raise
    if process.returncode:
        raise OSError(f"{command[0]} did not start: {errors.splitlines()[-1]}")
    errors, _, last = errors.rstrip().rpartition("\n")
    seconds, megabytes, status = map(float, last.split())
    is_stopped = status != 0 and seconds > 0.9 * limit
    return Process(seconds, megabytes, None if is_stopped else int(status), output, errors)
