"""Tidy trees (Reingold and Tilford, 1981): subtrees are pushed together until their outlines touch.

A forest is each node's parent, or -1, with parents first. The time is linear, and nothing recurses.
"""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(slots=True)
class _Side:
    """How far a subtree reaches at each level, the deepest first; `shift` is added to each."""

    reaches: list[float]
    shift: float = 0

    def at(self, level: int) -> float:
        return self.reaches[-1 - level] + self.shift

    def over(self, behind: _Side) -> _Side:
        """Return this side, continued by another where that goes deeper."""
        if len(self.reaches) >= len(behind.reaches):
            return self
        behind.reaches[-len(self.reaches) :] = [each + self.shift - behind.shift for each in self.reaches]
        return behind


def tidy(parents: Sequence[int], breadths: Sequence[float], *, nested: bool = True) -> list[float]:
    """Return each node's centre. Unless `nested`, no subtree reaches under or over another."""
    children: list[list[int]] = [[] for _ in range(len(parents) + 1)]  # the last has the roots
    for node, parent in enumerate(parents):
        children[parent].append(node)
    # Packing from one side crowds small subtrees to that side; the mean of both ways spreads them.
    from_left = _packed(children, breadths, nested)
    from_right = _packed([own[::-1] for own in children], breadths, nested)
    centres = [0.0] * len(children)
    for node, parent in enumerate(parents):
        centres[node] = centres[parent] + (from_left[node] - from_right[node]) / 2
    return centres[:-1]


def _packed(children: Sequence[Sequence[int]], breadths: Sequence[float], nested: bool) -> list[float]:
    """Return how far each node is from its parent."""
    offsets = [0.0] * len(breadths)
    outlines: dict[int, tuple[_Side, _Side]] = {}
    for node in range(len(breadths) - 1, -2, -1):
        left, right = _Side([]), _Side([])
        for child in children[node]:
            near, far = outlines.pop(child)
            shared = range(min(len(right.reaches), len(near.reaches)))
            offsets[child] = max((right.at(level) - near.at(level) for level in shared), default=0)
            near.shift += offsets[child]
            far.shift += offsets[child]
            left, right = left.over(near) if shared else near, far.over(right)
        middle = offsets[children[node][-1]] / 2 if children[node] else 0
        for child in children[node]:
            offsets[child] -= middle
        for side, sign in ((left, -1), (right, 1)):
            side.shift -= middle
            side.reaches.append(sign * breadths[node] / 2 - side.shift)
            if not nested:
                side.reaches = [sign * max(sign * each for each in side.reaches)]
        outlines[node] = left, right
    return offsets
