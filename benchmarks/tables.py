"""Accuracy, size and fit time of the table methods, side by side with their peers.

    python -m benchmarks.tables accuracy FOLDER -m auto -m cn2:beam=3,ordered=false -m part
    python -m benchmarks.tables speed FOLDER --sets nursery,letter,adult -m c45 -m j48 -m sklearn-tree

FOLDER holds ARFF files. `accuracy` deals ten folds: within each class, in file order, row i goes to fold
i mod 10. `speed` trains on all but the first fold, repeats each fit for a second, and keeps the least CPU
time. Ours includes tidying the rules; nobody's includes reading the file or writing the model. The peers
are Weka's j48, part and jrip (which need a JDK), orange-cn2 and sklearn-tree, each with its defaults.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import numpy as np

from benchmarks.timing import timed
from ilp.api.methods import TABLE_METHODS, resolve
from ilp.data.tables.reading import read_table
from ilp.data.tables.table import known
from ilp.data.tables.vocabulary import Vocabulary
from ilp.learn.tabular.fitting import fit, make_settings, settings_of
from ilp.learn.watch import Watch

PEERS = Path(__file__).parent / "peers"
WEKA = {"j48": "trees.J48", "part": "rules.PART", "jrip": "rules.JRip"}
PYTHON_PEERS = ("orange-cn2", "sklearn-tree")


class Result(NamedTuple):
    seconds: float
    right: int
    rules: int


def dealt_folds(table, folds=10):
    """Yield each fold's training rows and test rows: within each class, row i goes to fold i mod `folds`."""
    dealt = np.empty(len(table), np.int64)
    for label in range(len(table.target.values)):
        rows = np.flatnonzero(table.classes == label)
        dealt[rows] = np.arange(len(rows)) % folds
    for fold in range(folds):
        yield table.take(dealt != fold), table.take(dealt == fold)


def ours(method, splits, repeat_for):
    """Run `name` or `name:setting=value,...` on each split."""
    name, _, listed = method.partition(":")
    given = dict(pair.split("=", 1) for pair in listed.split(",") if pair)
    for setting, text in given.items():
        with suppress(ValueError):
            given[setting] = json.loads(text)
    learner = resolve(TABLE_METHODS[name])
    settings = make_settings(settings_of(learner), given)
    for train, test in splits:
        seconds, fitted = timed(partial(fit, learner, train, settings, Watch()), seconds=repeat_for)
        hypothesis = fitted.learned.hypothesis
        rules = hypothesis.program(Vocabulary.of(train.attributes, train.target)).rules
        yield Result(seconds, int((hypothesis.predict(test) == test.classes).sum()), len(rules))


def peer(method, splits, repeat_for, options):
    """Run a peer on each split, in a process of its own; nothing comes back if it runs out of time."""
    if method in WEKA:
        command = ["java", "-cp", options.weka, PEERS / "WekaFit.java", f"weka.classifiers.{WEKA[method]}"]
    else:
        command = [
            options.orange if method == "orange-cn2" else sys.executable,
            PEERS / "python_fit.py",
            method,
        ]
    write = write_arff if method in WEKA else write_npz
    with tempfile.TemporaryDirectory() as folder:
        tables = [table for split in splits for table in split]
        files = [write(table, Path(folder, str(number))) for number, table in enumerate(tables)]
        try:
            output = subprocess.check_output(
                [*command, str(repeat_for), *files], text=True, timeout=options.limit
            )
        except subprocess.TimeoutExpired:
            return []
    return [
        Result(float(seconds), int(right), int(rules))
        for seconds, right, rules in map(str.split, output.splitlines())
    ]


def matrix(table):
    """Return the cells and the classes as floats, with NaN for a missing cell, and each column's values."""
    columns = [np.where(known(column), column, np.nan) for column in (*table.columns, table.classes)]
    return np.column_stack(columns), [len(each.values) for each in (*table.attributes, table.target)]


def write_npz(table, stem):
    cells, sizes = matrix(table)
    np.savez(path := stem.with_suffix(".npz"), x=cells[:, :-1], y=cells[:, -1], sizes=sizes)
    return path


def write_arff(table, stem):
    cells, sizes = matrix(table)
    kinds = [f"{{{','.join(map(str, range(size)))}}}" if size else "numeric" for size in sizes]
    lines = ["@relation r", *(f"@attribute a{place} {kind}" for place, kind in enumerate(kinds)), "@data"]
    lines += [",".join(f"{cell:.17g}" for cell in row).replace("nan", "?") for row in cells.tolist()]
    (path := stem.with_suffix(".arff")).write_text("\n".join(lines) + "\n")
    return path


def compare(options):
    """Print a row for each set and a column for each method, and then the means."""
    is_timed = options.command == "speed"
    names = (
        options.sets.split(",")
        if options.sets
        else sorted(path.stem for path in options.folder.glob("*.arff"))
    )
    print(f"| {'seconds / ' * is_timed}accuracy % / rules | {' | '.join(options.methods)} |")
    print("| --- " * (len(options.methods) + 1) + "|")
    rows = []
    for name in names:
        table = read_table(options.folder / f"{name}.arff")
        if not (options.sets or is_timed) and len(table) > options.most_rows:
            continue
        splits = list(islice(dealt_folds(table), 1 if is_timed else options.folds))
        row = []
        for method in options.methods:
            is_peer = method in WEKA or method in PYTHON_PEERS
            results = (
                peer(method, splits, int(is_timed), options)
                if is_peer
                else list(ours(method, splits, int(is_timed)))
            )
            right, tested = sum(each.right for each in results), sum(len(test) for _, test in splits)
            seconds, rules = [each.seconds for each in results], [each.rules for each in results]
            row.append((mean(seconds), 100 * right / tested, mean(rules)) if results else None)
        rows.append(row)
        print(f"| {name} | {' | '.join(spell(each, is_timed, options.limit) for each in row)} |", flush=True)
    if rows and not is_timed:
        means = [
            tuple(map(mean, zip(*column, strict=True))) if all(column) else None
            for column in zip(*rows, strict=True)
        ]
        print(f"| mean of {len(rows)} | {' | '.join(spell(each, False, options.limit) for each in means)} |")


def spell(figures, is_timed, limit):
    if figures is None:
        return f"over {limit:g} s"
    seconds, accuracy, rules = figures
    return f"{seconds:.3g} / " * is_timed + f"{accuracy:.2f} / {rules:.1f}"


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("command", choices=["accuracy", "speed"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("-m", "--method", dest="methods", action="append", help="ours or a peer; repeatable")
    parser.add_argument("--sets", help="file names without .arff, with commas between them")
    parser.add_argument("--most-rows", type=int, default=5000, help="`accuracy` leaves larger sets out")
    parser.add_argument("--folds", type=int, default=10, help="how many of the ten folds to run")
    parser.add_argument("--weka", default="/usr/share/java/weka.jar", help="Weka 3.6's jar")
    parser.add_argument("--orange", default=sys.executable, help="a Python that has Orange")
    parser.add_argument("--limit", type=float, default=600, help="seconds for a peer on one set")
    options = parser.parse_args()
    options.methods = options.methods or list(TABLE_METHODS)
    compare(options)


if __name__ == "__main__":
    main()
