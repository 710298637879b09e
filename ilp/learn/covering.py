"""Sequential covering: learn a rule, set aside what it covers, and go on with the rest.

A set of examples is an `int` whose bit i stands for example i.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ilp.learn.watch import OutOfTime, Progress, Stop, Watch, stop_of


class Found[Rule](NamedTuple):
    """A rule and the examples that it settles. With no rule, those examples are given up."""

    rule: Rule | None
    settled: int


class Covering[Rule](NamedTuple):
    """The rules in the order found, the examples left over, and what cut the search short, if anything."""

    rules: list[Rule]
    uncovered: int
    stopped: Stop | None


def cover[Rule](
    examples: int,
    find_rule: Callable[[int, Sequence[Rule]], Found[Rule] | None],
    watch: Watch,
    most_rules: int | None = None,
) -> Covering[Rule]:
    """Call `find_rule(uncovered, rules so far)` until nothing is left, or it settles nothing more.

    >>> cover(0b111, lambda left, rules: Found(left & -left, left & -left), Watch()).rules
    [1, 2, 4]
    """
    rules: list[Rule] = []
    uncovered, total = examples, examples.bit_count()
    try:
        while uncovered and len(rules) != most_rules:
            watch.check()
            found = find_rule(uncovered, rules)
            if found is None or not found.settled & uncovered:
                break
            if found.rule is not None:
                rules.append(found.rule)
            uncovered &= ~found.settled
            watch.report(Progress(len(rules), total - uncovered.bit_count(), total))
    except (OutOfTime, KeyboardInterrupt) as error:
        return Covering(rules, uncovered, stop_of(error))
    return Covering(rules, uncovered, None)
