"""Times nearest neighbours beside scikit-learn's, with the same metric, in CPU seconds on one thread.

    python -m benchmarks.neighbours TABLE... [--k 5] [--runs 3]

Two thirds of the complete rows are learned and the rest predicted. scikit-learn gets numbers scaled to their
range and one-hot columns worth a half each in squares; the time of that encoding is not counted.
"""

import argparse
from pathlib import Path

import numpy as np
from sklearn.neighbors import KNeighborsClassifier
from threadpoolctl import threadpool_limits

import ilp
from benchmarks.timing import timed
from ilp.data.tables.table import known
from ilp.learn.cases.learners import KNNSettings, knn
from ilp.learn.tabular.fitting import fit
from ilp.learn.watch import Watch


def encoded(table, train):
    """Return a matrix in which Euclidean distance is ours."""
    parts = []
    for attribute, cells, seen in zip(table.attributes, table.columns, train.columns, strict=True):
        if attribute.is_numeric:
            parts.append(cells[:, None] / (np.ptp(seen) or 1))
        else:
            parts.append(np.eye(len(attribute.values))[cells] * 0.5**0.5)
    return np.hstack(parts)


def compare(path, k, runs):
    """Print one table's line."""
    table = ilp.read_table(path, on_warning=lambda note: None)
    table = table.take(np.all(list(map(known, table.columns)), axis=0))
    held_out = np.arange(len(table)) % 3 == 0
    train, test = table.take(~held_out), table.take(held_out)
    rows, new = encoded(train, train), encoded(test, train)
    ours, labels = timed(
        lambda: fit(knn, train, KNNSettings(k=k), Watch()).learned.hypothesis.predict(test), runs=runs
    )
    theirs, expected = timed(lambda: KNeighborsClassifier(k).fit(rows, train.classes).predict(new), runs=runs)
    figures = f"{ours:.3f} | {theirs:.3f} | {theirs / ours:.2f} | {np.mean(labels == expected):.2%}"
    print(f"| {path.stem} | {len(train)} + {len(test)} | {figures} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="+", type=Path)
    parser.add_argument("--k", type=int, default=5)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    print("| table | rows | ilp | scikit-learn | ratio | same class |\n" + "| --- " * 6 + "|")
    with threadpool_limits(1):
        for each in options.tables:
            compare(each, options.k, options.runs)
