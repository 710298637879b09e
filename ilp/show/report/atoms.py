"""The survey of a relational model."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from ilp.engine.engine import Engine
from ilp.learn.model import Warn
from ilp.learn.model_relational import RelationalModel, dataset_of
from ilp.learn.model_runs import estimated, judge
from ilp.logic.terms import Term, arguments, indicator
from ilp.show.goals import GoalWriter
from ilp.show.report.page import note
from ilp.show.report.survey import MODEL_FILE, Case, Survey, spaced

_SIGNS = {True: "positive", False: "negative", None: "unlabelled"}


class AtomSurvey(Survey):
    """Atoms, each true, false or unlabelled, and whether the model proves it from a background."""

    noun = "example"

    def __init__(
        self, model: RelationalModel, background: Engine, examples: Sequence[tuple[Term, bool | None]]
    ) -> None:
        self.model, self.background, self.total = model, background, len(examples)
        self.examples = [examples[each] for each in spaced(len(examples)).tolist()]
        self.openers = model.openers
        self._writer = GoalWriter(background.syntax.operators)
        self._goals = [atom for atom, _ in self.examples]
        self._said, self._faults = [""] * len(self._goals), dict[int, str]()
        self.wrong = np.zeros(len(self._goals), np.bool_)
        self.judged = 0
        covered: list[list[int]] = [[] for _ in model.clauses]
        with self.loaded(()) as engine:
            for target in model.targets:
                own = [each for each, atom in enumerate(self._goals) if indicator(atom) == target]
                atoms, place = [self._goals[each] for each in own], model.estimated_place(target)
                if place is not None:
                    atoms = estimated(engine, target, place, atoms)
                for each, atom, verdict in zip(
                    own, atoms, judge(engine, target, model.clauses, atoms), strict=True
                ):
                    self._goals[each], self._faults[each] = atom, verdict.fault
                    if place is None:
                        self._said[each] = "proved" if verdict.proved else "not proved"
                        self.wrong[each] = self.examples[each][1] is (not verdict.proved)
                        self.judged += self.examples[each][1] is not None
                    else:
                        self._said[each] = f"estimated at {self._writer.goal(arguments(atom)[place])}"
                    for clause in verdict.clauses:
                        covered[clause].append(each)
        self.covered = [np.array(each, np.int64) for each in covered]

    @staticmethod
    def of_data(model: RelationalModel, data: Any, warn: Warn) -> AtomSurvey:
        """Survey the examples of some data."""
        dataset = dataset_of(data, None)
        examples = [
            (each.example, None if each.expected is None else each.expected is not False)
            for each in model.explain(dataset, on_warning=warn)
        ]
        return AtomSurvey(model, dataset.engine, examples)

    def cases(self, examples: Sequence[int]) -> list[Case]:
        return list(map(self._case, examples))

    def _case(self, example: int) -> Case:
        name, sign, said = self._cells(example)
        fault = self._faults.get(example)
        blocks = [note(f"The proof went wrong, so it counts as not proved: {fault}")] if fault else []
        return Case(
            name,
            name,
            f"{sign}, {'but' if self.wrong[example] else 'and'} {said}",
            blocks,
            [] if fault else [self._goals[example]],
        )

    def table(self, rule: int, examples: Sequence[int]) -> list[Sequence[str]]:
        return [("example", "it is", "by the program"), *map(self._cells, examples)]

    @contextmanager
    def loaded(self, examples: Sequence[int]) -> Iterator[Engine]:
        engine = self.background
        with engine.scratch():
            for target in {*self.model.targets}.intersection(engine.predicates()):
                engine.remove(target)
            engine.consult_text(self.model.text, MODEL_FILE)
            yield engine

    def _cells(self, example: int) -> tuple[str, str, str]:
        atom, label = self.examples[example]
        return self._writer.goal(atom), _SIGNS[label], self._said[example]
