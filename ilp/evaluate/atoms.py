"""The groups and the test set of a relational task."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from ilp.data.loading import make_task, take_facts
from ilp.data.names import spell
from ilp.data.task import Task
from ilp.engine.engine import Engine
from ilp.errors import IlpError
from ilp.learn.arrays import Ints
from ilp.learn.model import as_paths
from ilp.learn.relational.numbered import Cases, Files, world_of
from ilp.logic.terms import Indicator, Term, arguments, indicator, key


class Exam(NamedTuple):
    """Atoms to predict, their classes, and the source of their background if it is not the task's own."""

    atoms: Sequence[Term]
    classes: Ints
    source: Files | Task | None = None

    def positives(self) -> Exam:
        """Leave out the false atoms."""
        atoms = list(compress(self.atoms, self.classes.tolist()))
        return Exam(atoms, np.ones(len(atoms), np.int64), self.source)

    def background(self, task: Task) -> Engine:
        """Return the engine on which to prove them, which has no fact of the target."""
        if not isinstance(self.source, Files):
            return (self.source or task).background
        data = self.source.read()
        take_facts(data, task.target, quietly=True)
        return data.engine


def argument_groups(target: Indicator, atoms: Sequence[Term], group: str) -> Ints:
    """Number the values of the arguments that a text such as `1` or `1,2` names."""
    places = {str(place + 1): place for place in range(target.arity)}
    words = [word.strip() for word in group.split(",")]
    if not all(word in places for word in words):
        raise IlpError(f"group must number arguments of {spell(target)}, as 1 or 1,2 do; not {group!r}")
    numbers: dict[object, int] = {}
    values = ([key(arguments(atom)[places[word]]) for word in words] for atom in atoms)
    return np.array([[numbers.setdefault(value, len(numbers)) for value in row] for row in values])


def read_exam(task: Task, data: Any, encoding: str | None, seed: int) -> Exam:
    """Read a test set; with no data, it is the task's own test cases.

    Data with a background is a whole task, as for `ilp predict`. Bare examples use the task's background.
    """
    if data is None:
        exam = _listed(task.test, None)
    elif isinstance(data, Task):
        exam = _listed(data.test, data) if data.test else _whole(data, data, seed)
    else:
        exam = _read(task, Files.of(as_paths(data), encoding), seed)
    if not exam.atoms or indicator(exam.atoms[0]) != task.target:
        raise IlpError(f"the test set has no example of {spell(task.target)}")
    return exam


def without_exam(cases: Cases, task: Task, exam: Exam) -> Cases:
    """Where the task's world would make a negative of a test set's positive, hide the test set from it."""
    if task.negatives:
        return cases
    given, world = set(task.positives), [set(map(key, values)) for values in world_of(task)]
    inside = {
        atom: label
        for atom, label in zip(exam.atoms, exam.classes.tolist(), strict=True)
        if atom not in given and all(key(a) in own for a, own in zip(arguments(atom), world, strict=True))
    }
    return replace(cases, known_true=(*cases.known_true, *inside)) if any(inside.values()) else cases


def _read(task: Task, files: Files, seed: int) -> Exam:
    data = files.read()
    source = files if any(each != task.target for each in data.engine.predicates()) else None
    own = [each for each in data.test or data.examples if indicator(each.atom) == task.target]
    labelled = [(each.atom, each.label) for each in own if each.label is not None]
    has_positives = labelled or task.target in data.engine.predicates()
    if source and has_positives and not data.test and all(label for _, label in labelled):
        return _whole(make_task(data, task.target, task.closed_world), files, seed)
    return _listed(labelled or [(fact.atom, True) for fact in take_facts(data, task.target)], source)


def _whole(task: Task, source: Files | Task, seed: int) -> Exam:
    cases = Cases.of(task, None, seed)
    return Exam(cases.atoms, cases.classes, source)


def _listed(examples: Sequence[tuple[Term, bool]], source: Files | Task | None) -> Exam:
    return Exam([atom for atom, _ in examples], np.array([label for _, label in examples], np.int64), source)
