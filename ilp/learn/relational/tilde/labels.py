"""What a tree predicts: classes or numbers, and how much a test tells about them."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from ilp.data.bias import Direction
from ilp.data.names import spell
from ilp.data.task import Task
from ilp.errors import IlpError
from ilp.learn.arrays import Bools, Floats, Ints
from ilp.learn.relational.language import MOST_CONSTANTS
from ilp.logic.terms import Struct, Term, arguments, key
from ilp.syntax.writer import write_term

FEW_NUMBERS = 10  # so many whole numbers are classes
_PLANES = 20  # bits to which a number is rounded while tests are compared

# Given a flag for each of a node's examples, counts for every test the flagged examples that pass it.
type Count = Callable[[Bools], Ints]


class Classes:
    """A class for each example. An example of class c counts `weights[c]` times."""

    many = 500  # examples, among which tests that only luck explains speak of noise

    def __init__(self, names: Sequence[Term], of: Ints, weights: Sequence[float] | None = None) -> None:
        self.names = names
        self.of = of
        self.weights = np.array(weights or [1.0] * len(names))

    def totals(self, examples: Ints) -> Floats:
        """Return the weight of each class among some examples."""
        totals: Floats = np.bincount(self.of[examples], minlength=len(self.names)) * self.weights
        return totals

    def label(self, examples: Ints) -> Term:
        """Return the commonest class; of equals, the first."""
        return self.names[int(self.totals(examples).argmax())]

    def describe(self, examples: Ints) -> str:
        """Count the examples of each class."""
        counts = zip(self.names, np.bincount(self.of[examples]).tolist(), strict=False)
        return ", ".join(f"{count} {write_term(name)}" for name, count in counts if count)

    def gains(self, examples: Ints, count: Count) -> tuple[Ints, Floats]:
        """Return, for each test, how many examples pass it, and its information gain."""
        totals = self.totals(examples)
        present = totals.nonzero()[0]
        passed = np.array([count(self.of[examples] == each) for each in present])
        whole, yes = totals[present, None], passed * self.weights[present, None]
        gains = (_bits(whole) - _bits(yes) - _bits(whole - yes)) / whole.sum()
        # Of equal tests, that which the last class passes wins: a true leaf on the left needs no negation.
        return passed.sum(axis=0), gains * (1 + 1e-10 * yes[-1] / whole[-1])

    def evidence(self, gain: float, size: int) -> float:
        """Return the bits that a gain saves on so many examples."""
        return gain * size


class Numbers:
    """A number for each example."""

    many = 0  # pruning asks as much of any test

    def __init__(self, of: Floats) -> None:
        self.of = of
        self._unit = float(np.abs(of).max()) or 1.0  # so that squares neither overflow nor vanish

    def squares(self, examples: Ints) -> float:
        """Return the squared error of some examples' mean, in units of the largest number."""
        return float(np.var(self.of[examples] / self._unit)) * len(examples)

    def label(self, examples: Ints) -> Term:
        """Return the mean, to the digits that the examples' spread makes worth writing."""
        values = self.of[examples]
        if values.min() == values.max():
            value = float(values[0])
            return int(value) if (self.of == self.of.round()).all() and abs(value) < 2**53 else value
        scaled = values / self._unit
        digits = 3 - math.floor(math.log10(max(float(np.ptp(scaled)), 1e-16)) + math.log10(self._unit))
        return round(float(scaled.mean()) * self._unit, digits)

    def describe(self, examples: Ints) -> str:
        """Give the number of examples and their spread."""
        deviation = math.sqrt(self.squares(examples) / len(examples)) * self._unit
        return f"{len(examples)} with mean {self.label(examples)} and deviation {deviation:.4g}"

    def gains(self, examples: Ints, count: Count) -> tuple[Ints, Floats]:
        """Return, for each test, how many examples pass it, and the share of the variance that it removes.

        A sum of whole numbers is a count for each of their bits, so sums are shared just as counts are.
        """
        values = self.of[examples] / self._unit
        spread = np.ptp(values) or 1.0
        levels = ((values - values.min()) / spread * (2**_PLANES - 1)).round().astype(np.int64)
        passed = count(np.ones(len(examples), np.bool_))
        sums = sum(count(levels >> bit & 1 == 1) << bit for bit in range(_PLANES))
        excess = sums - passed * levels.mean()
        return passed, excess**2 / np.maximum(passed * (len(examples) - passed), 1) / (levels.var() or 1.0)

    def evidence(self, gain: float, size: int) -> float:
        """Return the bits that a gain saves on so many examples, if the errors are Gaussian."""
        return -size / 2 * math.log2(max(1 - gain, 1e-300))


