"""An evaluation as text: the methods side by side, and then each one's confusion matrix."""

from collections.abc import Sequence
from functools import partial

from ilp.data.tables.sheet import counted
from ilp.evaluate.report import Evaluation
from ilp.evaluate.scores import CONFIDENCE, Score
from ilp.show.accounts import aligned

MOST_CLASSES = 30  # in a matrix; with more, the commonest mistakes are listed


def format_evaluation(evaluation: Evaluation) -> str:
    """Return an evaluation as text."""
    rows = [header_of(evaluation), *map(figures_of, evaluation.scores)]
    lines = [title_of(evaluation), "", *aligned([(*row, "") for row in rows])]
    if evaluation.scores[0].curve:
        lines += [
            "",
            f"learning curve ({rows[0][1]}):",
            *aligned([(*row, "") for row in curve_of(evaluation.scores)]),
        ]
    for score in evaluation.scores if evaluation.classes else ():
        lines += ["", *_confusion(score, list(map(label_text, evaluation.classes)))]
    return "\n".join(lines)


def header_of(evaluation: Evaluation) -> list[str]:
    """Name the columns of `figures_of`."""
    parts = ["out of bag", "training"] * (evaluation.design == "bootstrap")
    measure = "accuracy" if evaluation.classes else "RMSE"
    return ["method", measure, f"{CONFIDENCE:.0%} interval", *parts, "rules", "seconds"]


def title_of(evaluation: Evaluation) -> str:
    """Say what was tested, and how."""
    grouping = f"grouped by {evaluation.group}" if evaluation.group else ""
    design = {
        "cross-validation": f"{evaluation.runs}-fold cross-validation, {grouping or 'stratified'}",
        "bootstrap": f".632 bootstrap of {counted(evaluation.runs, 'sample')}{grouping and ', '}{grouping}",
        "test set": "test set",
    }[evaluation.design]
    return f"{evaluation.target}: {design}; {counted(evaluation.examples, 'example')} tested"


def measure_text(score: Score, value: float) -> str:
    """Write an accuracy or an error, whichever a score has."""
    return f"{value:.5g}" if score.accuracy is None else f"{value:.2%}"


def figures_of(score: Score) -> list[str]:
    """Return a method's line in the comparison."""
    figure = partial(measure_text, score)
    measures = (score.accuracy, score.rmse, score.out_of_bag, score.resubstitution)
    main, *parts = (figure(each) for each in measures if each is not None)
    size = "-" if score.size is None else f"{score.size:.1f}"
    return [
        score.method,
        main,
        " to ".join(map(figure, score.interval)),
        *parts,
        size,
        f"{score.seconds:.3f}",
    ]


def curve_of(scores: Sequence[Score]) -> list[list[str]]:
    """Return the learning curves as a table, under its header."""
    rows = [["examples", *(each.method for each in scores)]]
    for points in zip(*(each.curve for each in scores), strict=True):
        figures = (measure_text(scores[0], each.figure) for each in points)
        rows.append([f"{round(points[0].examples, 1):,.12g}", *figures])
    return rows


def _confusion(score: Score, labels: list[str]) -> list[str]:
    named = list(zip(labels, score.confusion or (), strict=True))
    if len(labels) <= MOST_CLASSES:
        rows = [[label, *map(count_text, row), ""] for label, row in named]
        return [f"{score.method}:", *aligned([["true \\ predicted", *labels, ""], *rows])]
    rows = commonest_mistakes(score, labels)
    return [f"{score.method}, commonest mistakes:", *aligned([["true", "times", "predicted"], *rows])]


def commonest_mistakes(score: Score, labels: list[str]) -> list[list[str]]:
    """Return some true classes, each with how often another was predicted, and that other."""
    named = zip(labels, score.confusion or (), strict=True)
    cells = [(n, true, said) for true, row in named for said, n in zip(labels, row, strict=True) if n]
    mistakes = sorted((each for each in cells if each[1] != each[2]), key=lambda each: -each[0])
    return [[true, count_text(n), said] for n, true, said in mistakes[:MOST_CLASSES]]


def label_text(label: object) -> str:
    """Write a class."""
    text = str(label).lower() if isinstance(label, bool) else str(label)
    return text if text.isprintable() else repr(text)


def count_text(count: float) -> str:
    """Write a number of examples, which weights may make a fraction."""
    return str(count) if isinstance(count, int) else f"{count:.6g}"
