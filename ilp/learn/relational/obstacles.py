"""Finds what in a task keeps any learner from fitting it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ilp.data.background import callers, has_clauses
from ilp.data.bias import Direction, Mode
from ilp.data.task import Task
from ilp.learn.relational.problem import Problem
from ilp.learn.relational.relations import Database
from ilp.learn.relational.search import Exhausted, Search, Tactics
from ilp.learn.relational.settings import FoilSettings
from ilp.learn.relational.stage import Stage
from ilp.learn.watch import OutOfTime, Watch
from ilp.logic.terms import Indicator, Term, indicator

MOST_COMPARED = 100  # examples of each kind
ALLOWANCE = 20_000_000


class Obstacles(NamedTuple):
    """What stands in the way; each part may be empty."""

    empty: list[Indicator]  # predicates without a clause
    unreachable: dict[Indicator, str]  # predicates that no clause can call, each with a type that it lacks
    left_out: list[Indicator]  # tables that speak of the examples, but are not in the bias
    is_unmentioned: bool  # the background is only facts, and none has a value of any example
    twins: list[tuple[Term, Term]]  # positives, each with a negative that passes just the same tests


def find_obstacles(task: Task, negatives: Sequence[Term], watch: Watch) -> Obstacles:
    """Look at a task's bias and background, within a small allowance of work."""
    engine, bias = task.background, task.bias
    circular = {task.target, *callers(engine, [task.target])}
    defined = [each for each in engine.predicates() if each not in circular and each not in bias.hooks]
    allowed = {mode.indicator for mode in bias.body} | {indicator(mode.literal) for mode in bias.written}
    tables = {each: columns for each in defined if each.arity and (columns := engine.columns(each))}
    values = Database(engine, Watch()).encode(task.positives[:MOST_COMPARED], task.target.arity)
    about = [each for each in tables if any(np.isin(values, column).any() for column in tables[each])]
    used = allowed - {task.target}
    type_lists = {Indicator(place.type, 1) for mode in (bias.head, *bias.body) for place in mode.places}
    return Obstacles(
        [each for each in defined if not has_clauses(engine, each)],
        {} if any(mode.is_structured for mode in bias.written) else _unreachable(task),
        [each for each in about if each not in allowed and each not in type_lists],
        bool(used) and used <= tables.keys() and not about,
        _twins(task, negatives, watch),
    )


def _unreachable(task: Task) -> dict[Indicator, str]:
    """Follow the modes from the head's types, and return the predicates that are never reached."""
    bias = task.bias
    types = {place.type for place in bias.head.places}

    def lacking(mode: Mode) -> list[str]:
        variables = [place for place in mode.places if place.direction is not Direction.CONSTANT]
        inputs = [place.type for place in variables if place.direction is Direction.IN]
        if not inputs and any(place.type in types for place in variables):
            return []
        return [name for name in inputs or [place.type for place in variables] if name not in types]

    known = 0
    while known < len(types):
        known = len(types)
        types |= {wide for narrow, wide in bias.subtypes if narrow in types}
        types |= {place.type for mode in bias.body if not lacking(mode) for place in mode.places}
    reached = {mode.indicator for mode in bias.body if not lacking(mode)}
    return {mode.indicator: lacking(mode)[0] for mode in bias.body if mode.indicator not in reached}


def _twins(task: Task, negatives: Sequence[Term], watch: Watch) -> list[tuple[Term, Term]]:
    positives, negatives = task.positives[:MOST_COMPARED], tuple(negatives[:MOST_COMPARED])
    if negatives:
        with suppress(Exhausted, OutOfTime):
            few = replace(task, positives=positives, negatives=negatives)
            problem = Problem(few, Database(task.background, watch), FoilSettings())
            rows = np.concatenate([problem.examples.positives, problem.examples.negatives])
            search = Search(problem, Tactics("examples", functions=2, lookahead=2), ALLOWANCE)
            menu = Stage.first(search, rows, rows[:0]).menu
            passed = [hash(menu.count(1 << row).tobytes()) for row in range(len(rows))]
            false = dict(zip(reversed(passed), reversed(negatives), strict=False))
            return [
                (atom, false[tests]) for atom, tests in zip(positives, passed, strict=False) if tests in false
            ]
    return []
