"""TILDE's training accuracy beside the original's, on the three tasks that come with it.

    python benchmarks/tilde.py FOLDER [--copies 10]

FOLDER is `ACE-examples-data` of joschout/tilde, which also holds the original's output. Each task gets the
modes and the leaf size of its settings file. Times are CPU seconds, without reading.
"""

import argparse
import re
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import ilp


class Setup(NamedTuple):
    """Where a task's files are, without their suffix, and what its settings file says."""

    stem: str
    head: str
    body: list[str]
    min_leaf: int = 2


TASKS = [
    Setup(
        "mach/keys/mach",
        "machine(+machine, #action)",
        ["worn(+machine, -part)", "replaceable(+part)", "not_replaceable(+part)"],
    ),
    Setup(
        "bongard/keys/bongard",
        "bongard(+picture, #class)",
        [
            *(f"{shape}(+picture, -object)" for shape in ("triangle", "square", "circle")),
            "in(+picture, +object, -object)",
            "config(+picture, +object, #way)",
        ],
    ),
    Setup(
        "muta/muta",
        "dmuta(+molecule, #class)",
        [
            "atom(+molecule, -id, #element, -kind, -charge)",
            "atom(+molecule, -id, -element, #kind, -charge)",
            "sbond(+molecule, +id, -id, -bond)",
        ],
        min_leaf=4,
    ),
]
ORIGINAL = re.compile(r"pruned_complexity : (\d+) nodes.*?pruned_training_accuracy : [\d.]+=(\d+/\d+)", re.S)


def task_text(folder: Path, setup: Setup, copies: int) -> str:
    """Join a task's modes, background and examples. Each copy of an example has a key of its own."""
    facts, background = folder / f"{setup.stem}.kb", folder / f"{setup.stem}.bg"
    parts = [f":- modeh(1, {setup.head}).", *(f":- modeb(*, {mode})." for mode in setup.body)]
    parts += [background.read_text()] if background.exists() else []
    parts += [re.sub(r"(?m)^(\w+\()(?=\d)", rf"\1e{copy}_", facts.read_text()) for copy in range(copies)]
    return "\n".join(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--copies", type=int, default=1, help="of each example, to see how the time grows")
    options = parser.parse_args()
    print(f"{'':10}{'right':>12}{'tests':>7}{'seconds':>9}{'original':>12}{'tests':>7}")
    for setup in TASKS:
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch) / "task.pl"
            path.write_text(task_text(options.folder, setup, options.copies))
            task = ilp.read_task(path)
        start = time.process_time()
        model = ilp.learn(task, "tilde", min_leaf=setup.min_leaf, on_warning=lambda _: None)
        seconds = time.process_time() - start
        right = f"{sum(model.predict(task, examples=task.positives))}/{len(task.positives)}"
        tests = sum("!" in clause.body[-2:-1] for clause in model.clauses)
        ((nodes, theirs),) = ORIGINAL.findall((options.folder / f"{setup.stem}.out.tilde").read_text())
        print(
            f"{Path(setup.stem).name:10}{right:>12}{tests:7}{seconds:9.2f}{theirs:>12}{nodes:>7}", flush=True
        )


if __name__ == "__main__":
    main()
