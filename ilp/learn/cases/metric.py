"""The distance between two rows: a gap on each attribute, weighted, and summed as it is or in squares."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from ilp.data.tables.table import Attribute, Table, known
from ilp.errors import IlpError
from ilp.learn.arrays import Floats
from ilp.learn.cases.kernels.points import NOMINAL, NUMBER, TABULATED, Ruler

Scale = Literal["range", "standard", "none"]

LARGEST = 1e150  # a number counts as no larger than this, and a unit as no smaller than its inverse
HEAVIEST = 1e12
MOST_NODES = 2000  # in a hierarchy
_KINDS = {"ordinal": NUMBER, "hierarchical": TABULATED}


class Gauge(NamedTuple):
    """How one column is measured: its weight, and for a number or a date the difference that counts as 1."""

    column: int
    weight: float = 1.0
    unit: float = 1.0


@dataclass(frozen=True)
class Metric:
    """Euclidean if `squared`, and otherwise Manhattan. A column with no gauge is left out."""

    attributes: tuple[Attribute, ...]
    gauges: tuple[Gauge, ...]
    squared: bool

    @staticmethod
    def of(table: Table, weights: Mapping[str, float], scale: Scale, squared: bool) -> Metric:
        """Take the units from a table; an attribute weighs 1 unless `weights` names it."""
        names = [each.name for each in table.attributes]
        for name, weight in weights.items():
            if name not in names:
                raise IlpError(f"there is no attribute {name} to weigh; there are {', '.join(names)}")
            if not 0 <= weight <= HEAVIEST:
                raise IlpError(f"the weight of {name} must lie between 0 and {HEAVIEST:g}, not {weight}")
        gauges = [
            Gauge(at, float(weights.get(name, 1)), _unit(table, at, scale)) for at, name in enumerate(names)
        ]
        return Metric(table.attributes, tuple(each for each in gauges if each.weight), squared)

    @property
    def kinds(self) -> list[int]:
        """How each gauge's gaps are found."""
        attributes = (self.attributes[each.column] for each in self.gauges)
        return [NUMBER if each.is_numeric else _KINDS.get(each.kind, NOMINAL) for each in attributes]

    def points(self, table: Table) -> Floats:
        """Return a row of floats for each of a table's, with NaN for what cannot be compared."""
        points = np.empty((len(table), len(self.gauges)))
        for place, (column, _, _) in enumerate(self.gauges):
            own, cells = self.attributes[column], table.columns[column]
            if own.is_numeric:
                points[:, place] = cells.clip(-LARGEST, LARGEST)
                continue
            values = table.attributes[column].values
            listed = (
                paths(own) if own.kind == "hierarchical" else own.values if own.kind == "ordinal" else values
            )
            places = {value: at for at, value in enumerate(listed)}
            points[:, place] = np.array([*(places.get(each, np.nan) for each in values), np.nan])[cells]
        return points

    def ruler(self) -> Ruler:
        """Return what measures its points."""
        factors, starts, gaps = [], [], list[float]()
        for column, _, unit in self.gauges:
            attribute = self.attributes[column]
            starts.append(len(gaps))
            if attribute.kind == "hierarchical":
                chains = paths(attribute).values()
                gaps += [_apart(one, other) for one in chains for other in chains]
                factors.append(float(len(chains)))
            else:
                factors.append(1.0 / unit)
        whole = [np.array(each, np.int64).data for each in (self.kinds, starts)]
        real = [np.array(each, np.float64).data for each in (factors, [g.weight for g in self.gauges], gaps)]
        return Ruler(whole[0], real[0], real[1], whole[1], real[2], self.squared)


def paths(attribute: Attribute) -> dict[str, list[str]]:
    """Return each value and node of a hierarchy, with itself and the nodes above it."""
    above, found = dict(attribute.parents), dict[str, list[str]]()
    for start in sorted({*attribute.values, *above, *above.values()}):
        path = found[start] = [start]
        while path[-1] in above and above[path[-1]] not in path:
            path.append(above[path[-1]])
    if len(found) > MOST_NODES:
        raise IlpError(f"the hierarchy of {attribute.name} has over {MOST_NODES} values and nodes")
    return found


def read_weights(text: str | None) -> dict[str, float]:
    """Read attributes' weights.

    >>> read_weights("age=2, wind speed=0.5")
    {'age': 2.0, 'wind speed': 0.5}
    """
    weights = {}
    for part in text.split(",") if text else ():
        name, _, weight = part.rpartition("=")
        try:
            weights[name.strip()] = float(weight if name else "")
        except ValueError:
            raise IlpError(f"write attributes' weights as NAME=NUMBER,NAME=NUMBER, not {text!r}") from None
    return weights


def _apart(one: Sequence[str], other: Sequence[str]) -> float:
    """Return the share of two paths that they do not have in common."""
    return 1.0 - 2.0 * len(set(one) & set(other)) / (len(one) + len(other))


def _unit(table: Table, column: int, scale: Scale) -> float:
    attribute, present = table.attributes[column], known(table.columns[column])
    if attribute.kind == "ordinal":
        return float(max(len(attribute.values) - 1, 1))
    if not attribute.is_numeric or scale == "none" or not present.any():
        return 1.0
    cells, weights = table.columns[column][present].clip(-LARGEST, LARGEST), table.weights[present]
    unit = float(cells.max() - cells.min())
    if unit and scale == "standard":
        shares = weights / weights.sum()
        unit = math.sqrt(math.fsum(shares * (cells - math.fsum(shares * cells)) ** 2))
    return max(unit, 1 / LARGEST) if unit else 1.0
