"""scikit-learn estimators over the learners of tables: `CN2Classifier`, `C45Classifier` and so on.

There is one for each table method, made when it is first imported, with that method's settings as its
parameters. They take categorical columns and missing values as they are. `RelationalFeatures` is a
transformer for relational data.

>>> from ilp.estimators import CN2Classifier
>>> CN2Classifier(beam=3)
CN2Classifier(beam=3)
"""

from collections.abc import Mapping
from dataclasses import fields, replace
from inspect import Parameter, Signature
from typing import Any, ClassVar, Self

import numpy as np

from ilp.api.methods import REGRESSION, TABLE_METHODS, resolve
from ilp.api.tables import shown_settings
from ilp.data.tables.formats.frames import FRAME, read_column, read_frame
from ilp.data.tables.options import Reading
from ilp.data.tables.reading import read_like, read_table
from ilp.data.tables.sheet import Cells, Sheet
from ilp.data.tables.table import Attribute, Table
from ilp.data.tables.values import cell_text
from ilp.errors import IlpError, python_warning
from ilp.learn.cases.neighbours import Neighbours
from ilp.learn.tabular.fitting import fit, make_settings, settings_of
from ilp.learn.tabular.model import TableModel
from ilp.learn.watch import Watch

try:
    from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
    from sklearn.utils import check_array, check_consistent_length, check_random_state, column_or_1d
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, validate_data

    from ilp.api.features import RelationalFeatures as RelationalFeatures
except ImportError as error:
    raise ImportError("ilp.estimators needs scikit-learn 1.8 or later: pip install scikit-learn") from error

_SHARED: dict[str, tuple[Any, str]] = {
    "types": (
        None,
        'Declared types, such as {"size": "ordinal:small,large"}; an array has x0, x1 and so on.',
    ),
    "keep": ((), "Columns to keep, though they look like identifiers."),
    "timeout": (None, "Seconds after which the best program so far is kept."),
    "trace": (False, "Keep the steps, as `model_.trace`."),
    "random_state": (None, "The seed; None is 0, so that results repeat."),
}


class EstimatorError(IlpError, ValueError):
    """A mistake in an estimator's data or parameters, as scikit-learn expects it."""


class _TableEstimator(BaseEstimator):  # type: ignore[misc]
    """What classifiers and regressors share."""

    method: ClassVar[str]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.categorical = tags.input_tags.string = True
        return tags

    @property
    def model_(self) -> TableModel:
        """What was learned, as a Prolog program to print or save."""
        check_is_fitted(self)
        return TableModel.learned(self.fitted_, self.method, self.settings_)

    def _fit(self, sheet: Sheet, labels: Cells, target: Attribute, sample_weight: Any) -> Self:
        parameters = self.get_params()
        shared = {name: parameters.pop(name) for name in _SHARED}
        seed = shared["random_state"] or 0
        if not isinstance(seed, int | np.integer):
            seed = check_random_state(seed).randint(1 << 31)
        numeric = [
            each.name
            for each in sheet.columns
            if each.parts is None and not hasattr(self, "feature_names_in_")
        ]
        sheet.columns += [labels, *_weights(sample_weight, len(sheet))]
        try:
            learner = resolve(TABLE_METHODS[self.method])
            settings = make_settings(
                settings_of(learner), {**parameters, "seed": seed, "trace": shared["trace"]}
            )
            types = {**(shared["types"] or {}), labels.name: labels.declared or target}
            keep = [*Reading(keep=shared["keep"]).keep, *numeric]
            table = replace(read_table(sheet, labels.name, Reading(types=types, keep=keep)), target=target)
            self.fitted_ = fit(learner, table, settings, Watch(shared["timeout"]))
        except IlpError as error:
            raise EstimatorError(str(error)) from None
        if self.fitted_.learned.stopped == "interrupt":
            raise KeyboardInterrupt  # it was meant for the whole search or cross-validation
        if not isinstance(self.fitted_.learned.hypothesis, Neighbours):
            self.fitted_.assess()  # or each member of an ensemble would hold a copy of the rows
        self.settings_ = shown_settings(settings)
        for note in table.notes:
            python_warning(note.replace("--keep", "`keep`"))
        return self

    def _sheet(self, rows: Any, reset: bool) -> Sheet:
        """Return the columns of a frame or an array, under the names that they had in `fit`."""
        is_frame = hasattr(rows, "columns")
        if not is_frame:
            if isinstance(rows, list | tuple) and np.asarray(rows).dtype.kind == "U":
                rows = np.array(rows, object)  # or numbers among words would become words
            rows = check_array(rows, dtype=None, ensure_all_finite=False, estimator=self)
        validate_data(self, rows, reset=reset, skip_check_array=True)
        try:
            columns = read_frame(rows).columns if is_frame else [read_column("", cells) for cells in rows.T]
        except IlpError as error:
            raise EstimatorError(str(error)) from None
        for place, column in enumerate(columns):
            column.name = self.feature_names_in_[place] if hasattr(self, "feature_names_in_") else f"x{place}"
        return Sheet(FRAME, columns)

    def _new_rows(self, rows: Any) -> Table:
        check_is_fitted(self)
        try:
            return read_like(self._sheet(rows, False), self.fitted_.attributes, self.fitted_.target)
        except IlpError as error:
            raise EstimatorError(str(error)) from None

    def _target(self, sheet: Sheet, y: Any, default: str) -> tuple[str, Any]:
        """Return a name for the target that no column has, and its values as an array."""
        if y is None:
            raise EstimatorError(f"{type(self).__name__} requires y to be passed, but the target y is None")
        name = (
            cell_text(name) if isinstance(name := getattr(y, "name", None), str) and name.strip() else default
        )
        while any(each.name.casefold() == name.casefold() for each in sheet.columns):
            name += "_"
        values = column_or_1d(y, warn=True)
        check_consistent_length(values, np.empty(len(sheet)))
        return name, check_array(values, dtype=None, ensure_2d=False, input_name="y")


