"""Runs a case at both its sizes, and checks each result."""

import math
import re
import subprocess
import tempfile
import zlib
from pathlib import Path

import numpy as np

from benchmarks.suite.case import WAYS, Bench, Wrong, require
from benchmarks.suite.contenders import last_resort
from benchmarks.suite.results import Result, Run
from benchmarks.timing import run_process
from ilp import IlpError

GROWTH = 10
LEAD = 8  # a peer is stopped once it has taken so many times our longest run
LEAST_LIMIT = 4


def run_case(case, seed, scale, limit, peers):
    """Measure a case. Its input depends on the seed and its own name, and not on which others run."""
    small = max(round(case.size * scale), 1)
    runs = []
    for size in (small, small * GROWTH):
        chance = np.random.default_rng([seed, zlib.crc32(case.name.encode())])
        with tempfile.TemporaryDirectory() as folder:
            contenders = list(filter(None, case.prepare(Bench(Path(folder), size, chance, peers))))
            runs.append(_race(contenders, folder, limit))
    return Result(case.name, small * GROWTH, case.unit, seed, *runs)


def _race(contenders, folder, limit):
    ours = [measure(each, folder, limit) for each in contenders if each.name in WAYS]
    others = [each for each in contenders if each.name not in WAYS] or [last_resort()]
    limit = min(limit, max(LEAST_LIMIT, math.ceil(LEAD * max(each.whole for each in ours))))
    return [*ours, *(measure(each, folder, limit) for each in others)]


def measure(contender, folder, limit):
    """Run a contender once, and say how long it took and whether that counts."""
    try:
        process = run_process(contender.command, stdin=contender.stdin, folder=folder, limit=limit)
    except (OSError, subprocess.TimeoutExpired) as error:
        return Run(contender.name, contender.is_baseline, 0, 0, 0, fault=str(error)[-200:])
    starts, times = (
        [float(each) for each in re.findall(rf"(?m)^@{mark} (\S+)$", process.errors)]
        for mark in ("start", "took")
    )
    if times:
        whole, job = starts[0] + times[0], min(times)
    else:
        whole, job = process.seconds, process.seconds - sum(starts[:1])
    run = Run(contender.name, contender.is_baseline, whole, job, process.megabytes)
    if process.status is None:
        return run._replace(is_stopped=True)
    try:
        require(process.status == contender.status, f"status {process.status}: {process.errors[-300:]}")
        contender.check(Path(folder, contender.file).read_text() if contender.file else process.output)
    except (Wrong, IlpError, LookupError, OSError, ValueError) as error:
        return run._replace(fault=" ".join(str(error).split())[:400])
    return run
