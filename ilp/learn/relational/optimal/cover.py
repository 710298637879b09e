"""The cheapest set of clauses that covers some examples: weighted set cover, by branch and bound."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ilp.learn.relational.optimal.language import Rule


class Piece(NamedTuple):
    """A clause, with the sets of the examples that it covers."""

    size: int
    positives: int
    negatives: int
    rule: Rule


def cheapest(
    goal: int, sets: Sequence[tuple[int, int]], bound: int, spend: Callable[[int], None]
) -> list[int] | None:
    """Return the positions of the (cost, members) that cover a goal most cheaply, if below a bound.

    >>> cheapest(0b111, [(2, 0b011), (5, 0b111), (2, 0b110)], 9, lambda work: None)
    [0, 2]
    """
    best: list[int] | None = None
    # Each entry: what is left to cover, what has been paid and chosen, and the sets that may still be.
    pending: list[tuple[int, int, list[int], list[tuple[int, int, int]]]] = (
        [(goal, 0, [], [(cost, members, at) for at, (cost, members) in enumerate(sets)])] if bound > 0 else []
    )
    while pending:
        left, paid, chosen, options = pending.pop()
        if not left:
            if paid < bound:
                best, bound = chosen, paid
            continue
        spend(60 * len(options) + 100)
        options = [
            (cost, members & left, at)
            for cost, members, at in options
            if members & left and paid + cost < bound
        ]
        once = twice = thrice = 0
        for _, members, _ in options:
            thrice |= twice & members
            twice |= once & members
            once |= members
        if once != left:
            continue
        if paid + at_least(left, options) > bound - 1:
            continue
        rare = (left & ~twice) or (left & ~thrice) or _hardest(left, options)
        member = rare & -rare
        others = [option for option in options if not option[1] & member]
        branches = [option for option in options if option[1] & member]
        for number in reversed(range(len(branches))):
            cost, members, at = branches[number]
            pending.append((left & ~members, paid + cost, [*chosen, at], others + branches[number + 1 :]))
    return None if best is None else sorted(best)


def at_least(left: int, options: list[tuple[int, int, int]]) -> float:
    """Charge each member the lowest price for one that any set asks, putting the sets in that order."""
    options.sort(key=lambda option: option[0] / option[1].bit_count())
    total = -1e-9  # rounding must not raise it
    for cost, members, _ in options:
        total += (members & left).bit_count() * cost / members.bit_count()
        left &= ~members
        if not left:
            break
    return total


def _hardest(left: int, options: Sequence[tuple[int, int, int]]) -> int:
    """Return the members that the best buys leave until last."""
    for _, members, _ in options:
        if not left & ~members:
            break
        left &= ~members
    return left


def greedy(pieces: Sequence[Piece]) -> tuple[list[Piece], int]:
    """Cover all that some clauses do, the best buy first, and return those needed and what they cover."""
    chosen: list[Piece] = []
    covered = 0
    while pieces := [piece for piece in pieces if piece.positives & ~covered]:
        chosen.append(max(pieces, key=lambda piece: (piece.positives & ~covered).bit_count() / piece.size))
        covered |= chosen[-1].positives
    for piece in list(chosen):
        rest = [other for other in chosen if other is not piece]
        if union(rest)[0] == covered:
            chosen = rest
    return chosen, covered


def union(pieces: Sequence[Piece]) -> tuple[int, int]:
    """Return the positives and the negatives that some clauses cover."""
    positives = negatives = 0
    for piece in pieces:
        positives |= piece.positives
        negatives |= piece.negatives
    return positives, negatives
