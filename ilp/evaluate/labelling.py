"""A relational task whose examples each have a class or a number at one place, and are scored by that."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

import numpy as np

from ilp.data.names import spell
from ilp.data.tables.table import Column
from ilp.data.task import Task
from ilp.engine.engine import Engine
from ilp.errors import IlpError
from ilp.evaluate.scores import Truth
from ilp.learn.arrays import Ints
from ilp.learn.model_runs import describe_faults, estimated, judge
from ilp.learn.relational.numbered import Cases, world_of
from ilp.learn.relational.tilde.labels import are_quantities, label_place, without
from ilp.logic.terms import Indicator, Struct, Term, arguments, key
from ilp.syntax.writer import write_term


class Labelling(NamedTuple):
    """The place of the label. An atom's other arguments are its subject, of which there is one example."""

    target: Indicator
    place: int
    classes: tuple[Term, ...]  # none, if the labels are numbers

    @staticmethod
    def of(task: Task, asked: int | None, test: Sequence[tuple[Term, bool]] = ()) -> Labelling | None:
        """Find the label as TILDE does, unless the data also asks which subjects have no class at all."""
        if (place := label_place(task, asked)) is None:
            return None
        true = [*task.positives, *(atom for atom, label in test if label)]
        if are_quantities([arguments(atom)[place] for atom in task.positives]):
            return Labelling(task.target, place, ())
        subjects = {without(atom, place) for atom in true}
        world = math.prod(len(values) for at, values in enumerate(world_of(task)) if at != place)
        is_partial = task.closed_world and world > len(task.positives) + len(task.known_true)
        if not asked and (is_partial or any(without(atom, place) not in subjects for atom, _ in test)):
            return None
        classes = {key(label): label for label in (arguments(atom)[place] for atom in true)}
        return Labelling(task.target, place, tuple(classes.values()))

    def truth(self, atoms: Sequence[Term]) -> Truth:
        """Return the labels of some true atoms."""
        if not atoms:
            raise IlpError(f"the test set has no positive example of {spell(self.target)}")
        names = [each if isinstance(each, str | int | float) else write_term(each) for each in self.classes]
        return Truth(names, self.codes(atoms), np.ones(len(atoms)))

    def codes(self, atoms: Sequence[Term]) -> Column:
        """Return each atom's number, or the index of its class."""
        labels = [arguments(atom)[self.place] for atom in atoms]
        if self.classes:
            numbers = {key(each): number for number, each in enumerate(self.classes)}
            return np.array([numbers[key(each)] for each in labels], np.int64)
        for atom, label in zip(atoms, labels, strict=True):
            if not _is_number(label):
                raise IlpError(f"argument {self.place + 1} is a number, but not in {write_term(atom)}")
        return np.array(labels, np.float64)

    def task(self, cases: Cases, kept: Ints, tested: Sequence[Term]) -> Task | None:
        """Return the task of the positives that are marked, in which nothing is said of the other subjects.

        Were a tested subject's wrong classes known to be wrong, that would give its own away.
        """
        subjects = [without(atom, self.place) for atom in cases.atoms]
        own = {subject for subject, times in zip(subjects, kept.tolist(), strict=False) if times}
        others = [
            each for each in (*cases.atoms[: len(kept)], *tested) if without(each, self.place) not in own
        ]
        hidden = (self._with(atom, label) for atom in others for label in self.classes)
        cases = replace(cases, known_true=(*cases.known_true, *hidden))
        return cases.task(np.array([each in own for each in subjects], np.int64))

    def predicted(self, engine: Engine, task: Task, atoms: Sequence[Term]) -> tuple[Column, list[str]]:
        """Return the label that a loaded program gives to each atom's subject, and what went wrong.

        Of several classes the commonest in training counts. With no answer, that or the mean stands in.
        """
        known, notes = self.codes(task.positives).tolist(), list[str]()
        answers: dict[int, float] = {}
        if self.classes:
            ranked = [code for code, _ in Counter(known).most_common()]
            default, name = ranked[0], "the commonest class"
            for code in ranked:
                asked = {
                    n: self._with(a, self.classes[code]) for n, a in enumerate(atoms) if n not in answers
                }
                verdicts = judge(engine, self.target, (), asked.values())
                answers |= {n: code for n, verdict in zip(asked, verdicts, strict=True) if verdict.proved}
                notes = notes or describe_faults(list(asked.values()), verdicts)
        else:
            default, name = fmean(known), "the mean"
            values = (
                arguments(each)[self.place] for each in estimated(engine, self.target, self.place, atoms)
            )
            answers = {n: v for n, v in enumerate(values) if isinstance(v, int | float) and _is_number(v)}
        if len(answers) < len(atoms):
            notes.append(f"the program has no answer for some examples, which are given {name}")
        kind = np.int64 if self.classes else np.float64
        return np.array([answers.get(number, default) for number in range(len(atoms))], kind), notes

    def _with(self, atom: Term, label: Term) -> Term:
        given = arguments(atom)
        return Struct(self.target.name, (*given[: self.place], label, *given[self.place + 1 :]))


def _is_number(term: Term) -> bool:
    return isinstance(term, int | float) and abs(term) < 1e308
