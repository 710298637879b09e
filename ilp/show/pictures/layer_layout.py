"""An acyclic graph in layers (Sugiyama, Tagawa and Toda, 1981), with few crossings and short edges."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from statistics import fmean

_SWEEPS = 8
_LANE = 14  # the breadth that an edge takes in a layer that it passes


def layered(
    levels: Sequence[int], breadths: Sequence[float], edges: Sequence[tuple[int, int]]
) -> tuple[list[float], list[list[float]]]:
    """Return each node's centre, and where each edge passes each layer between its ends."""
    level_of, breadth_of, routes = list(levels), list(breadths), []
    for start, end in edges:
        passed = range(levels[start] + 1, levels[end])
        routes.append([start, *range(len(level_of), len(level_of) + len(passed)), end])
        level_of += passed
        breadth_of += [_LANE] * len(passed)
    layers: list[list[int]] = [[] for _ in range(max(levels) + 1)]
    above: list[list[int]] = [[] for _ in level_of]
    below: list[list[int]] = [[] for _ in level_of]
    for node, level in enumerate(level_of):
        layers[level].append(node)
    for upper, lower in (pair for route in routes for pair in pairwise(route)):
        above[lower].append(upper)
        below[upper].append(lower)
    centres = [0.0] * len(level_of)

    def settle(layer: list[int], *sides: Sequence[Sequence[int]], reorder: bool) -> None:
        wishes = {
            node: fmean([centres[each] for side in sides for each in side[node]] or [centres[node]])
            for node in layer
        }
        if reorder:
            layer.sort(key=wishes.__getitem__)
        places = _apart([wishes[node] for node in layer], [breadth_of[node] for node in layer])
        for node, centre in zip(layer, places, strict=True):
            centres[node] = centre

    for _ in range(_SWEEPS):
        for layer in layers:
            settle(layer, above, reorder=True)
        for layer in reversed(layers):
            settle(layer, below, reorder=True)
    for layer in layers * _SWEEPS:
        settle(layer, above, below, reorder=False)
    return centres[: len(levels)], [[centres[each] for each in route[1:-1]] for route in routes]


def _apart(wishes: Sequence[float], breadths: Sequence[float]) -> list[float]:
    """Return the centres, in this order, that are nearest to the wishes: those that collide move as one.

    >>> _apart([0, 0, 9], [2, 2, 2])
    [-1.0, 1.0, 9.0]
    """
    least = [end - each / 2 for end, each in zip(accumulate(breadths), breadths, strict=True)]
    blocks: list[tuple[float, int]] = []  # the sum of the shifts that its members wish for, and their number
    for wish, place in zip(wishes, least, strict=True):
        total, count = wish - place, 1
        while blocks and blocks[-1][0] / blocks[-1][1] > total / count:
            earlier, more = blocks.pop()
            total, count = total + earlier, count + more
        blocks.append((total, count))
    shifts = (total / count for total, count in blocks for _ in range(count))
    return [place + shift for place, shift in zip(least, shifts, strict=True)]
