"""A relational task's examples by number, from any part of which a task can be made, in any process."""

import hashlib
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import compress, product, repeat
from pathlib import Path

import numpy as np

from ilp.data.background import declare_tabled
from ilp.data.dataset import Dataset, Example
from ilp.data.loading import make_task
from ilp.data.names import listing
from ilp.data.readers.relational import data_files, read_dataset
from ilp.data.task import Task
from ilp.engine.engine import Engine
from ilp.errors import IlpError
from ilp.learn.arrays import Ints
from ilp.learn.model_relational import called
from ilp.learn.model_runs import describe_faults, judge
from ilp.logic.clauses import Clause
from ilp.logic.terms import Indicator, Struct, Term, arguments, key

MOST_FALSE = 10_000  # of a closed world's false atoms; more are sampled


@dataclass(frozen=True)
class Files:
    """A task's files, which each piece of work reads afresh, so that none depends on what ran before it."""

    paths: tuple[Path, ...]
    encoding: str | None
    digest: str

    @staticmethod
    def of(paths: Sequence[Path], encoding: str | None) -> Files:
        """Note where some files are, and what they hold."""
        return Files(tuple(path.absolute() for path in paths), encoding, _digest(paths))

    def read(self) -> Dataset:
        """Read them, if they are still the same, and the same here."""
        try:
            is_same = _digest(self.paths) == self.digest
        except IlpError, OSError:
            is_same = False
        if not is_same:
            raise IlpError(f"{self.paths[0]} has changed, or a worker lacks the same files at that path")
        return read_dataset(self.paths, self.encoding)


@dataclass(frozen=True)
class Cases:
    """The positives, and then the negatives: those given, or the false atoms of a closed world."""

    source: Files | Task
    target: Indicator
    atoms: tuple[Term, ...]
    classes: Ints  # 1 for a positive
    closed_world: bool
    known_true: tuple[Term, ...]
    is_sampled: bool

    @staticmethod
    def of(task: Task, files: Files | None, seed: int) -> Cases:
        """List a task's examples."""
        negatives, is_sampled = _false_atoms(task, seed) if task.closed_world else (task.negatives, False)
        classes = np.repeat([1, 0], [len(task.positives), len(negatives)])
        atoms = (*task.positives, *negatives)
        return Cases(
            files or task, task.target, atoms, classes, task.closed_world, task.known_true, is_sampled
        )

    def task(self, kept: Ints) -> Task | None:
        """Return the task of the examples that are marked, unless none of them is positive.

        The others are hidden alike, whatever their labels: none can be drawn as a negative.
        """
        positives = tuple(compress(self.atoms, (kept * self.classes).tolist()))
        negatives = (
            () if self.closed_world else tuple(compress(self.atoms, (kept * (1 - self.classes)).tolist()))
        )
        if not positives:
            return None
        task = self.source
        if isinstance(task, Files):
            data = task.read()
            data.examples = [*map(Example, positives, repeat(True)), *map(Example, negatives, repeat(False))]
            task = make_task(data, self.target)  # which infers the bias from these examples alone
        hidden = (*self.known_true, *compress(self.atoms, (kept == 0).tolist()))
        return replace(
            task,
            positives=positives,
            negatives=negatives,
            closed_world=self.closed_world,
            known_true=hidden,
            test=(),
        )


def proved(
    engine: Engine, target: Indicator, clauses: Sequence[Clause], atoms: Sequence[Term], tabled: bool = False
) -> tuple[Ints, list[str]]:
    """Return 1 for each atom that a program proves from a background, and what went wrong."""
    with loaded(engine, clauses, [target] * tabled) as notes:
        verdicts = judge(engine, target, (), atoms)
    return np.array([each.proved for each in verdicts], np.int64), notes + describe_faults(atoms, verdicts)


@contextmanager
def loaded(
    engine: Engine, clauses: Sequence[Clause], tabled: Sequence[Indicator] = ()
) -> Iterator[list[str]]:
    """Add a program to a background for a while, and say what it calls that is not there."""
    with engine.scratch():
        for predicate in tabled:
            declare_tabled(engine, predicate)
        for clause in clauses:
            engine.add_clause(clause.to_term())
        defined = set(engine.predicates())
        absent = [each for each in called(clauses) if each not in defined and not engine.is_builtin(each)]
        for predicate in absent:
            engine.declare_dynamic(predicate)
        yield [f"the model uses {listing(absent)}, which the data does not define"] if absent else []


def world_of(task: Task) -> list[list[Term]]:
    """Return the values that each argument of the target can have."""
    domains = []
    for number, place in enumerate(task.bias.head.places):
        declared = task.bias.types.get(place.type)
        values = (declared and declared.values) or [arguments(atom)[number] for atom in task.positives]
        domains.append(list({key(value): value for value in values}.values()))
    return domains


def _false_atoms(task: Task, seed: int) -> tuple[tuple[Term, ...], bool]:
    """Return the atoms of the world that are not true, or a uniform sample of them; and say which."""
    true, domains = {*task.positives, *task.known_true}, world_of(task)
    most = max(MOST_FALSE, len(task.positives))
    if is_sampled := math.prod(map(len, domains)) > most + len(true):
        random = np.random.default_rng(seed)
        drawn = [[each[n] for n in random.integers(len(each), size=most).tolist()] for each in domains]
    rows = zip(*drawn, strict=True) if is_sampled else product(*domains)
    atoms = dict.fromkeys(Struct(task.target.name, row) for row in rows)
    return tuple(atom for atom in atoms if atom not in true), is_sampled


def _digest(paths: Sequence[Path]) -> str:
    return hashlib.sha256(b"\0".join(file.read_bytes() for file in data_files(paths))).hexdigest()
