"""A relational learning task: background knowledge, examples of one predicate, and a bias."""

from __future__ import annotations  # or making a class would import the types of its fields

from collections.abc import Mapping
from dataclasses import dataclass, field

from ilp.data.bias import Bias
from ilp.logic.terms import Indicator, Term
lazy from ilp.engine.engine import Engine

# The unknown value of a FOIL `.d` file. It passes no test.
MISSING = "?"


@dataclass(frozen=True)
class Task:
    """What a relational learner is given.

    Examples are ground atoms, each once, in the order of their files. Without negatives, a closed
    world makes every other atom over the head's types false; an open one means learning from
    positives only.
    """

    background: Engine  # sandboxed, and without the target's facts
    target: Indicator
    positives: tuple[Term, ...]
    negatives: tuple[Term, ...]
    bias: Bias  # whole: what was not declared is inferred
    closed_world: bool
    known_true: tuple[Term, ...] = ()  # held-out positives, never to be drawn as negatives
    test: tuple[tuple[Term, bool], ...] = ()  # a `.d` file's test cases
    settings: Mapping[str, Term] = field(default_factory=dict)  # Aleph's `set/2`, Popper's switches
    warnings: tuple[str, ...] = ()  # what the files ask for and do not get
