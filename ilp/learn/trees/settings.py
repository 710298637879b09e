"""The settings of ID3 and C4.5, which differ only in their defaults."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ilp.data.tables.table import Attribute
from ilp.errors import IlpError
from ilp.learn.tabular.hypothesis import Settings, setting

Criterion = Literal["gain", "ratio", "cost"]
Unknown = Literal["fractions", "commonest"]
Pruning = Literal["none", "pessimistic", "reduced-error"]

_CRITERION = "What chooses a test: gain, gain ratio, or gain squared over cost."
_UNKNOWN = "Where a row without a value goes: down every branch in part, or down the commonest."
_PRUNING = "How the grown tree is pruned."
_MIN_CASES = "A test needs two branches with at least this many rows."
_CHARGE = "Charge a numeric test the bits that it takes to name its threshold, and avoid cuts near the ends."


@dataclass(frozen=True, kw_only=True)
class C45Settings(Settings):
    """C4.5 as in its eighth release."""

    criterion: Criterion = setting("ratio", _CRITERION)
    costs: str | None = setting(None, "What attributes cost, as outlook=10,wind=2; the rest cost 1.")
    unknown: Unknown = setting("fractions", _UNKNOWN)
    binary: bool = setting(False, "Test one nominal value against the rest, with no branch for each.")
    charge_thresholds: bool = setting(True, _CHARGE)
    min_cases: float = setting(2.0, _MIN_CASES)
    min_coverage: float | None = setting(None, "The fewest rows that a rule may cover.")
    max_length: int | None = setting(None, "The most tests on a path: the tree's depth.")
    min_gain: float | None = setting(None, "The least gain for which a node is split.")
    significance: float | None = setting(None, "The level, such as 0.99, of a chi-square test of each split.")
    pruning: Pruning = setting("pessimistic", _PRUNING)
    confidence: float = setting(0.25, "The confidence of pessimistic estimates; less prunes more.")
    raising: bool = setting(True, "Let pessimistic pruning replace a node by its largest subtree.")
    holdout: float = setting(1 / 3, "The share of the rows that reduced-error pruning holds out.")
    rules: bool = setting(False, "Turn the tree into a simplified list of rules.")

    def __post_init__(self) -> None:
        for name in ("min_cases", "min_coverage", "max_length", "min_gain", "seed"):
            self.require(name, 0)
        self.require("significance", 0, 0.999999)
        self.require("confidence", 1e-6, 0.5)
        self.require("holdout", 0.01, 0.9)

    def costs_of(self, attributes: Sequence[Attribute]) -> list[float]:
        """Return the cost of each attribute."""
        costs = {attribute.name: 1.0 for attribute in attributes}
        for name, text in _pairs(self.costs or ""):
            if name not in costs:
                raise IlpError(f"costs names {name!r}, but the attributes are {', '.join(costs)}")
            try:
                costs[name] = float(text)
            except ValueError:
                costs[name] = math.nan
            if not 0 < costs[name] < math.inf:
                raise IlpError(f"the cost of {name} must be a number above 0, not {text!r}")
        return [costs[attribute.name] for attribute in attributes]


@dataclass(frozen=True, kw_only=True)
class ID3Settings(C45Settings):
    """ID3 as courses teach it: plain gain, and a tree that fits its rows as well as a tree can."""

    criterion: Criterion = setting("gain", _CRITERION)
    unknown: Unknown = setting("commonest", _UNKNOWN)
    charge_thresholds: bool = setting(False, _CHARGE)
    min_cases: float = setting(0.0, _MIN_CASES)
    pruning: Pruning = setting("none", _PRUNING)


def _pairs(costs: str) -> list[tuple[str, str]]:
    parts = [part.rpartition("=") for part in costs.split(",") if part.strip()]
    if not all(sign for _, sign, _ in parts):
        raise IlpError(f"costs must look like outlook=10,wind=2, not {costs!r}")
    return [(name.strip(), cost.strip()) for name, _, cost in parts]
