"""What was measured, the ratios that follow from it, and its JSON."""

import json
from typing import NamedTuple

from benchmarks.suite.case import WAYS

INSTANT = 1e-5  # the clocks tell no shorter times apart


class Run(NamedTuple):
    """One contender on one input, in CPU seconds."""

    name: str
    is_baseline: bool
    whole: float  # from the start of the process to the end of the first job
    job: float  # the least time of the job alone
    megabytes: float
    is_stopped: bool = False  # at its limit, so its times are lower bounds
    fault: str = ""  # why it does not count


class Ratio(NamedTuple):
    """One of our ways beside the fastest other contender."""

    ours: Run
    theirs: Run

    @property
    def speed(self):
        """How many times faster ours is."""
        way = self.ours.name
        return seconds(self.theirs, way) / seconds(self.ours, way)


def seconds(run, way):
    """Return the time that counts for a way: the library's leaves out start-up and set-up on both sides."""
    return max(run.job if way == "library" else run.whole, INSTANT)


def ratios(runs):
    """Return each way's ratio to the fastest peer, or to a baseline if no peer's result counts."""
    counting = [each for each in runs if not each.fault]
    others = [each for each in counting if each.name not in WAYS]
    others = [each for each in others if not each.is_baseline] or others
    return {
        ours.name: Ratio(ours, min(others, key=lambda each: (each.is_stopped, seconds(each, ours.name))))
        for ours in counting
        if ours.name in WAYS and others
    }


class Result(NamedTuple):
    """A case's runs on its small input and on the large one, which has `size` units."""

    name: str
    size: int
    unit: str
    seed: int
    small: list[Run]
    large: list[Run]

    @property
    def worst(self):
        """Our least speed against the others, or 0 if a run of ours failed."""
        speeds = [each.speed for runs in (self.small, self.large) for each in ratios(runs).values()]
        return 0 if self.has_failed else min(speeds, default=0)

    @property
    def has_failed(self):
        """Whether a run of ours was wrong or was stopped."""
        return any(each.fault or each.is_stopped for each in self.small + self.large if each.name in WAYS)

    @property
    def has_peer(self):
        """Whether it is measured against a system that does the same job."""
        return any(not each.theirs.is_baseline for each in ratios(self.large).values())

    @property
    def growth(self):
        """The large input's time over the small one's, by the way that has least start-up in it."""
        pairs = {one.name: (one, ten) for one, ten in zip(self.small, self.large, strict=True)}
        way = next(each for each in reversed(WAYS) if each in pairs)
        small, large = pairs[way]
        return seconds(large, way) / seconds(small, way)


def save(results, path):
    """Write results as JSON."""
    records = [
        each._asdict() | {part: [run._asdict() for run in getattr(each, part)] for part in ("small", "large")}
        for each in results
    ]
    path.write_text(json.dumps(records, indent=1) + "\n")


def load(path):
    """Read what `save` wrote."""
    return [
        Result(**each | {part: [Run(**run) for run in each[part]] for part in ("small", "large")})
        for each in json.loads(path.read_text())
    ]
