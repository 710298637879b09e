"""What a model does on its examples, and which of these a page has room for."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractContextManager
from itertools import chain, zip_longest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ilp.engine.engine import Engine
from ilp.learn.arrays import Ints
from ilp.logic.clauses import Clause
from ilp.logic.terms import Term
from ilp.show.report.page import Block

MOST_SURVEYED = 50_000  # examples that the model is run on
MOST_EXAMPLES = 1000  # that are shown
MODEL_FILE = "model"  # where a proof says that the model's clauses come from


class Case(NamedTuple):
    """An example as it is shown, with the goals whose proofs, or failures, explain what the model says."""

    name: str
    summary: str  # its line in the list
    verdict: str
    blocks: Sequence[Block]
    goals: Sequence[Term]
    rule: int | None = None  # the one that answers these goals if any does, where that is known


class Survey(ABC):
    """The examples are numbered from 0. They are evenly spaced among `total`, if that is too many."""

    noun: str
    total: int
    is_new: bool = False  # whether they are others than the model was learned from
    judged: int  # how many have a label to be right or wrong about
    wrong: NDArray[np.bool_]
    covered: Sequence[Ints]  # by each rule
    openers: Sequence[Clause] = ()  # the model's clauses that are no rules, and stand before those

    @abstractmethod
    def cases(self, examples: Sequence[int]) -> list[Case]:
        """Describe some examples."""

    @abstractmethod
    def table(self, rule: int, examples: Sequence[int]) -> list[Sequence[str]]:
        """Return a header and then each example's name and cells, as they are listed under a rule."""

    @abstractmethod
    def loaded(self, examples: Sequence[int]) -> AbstractContextManager[Engine]:
        """Lend an engine that has the model, under `MODEL_FILE`, and what is known of some examples."""

    def chosen(self, rules: Sequence[int]) -> list[int]:
        """Take right and wrong examples of no rule and of each in turn, so that the first few vary."""
        uncovered = np.ones(len(self.wrong), np.bool_)
        for rule in rules:
            uncovered[self.covered[rule]] = False
        groups = [np.flatnonzero(uncovered), *(self.covered[rule] for rule in rules)]
        queues = [
            group[self.wrong[group] == is_wrong][:MOST_EXAMPLES].tolist()
            for group in groups
            for is_wrong in (True, False)
        ]
        taken = dict.fromkeys(chain.from_iterable(zip_longest(*queues)))
        return [example for example in taken if example is not None][:MOST_EXAMPLES]


def spaced(total: int) -> Ints:
    """Return the places of the examples to survey."""
    count = min(total, MOST_SURVEYED)
    return np.arange(count, dtype=np.int64) * total // max(count, 1)
