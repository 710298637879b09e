"""An evaluation as text: the methods side by side, and then each one's confusion matrix."""

from __future__ import annotations

from ilp.data.tables.sheet import counted
from ilp.evaluate.report import Evaluation
from ilp.evaluate.scores import CONFIDENCE, Score
from ilp.show.accounts import aligned

MOST_CLASSES = 30  # in a matrix; with more, the commonest mistakes are listed


def format_evaluation(evaluation: Evaluation) -> str:
    """Return an evaluation as text."""
    parts = ["out of bag", "training"] * (evaluation.design == "bootstrap")
    measure = "accuracy" if evaluation.classes else "RMSE"
    heading = ["method", measure, f"{CONFIDENCE:.0%} interval", *parts, "rules", "seconds", ""]
    lines = [_title(evaluation), "", *aligned([heading, *map(_row, evaluation.scores)])]
    for score in evaluation.scores if evaluation.classes else ():
        lines += ["", *_confusion(score, list(map(_label, evaluation.classes)))]
    return "\n".join(lines)


def _title(evaluation: Evaluation) -> str:
    grouping = f"grouped by {evaluation.group}" if evaluation.group else ""
    design = {
        "cross-validation": f"{evaluation.runs}-fold cross-validation, {grouping or 'stratified'}",
        "bootstrap": f".632 bootstrap of {counted(evaluation.runs, 'sample')}{grouping and ', '}{grouping}",
        "test set": "test set",
    }[evaluation.design]
    return f"{evaluation.target}: {design}; {counted(evaluation.examples, 'example')} tested"


def _row(score: Score) -> list[str]:
    figure = ("{:.5g}" if score.accuracy is None else "{:.2%}").format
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
        "",
    ]


def _confusion(score: Score, labels: list[str]) -> list[str]:
    named = list(zip(labels, score.confusion or (), strict=True))
    if len(labels) <= MOST_CLASSES:
        rows = [[label, *map(_count, row), ""] for label, row in named]
        return [f"{score.method}:", *aligned([["true \\ predicted", *labels, ""], *rows])]
    cells = [(n, true, said) for true, row in named for said, n in zip(labels, row, strict=True) if n]
    mistakes = sorted((each for each in cells if each[1] != each[2]), key=lambda each: -each[0])
    rows = [[true, _count(n), said] for n, true, said in mistakes[:MOST_CLASSES]]
    return [f"{score.method}, commonest mistakes:", *aligned([["true", "times", "predicted"], *rows])]


def _label(label: object) -> str:
    text = str(label).lower() if isinstance(label, bool) else str(label)
    return text if text.isprintable() else repr(text)


def _count(count: float) -> str:
    return str(count) if isinstance(count, int) else f"{count:.6g}"
