"""Relational features: a scikit-learn transformer whose columns are the bodies of learned clauses."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import check_consistent_length, column_or_1d
from sklearn.utils.multiclass import type_of_target
from sklearn.utils.validation import check_is_fitted

from ilp.api.learning import learn
from ilp.api.values import to_term
from ilp.data.dataset import Dataset, Example
from ilp.data.loading import make_task, take_facts
from ilp.data.readers.relational import read_dataset
from ilp.errors import IlpError, NothingLearned, python_warning
from ilp.learn.model import Model, Paths, as_paths
from ilp.learn.model_runs import describe_faults, judge
from ilp.logic.terms import Indicator, Struct, indicator, is_ground
from ilp.syntax.reader import read_term
from ilp.syntax.writer import format_clause, write_term


class RelationalFeatures(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Learns clauses for each class against the rest, and gives a column of 0 and 1 for each clause.

    Parameters
    ----------
    data : a path or a list of paths
        The background, and any bias. Its own examples are not used, so cross-validation leaks nothing.
    target : str, default=None
        With a name, each row of X holds the arguments of that predicate. Without, X holds atoms as text.
    method : str, default="foil"
        The relational learner.
    settings : dict, default=None
        Further keywords for `ilp.learn`.
    """

    def __init__(
        self,
        data: Paths,
        target: str | None = None,
        method: str = "foil",
        settings: dict[str, Any] | None = None,
    ) -> None:
        self.data = data
        self.target = target
        self.method = method
        self.settings = settings

    def fit(self, X: Any, y: Any) -> Self:
        """Learn the clauses. Numbers in `y` make two classes: above their median, and not."""
        check_consistent_length(X, y)
        labels = column_or_1d(y)
        if type_of_target(labels) == "continuous":
            labels = labels > np.median(labels)
        if len(classes := np.unique(labels)) < 2:
            raise IlpError("y must have at least two classes")
        models: list[Model] = []
        reasons = []
        for label in classes[::-1]:
            dataset = read_dataset(as_paths(self.data), None)
            atoms = self._atoms(X, dataset)
            dataset.examples = [
                Example(*pair) for pair in zip(atoms, (labels == label).tolist(), strict=True)
            ]
            task = make_task(dataset, _predicate(atoms), drop_contradictions=True)
            try:
                models.append(learn(task, self.method, **{"trace": False, **(self.settings or {})}))
            except NothingLearned as reason:
                reasons.append(f"class {label}: {reason}")
        if not models:
            raise NothingLearned("\n".join(reasons), ())
        self.models_, self.predicate_ = models, task.target
        return self

    def transform(self, X: Any) -> NDArray[np.int64]:
        """Tell, for each example and each clause, whether the clause proves it from the background."""
        check_is_fitted(self)
        dataset = read_dataset(as_paths(self.data), None)
        atoms, engine, target = self._atoms(X, dataset), dataset.engine, self.predicate_
        if atoms and _predicate(atoms) != target:
            raise IlpError(f"the features are for {target}, and the examples are of {_predicate(atoms)}")
        take_facts(dataset, target, quietly=True)
        blocks = []
        for model in self.models_:
            with engine.scratch():
                engine.consult_text(model.text, model.file)
                verdicts = judge(engine, target, model.clauses, atoms)
            for message in describe_faults(atoms, verdicts):
                python_warning(message)
            own = _own_clauses(model, target)
            flags = [[number in verdict.clauses for number in own] for verdict in verdicts]
            blocks.append(np.array(flags, np.int64).reshape(len(atoms), len(own)))
        return np.hstack(blocks)

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """Return each column's clause, as text."""
        check_is_fitted(self)
        clauses = [model.clauses[k] for model in self.models_ for k in _own_clauses(model, self.predicate_)]
        return np.array([format_clause(clause, one_line=True) for clause in clauses], object)

    def _atoms(self, X: Any, dataset: Dataset) -> list[Struct]:
        rows = np.asarray(X, object)
        atoms = []
        for row in (rows[:, None] if rows.ndim == 1 else rows).tolist():
            if self.target is not None:
                values = (each.item() if isinstance(each, np.generic) else each for each in row)
                atoms.append(Struct(self.target, tuple(map(to_term, values))))
                continue
            is_text = len(row) == 1 and isinstance(row[0], str)
            atom = read_term(row[0], dataset.engine.syntax, "<example>").term if is_text else row[0]
            if not (len(row) == 1 and isinstance(atom, Struct) and is_ground(atom)):
                raise IlpError(f"{row} is not a ground atom; for rows of arguments, give the target's name")
            atoms.append(atom)
        return atoms


def _predicate(atoms: Sequence[Struct]) -> Indicator:
    first = atoms[0]
    for atom in atoms:
        if (atom.name, len(atom.args)) != (first.name, len(first.args)):
            raise IlpError(f"the examples {write_term(first)} and {write_term(atom)} are of two predicates")
    return Indicator(first.name, len(first.args))


def _own_clauses(model: Model, target: Indicator) -> list[int]:
    """Number the clauses for the target, which leaves out those of an invented predicate."""
    return [number for number, clause in enumerate(model.clauses) if indicator(clause.head) == target]