def _bits(counts: Floats) -> Floats:
    """Return, for each column of class counts, their entropy times their sum."""
    totals = counts.sum(axis=0)
    bits: Floats = _x_log_x(totals) - _x_log_x(counts).sum(axis=0)
    return bits


def _x_log_x(values: Floats) -> Floats:
    products: Floats = values * np.log2(np.maximum(values, 1e-300))
    return products


def without(atom: Term, place: int) -> tuple[Term, ...]:
    """Return an atom's arguments but one."""
    given = arguments(atom)
    return given[:place] + given[place + 1 :]


def label_place(task: Task, asked: int | None = None) -> int | None:
    """Return the place of the argument that holds each example's class or number, if there is one."""
    arity = task.target.arity
    if asked is None:
        return next((k for k in reversed(range(arity)) if arity > 1 and _looks_like_label(task, k)), None)
    if asked and not (arity > 1 and asked <= arity):
        raise IlpError(f"the label must be one of several arguments, and {spell(task.target)} has {arity}")
    if asked and not _is_function(task, asked - 1):
        raise IlpError(f"argument {asked} of {spell(task.target)} is no label: some example has two of them")
    return asked - 1 if asked else None


def _is_function(task: Task, place: int) -> bool:
    return len({without(atom, place) for atom in task.positives}) == len(task.positives)


def _looks_like_label(task: Task, place: int) -> bool:
    """Tell an argument that the others determine, and whose values are qualities and not things."""
    head = task.bias.head.places[place]
    values = list(
        {key(value): value for value in (arguments(atom)[place] for atom in task.positives)}.values()
    )
    if len(values) < 2 or not _is_function(task, place):
        return False
    labelled = {without(atom, place) for atom in task.positives}
    if not all(without(atom, place) in labelled for atom in task.negatives):
        return False
    if head.direction is Direction.CONSTANT or (place and any(isinstance(each, float) for each in values)):
        return True
    others = [each for k, each in enumerate(task.bias.head.places) if k != place]
    others += [each for mode in task.bias.body if mode.indicator != task.target for each in mode.places]
    is_shared = len(values) <= MOST_CONSTANTS and 2 * len(values) <= len(labelled)
    # If the background speaks of the values, a clause can work them out, which says more than a leaf.
    is_apart = all(each.type != head.type for each in others)
    return is_apart and (is_shared or (place > 0 and are_quantities(values)))


def are_quantities(values: Sequence[Term]) -> bool:
    """Tell numbers to be averaged from classes."""
    numbers = [each for each in values if isinstance(each, int | float) and abs(each) < 1e308]
    is_varied = len(set(numbers)) > FEW_NUMBERS or any(each != int(each) for each in numbers)
    return len(numbers) == len(values) and is_varied


def other_classes(task: Task) -> tuple[Term, ...]:
    """Return each positive with every class but its own, if some argument is a class."""
    place = label_place(task)
    if place is None:
        return ()
    labels = labels_of([arguments(atom)[place] for atom in task.positives])
    if isinstance(labels, Numbers) or len(labels.names) > MOST_CONSTANTS:
        return ()
    true = {*task.positives, *task.known_true}
    subjects = [without(atom, place) for atom in task.positives]
    atoms = (
        Struct(task.target.name, (*s[:place], name, *s[place:])) for s in subjects for name in labels.names
    )
    return tuple(atom for atom in atoms if atom not in true)


def labels_of(values: Sequence[Term]) -> Classes | Numbers:
    """Return the labels that these values are."""
    if are_quantities(values):
        return Numbers(np.array(values, np.float64))
    names = {key(value): value for value in values}
    numbers = {name: number for number, name in enumerate(names)}
    return Classes(list(names.values()), np.array([numbers[key(value)] for value in values]))
