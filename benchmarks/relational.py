"""Held-out accuracy, size and time of the relational methods, on the folds of six tasks.

    python benchmarks/relational.py DATA --experiments PATH [--methods auto,foil] [--bias none] [--resplit 1]

DATA holds `relational/*/folds.tsv`. PATH is a copy of logic-and-learning-lab/ilp-experiments, which has the
backgrounds of mutagenesis and carcinogenesis. Times are CPU seconds a fold, without reading.
"""

import argparse
import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mean

import ilp
from ilp.data.task import Task
from ilp.logic.terms import Term
from ilp.syntax.reader import read_term

type Row = tuple[str, Term, bool]  # a fold, an example, and whether it is true


def tasks(data: Path, experiments: Path, bias: str, pattern: str) -> Iterator[tuple[Task, Path]]:
    """Yield each task, with the modes that came with it or with none, and the file of its folds."""
    for folds in sorted(data.glob(f"relational/{pattern}/folds.tsv")):
        folder = folds.parent
        if not (folder / "bk.pl").exists():
            folder = experiments / "ilpexp" / "problem" / folder.name
        files = [folder / "bk.pl", folder / "exs.pl"]
        if bias == "given":
            files.append(folder / ("bias.pl" if (folder / "bias.pl").exists() else "aleph-modes.pl"))
        yield ilp.read_task(files), folds


def read_folds(path: Path, seed: int | None) -> list[Row]:
    """Read each example's fold; with a seed, deal each class's examples to those folds afresh."""
    lines = [line.split("\t") for line in path.read_text().splitlines()[1:]]
    rows = [(fold, read_term(text).term, label == "pos") for fold, label, text in lines]
    if seed is None:
        return rows
    chance = random.Random(seed)
    folds = {truth: [fold for fold, _, label in rows if label == truth] for truth in (True, False)}
    for own in folds.values():
        chance.shuffle(own)
    return [(folds[label].pop(), atom, label) for _, atom, label in rows]


def cross_validate(task: Task, rows: Sequence[Row], method: str) -> tuple[float, float, float]:
    """Return the mean held-out accuracy, number of clauses and seconds."""
    results = []
    for held_out in sorted({fold for fold, _, _ in rows}):
        positives, negatives = (
            tuple(atom for fold, atom, label in rows if fold != held_out and label == wanted)
            for wanted in (True, False)
        )
        test = tuple((atom, label) for fold, atom, label in rows if fold == held_out)
        training, start = replace(task, positives=positives, negatives=negatives), time.process_time()
        model = ilp.learn(training, method, on_warning=lambda _: None)
        seconds = time.process_time() - start
        predictions = model.explain(replace(training, test=test), on_warning=lambda _: None)
        results.append(
            (mean(each.label == each.expected for each in predictions), len(model.clauses), seconds)
        )
    accuracy, clauses, seconds = map(mean, zip(*results, strict=True))
    return accuracy, clauses, seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--experiments", type=Path, required=True)
    parser.add_argument("--methods", default="auto")
    parser.add_argument("--bias", choices=["given", "none"], default="given")
    parser.add_argument("--tasks", default="*", help="a pattern for the tasks' names")
    parser.add_argument("--resplit", type=int, metavar="SEED", help="deal the folds afresh")
    options = parser.parse_args()
    results: dict[str, list[tuple[float, float, float]]] = {name: [] for name in options.methods.split(",")}

    def show(name: str, method: str, accuracy: float, clauses: float, seconds: float) -> None:
        print(f"{name:20}{method:8}{accuracy:10.2%}{clauses:10.1f}{seconds:10.2f}", flush=True)

    print(f"{'held out':28}{'accuracy':>10}{'clauses':>10}{'seconds':>10}")
    for task, folds in tasks(options.data, options.experiments, options.bias, options.tasks):
        for method, own in results.items():
            own.append(cross_validate(task, read_folds(folds, options.resplit), method))
            show(folds.parent.name, method, *own[-1])
    for method, own in results.items():
        show("mean", method, *map(mean, zip(*own, strict=True)))


if __name__ == "__main__":
    main()