class TableClassifier(ClassifierMixin, _TableEstimator):  # type: ignore[misc]
    """A learner of tables as a classifier."""

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        if settings_of(resolve(TABLE_METHODS[self.method])).two_classes:
            tags.classifier_tags.multi_class, tags.classifier_tags.poor_score = False, True
        return tags

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn from a frame or an array; a row of weight 2 counts as two rows."""
        sheet = self._sheet(X, True)
        name, labels = self._target(sheet, y, "class")
        self.classes_, codes = _encoded(labels)
        values = tuple(map(cell_text, self.classes_.tolist()))
        if len(set(values)) < len(values):
            values = tuple(map(repr, self.classes_.tolist()))
        holds = read_column(name, self.classes_).holds
        target = Attribute(name, "binary" if len(values) == 2 else "nominal", values, holds=holds)
        numbered = Attribute(name, "nominal", tuple(map(str, range(len(values)))))
        return self._fit(sheet, Cells(name, codes, [list(numbered.values)], numbered), target, sample_weight)

    def predict(self, X: Any) -> Any:
        """Return each row's class."""
        table = self._new_rows(X)
        return self.classes_[self.fitted_.learned.hypothesis.predict(table)]

    def predict_proba(self, X: Any) -> Any:
        """Return each row's probability of each of `classes_`; the predicted class has the highest."""
        table = self._new_rows(X)
        return self.fitted_.learned.hypothesis.probabilities(table)


class TableRegressor(RegressorMixin, _TableEstimator):  # type: ignore[misc]
    """A learner of regression trees as a regressor."""

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn from a frame or an array; a row of weight 2 counts as two rows."""
        sheet = self._sheet(X, True)
        name, numbers = self._target(sheet, y, "y")
        return self._fit(
            sheet, Cells(name, numbers.astype(np.float64)), Attribute(name, "real"), sample_weight
        )

    def predict(self, X: Any) -> Any:
        """Return each row's number."""
        table = self._new_rows(X)
        return self.fitted_.learned.hypothesis.predict(table)


def _encoded(labels: Any) -> tuple[Any, Any]:
    """Return the classes in order, and each row's; sorting every row's Python object would be slow."""
    distinct: set[Any] = set(labels.tolist()) if labels.dtype == object else {None}
    if all(type(each) is str for each in distinct):
        codes = {label: code for code, label in enumerate(sorted(distinct))}
        return np.array(list(codes), object), np.array(list(map(codes.__getitem__, labels.tolist())))
    check_classification_targets(labels)
    classes, inverse = np.unique(labels, return_inverse=True)
    return classes, inverse


def _weights(sample_weight: Any, rows: int) -> list[Cells]:
    if sample_weight is None:
        return []
    weights = check_array(sample_weight, dtype=np.float64, ensure_2d=False, input_name="sample_weight")
    if weights.shape != (rows,):
        raise EstimatorError(f"sample_weight has the shape {weights.shape}, and there are {rows} rows")
    if not weights.any():
        raise EstimatorError("every sample weight is zero")
    return [Cells("{sample_weight}", weights, role="weight")]


def _estimators() -> Mapping[str, tuple[str, type]]:
    """Return each estimator's name, such as `C45Classifier` or `NaiveBayesClassifier`, with its method."""
    found: dict[str, tuple[str, type]] = {}
    for method in TABLE_METHODS:
        stem = method.upper() if len(method) <= 3 else method.title().replace("-", "")
        found[f"{stem}Classifier"] = method, TableClassifier
        if REGRESSION.get(method) == method:
            found[f"{stem}Regressor"] = method, TableRegressor
    return found


def _make(name: str, method: str, base: type) -> type:
    """Build a class whose constructor lists a method's settings, as scikit-learn needs it to."""
    settings = [
        each
        for each in fields(settings_of(resolve(TABLE_METHODS[method])))
        if each.name not in ("seed", "trace")
    ]
    known = {each.name: (each.default, each.metadata.get("help", "")) for each in settings} | _SHARED

    def __init__(self: Any, **given: Any) -> None:
        if unknown := [each for each in given if each not in known]:
            raise TypeError(f"{name}() has no parameter {unknown[0]}; it has {', '.join(known)}")
        vars(self).update({each: default for each, (default, _) in known.items()}, **given)

    keywords = [
        Parameter(each, Parameter.KEYWORD_ONLY, default=default) for each, (default, _) in known.items()
    ]
    vars(__init__)["__signature__"] = Signature(
        [Parameter("self", Parameter.POSITIONAL_OR_KEYWORD), *keywords]
    )
    listed = "".join(
        f"{each} : default={default!r}\n    {meaning}\n" for each, (default, meaning) in known.items()
    )
    text = f"The method `{method}` as an estimator.\n\nParameters\n----------\n{listed}"
    return type(
        name, (base,), {"__init__": __init__, "__doc__": text, "__module__": __name__, "method": method}
    )


__all__ = list(_estimators())


def __getattr__(name: str) -> Any:
    if name not in _estimators():
        raise AttributeError(
            f"module {__name__!r} has no attribute {name!r}; it has {', '.join(_estimators())}"
        )
    return globals().setdefault(name, _make(name, *_estimators()[name]))


def __dir__() -> list[str]:
    return [*__all__, "RelationalFeatures"]
