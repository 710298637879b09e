"""Notices a list of facts that was taken for complete, but is better explained as a sample."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ilp.data.task import Task
from ilp.learn.relational.auto import size
from ilp.learn.relational.coverage import SUCCEEDS, Coverage
from ilp.learn.relational.draft import is_linked
from ilp.learn.relational.foil import foil
from ilp.learn.relational.induction import Induction
from ilp.learn.relational.relations import Database
from ilp.learn.relational.settings import FoilSettings
from ilp.learn.watch import OutOfTime, Watch
from ilp.logic.clauses import Clause
from ilp.logic.terms import Term

TYPED = 30  # positives; a longer list was hardly typed from memory
SIMPLER = 2  # literals


class Omissions(NamedTuple):
    """A program that proves all the listed facts, and the atoms that it proves besides."""

    clauses: tuple[Clause, ...]
    unlisted: list[Term]


def find_omissions(task: Task, closed: Induction, watch: Watch) -> Omissions | None:
    """Where a closed world gave a poor or contrived program, learn from the positives alone."""
    is_short = task.closed_world and not task.known_true and len(task.positives) <= TYPED
    is_exact = bool(closed.clauses) and not closed.errors
    is_contrived = size(closed.clauses) > max(4, len(task.positives) / 2)
    if not is_short or closed.stopped or closed.label is not None or (is_exact and not is_contrived):
        return None
    database, settings = Database(task.background, watch), FoilSettings()
    found = foil(replace(task, closed_world=False), settings, watch, database)
    is_sound = found.clauses and not (found.errors or found.stopped) and all(map(is_linked, found.clauses))
    if is_sound and (not is_exact or size(found.clauses) + SIMPLER <= size(closed.clauses)):
        with suppress(OutOfTime):
            rows = database.encode(closed.negatives, task.target.arity)
            outcomes = Coverage(database, settings.memory).outcomes_of_program(
                found.clauses, task.target, rows
            )
            unlisted = [
                atom for atom, each in zip(closed.negatives, outcomes, strict=True) if each == SUCCEEDS
            ]
            if 0 < 2 * len(unlisted) < len(rows):
                return Omissions(found.clauses, unlisted)
    return None
