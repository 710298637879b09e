"""Checks of a run's output."""

import re
from functools import cache

import numpy as np

import ilp
from benchmarks.suite.case import require


def prints(*parts):
    """The output has each of some texts."""

    def check(output):
        for part in parts:
            require(str(part) in output, f"{part} is missing from {output[:100]!r}")

    return check


def is_just(value):
    """The last word or number of the output, apart from the REPL's `true`, is a value."""

    def check(output):
        words = [word for word in re.findall(r"\w+", output[-200:]) if word != "true"]
        require(words[-1:] == [str(value)], f"expected {value}, found {output[-100:]!r}")

    return check


def score(found, sample):
    """Return the share of a sample's classes that are found, or of a numeric target's variance."""
    truth = sample.columns["class"]
    require(len(found) == len(truth), f"{len(found)} answers for {len(truth)} rows")
    if truth.dtype.kind == "U":
        return np.mean(np.array(found) == truth)
    return 1 - np.mean((np.array(found, float) - truth) ** 2) / truth.var()


def labels(sample, least):
    """The output is a label for each row of a sample, and scores at least so much."""

    def check(output):
        found = score(output.split(), sample)
        require(found >= least, f"it scores {found:.3f}, and needs {least}")

    return check


def model(bench, sample, least):
    """The output is a model that scores at least so much on a sample."""

    @cache
    def check(output):
        bench.write("learned.pl", output)
        found = ilp.load(bench.folder / "learned.pl").predict(sample.columns, on_warning=ignore)
        labels(sample, least)(" ".join(map(str, found)))

    return check


def ignore(warning):
    """Listen to warnings, and say nothing."""
