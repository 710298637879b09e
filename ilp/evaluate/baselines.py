"""scikit-learn's classifiers, to compare with. They give no program."""

import warnings
from typing import Any

import numpy as np
from sklearn.compose import ColumnTransformer
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.dummy import DummyClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Perceptron
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC
from sklearn.utils.validation import has_fit_parameter
from threadpoolctl import threadpool_limits

from ilp.data.tables.table import Table
from ilp.errors import IlpError
from ilp.learn.arrays import Floats, Ints

MOST_INDICATORS = 100  # for one column; its rarer values share the last


class Baseline:
    """A classifier with its preparation, both fitted on the training rows alone."""

    def __init__(self, name: str, table: Table, seed: int) -> None:
        has_spread = np.bincount(table.classes)[table.classes] > 1  # a class of one row has no covariance
        if name in ("lda", "qda") and not has_spread.any():
            name = "majority"
        table = table.take(has_spread) if name == "qda" else table
        is_trivial = not table.attributes or len(np.unique(table.classes)) < 2
        self._classifier = _classifier("majority" if is_trivial else name, seed)
        self._preparation = _preparation(table)
        # One thread adds in one order, so the result is the same on every worker.
        with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
            try:
                self._fit(self._preparation.fit_transform(_matrix(table)), table)
            except (ValueError, IndexError) as error:
                raise IlpError(f"{name} cannot learn these rows: {error}") from None

    def _fit(self, rows: Floats, table: Table) -> None:
        if has_fit_parameter(self._classifier, "sample_weight"):
            self._classifier.fit(rows, table.classes, sample_weight=table.weights)
            return
        unit = max(table.weights.min(), table.weights.mean() / 10)
        copies = np.maximum(1, np.rint(table.weights / unit)).astype(np.int64)
        self._classifier.fit(rows.repeat(copies, axis=0), table.classes.repeat(copies))

    def predict(self, table: Table) -> Ints:
        """Return each row's class."""
        with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
            classes: Ints = self._classifier.predict(self._preparation.transform(_matrix(table)))
        return classes


def _classifier(name: str, seed: int) -> Any:
    seed %= 1 << 32
    return {
        "svm": SVC(),
        "lda": LinearDiscriminantAnalysis(solver="lsqr", shrinkage=0.01),
        "qda": QuadraticDiscriminantAnalysis(solver="eigen", covariance_estimator=_Ridged()),
        "perceptron": Perceptron(random_state=seed),
        "neural-network": MLPClassifier(max_iter=500, random_state=seed),
        "majority": DummyClassifier(),
    }[name]


class _Ridged:
    """A covariance with a little added to each variance, as an indicator is often constant within a class."""

    def fit(self, rows: Floats) -> None:
        self.covariance_ = np.atleast_2d(np.cov(rows.T, bias=True)) + 0.01 * np.eye(rows.shape[1])


def _preparation(table: Table) -> Any:
    """Standardise numbers, with the median for a gap, and give each discrete value an indicator."""
    numeric = np.array([each.is_numeric for each in table.attributes], np.bool_)
    numbers = make_pipeline(SimpleImputer(strategy="median", keep_empty_features=True), StandardScaler())
    values = OneHotEncoder(handle_unknown="ignore", max_categories=MOST_INDICATORS, sparse_output=False)
    return ColumnTransformer(
        [("numbers", numbers, np.flatnonzero(numeric)), ("values", values, np.flatnonzero(~numeric))]
    )


def _matrix(table: Table) -> Floats:
    return np.column_stack(table.columns or [np.zeros(len(table))]).astype(np.float64)
