"""The report of an evaluation: the methods side by side, each method's mistakes, and each fold."""

from collections.abc import Iterator, Sequence

from ilp.evaluate.report import Evaluation
from ilp.evaluate.scores import Score
from ilp.show import evaluation as texts
from ilp.show.accounts import Grid, Listing, Mark, Row
from ilp.show.report.page import Block, Entry, Facts, Heading, Link, Matrix, Page, Section, left_out, note
lazy from ilp.show.pictures import Picture

MOST_RUNS = 200


def evaluation_page(evaluation: Evaluation, pictures: Sequence[Picture]) -> Page:
    """Lay out an evaluation."""
    header, noun = texts.header_of(evaluation), "sample" if evaluation.design == "bootstrap" else "fold"
    names = [Link(each.method, f"method-{number}") for number, each in enumerate(evaluation.scores, 1)]
    rows = [
        Row((name, *texts.figures_of(each)[1:])) for name, each in zip(names, evaluation.scores, strict=True)
    ]
    runs = range(0 if evaluation.design == "test set" else min(evaluation.runs, MOST_RUNS))
    some = left_out(len(runs), evaluation.runs, f"{noun}s") if runs else []

    def method(name: Link, score: Score, row: Row) -> Entry:
        blocks = [
            Facts(list(zip(header, row.cells, strict=True))[1:], large=True),
            *_mistakes(evaluation, score),
        ]
        if runs:
            own = [
                Row((Link(f"{noun} {n + 1}", f"run-{n + 1}"), texts.measure_text(score, score.runs[n])))
                for n in runs
            ]
            blocks += [Heading(f"By {noun}"), Grid(("", header[1]), own, header[1]), *some]
        else:
            blocks += _program(score, 0)
        return Entry(name.target, name, name, blocks, aside=f"{header[1]} {row.cells[1]}")

    def run(number: int) -> Entry:
        scores = zip(names, evaluation.scores, strict=True)
        own = [Row((name, texts.measure_text(score, score.runs[number]))) for name, score in scores]
        blocks: list[Block] = [Grid(header[:2], own, header[1])]
        blocks += [block for score in evaluation.scores for block in _program(score, number)]
        title, aside = f"{noun} {number + 1}", ", ".join(" ".join(each.cells) for each in own)
        return Entry(f"run-{number + 1}", title.capitalize(), title, blocks, aside=aside)

    guide = note(
        "Rules and seconds are means over the models that were learned; seconds are of processor time."
    )
    return Page(
        evaluation.target,
        texts.title_of(evaluation).removeprefix(f"{evaluation.target}: "),
        [
            Section("Overview", [Grid(header, rows, header[1]), guide, *pictures, *_curve(evaluation)]),
            Section("Methods", (), list(map(method, names, evaluation.scores, rows))),
            Section(f"{noun.capitalize()}s", some, list(map(run, runs))),
        ],
    )


def _curve(evaluation: Evaluation) -> list[Block]:
    header, *rows = texts.curve_of(evaluation.scores)
    return [Heading("Learning curve"), Grid(header, list(map(Row, rows)))] if rows else []


def _mistakes(evaluation: Evaluation, score: Score) -> Iterator[Block]:
    if score.confusion is None:
        return
    labels = list(map(texts.label_text, evaluation.classes))
    if len(labels) <= texts.MOST_CLASSES:
        yield from (Heading("Confusion matrix"), Matrix(labels, score.confusion))
    else:
        mistakes = list(map(Row, texts.commonest_mistakes(score, labels)))
        yield from (Heading("Commonest mistakes"), Grid(("true", "times", "predicted"), mistakes, "times"))
    said = [sum(column) for column in zip(*score.confusion, strict=True)]
    rows = [
        Row(
            (label, texts.count_text(sum(own)), _share(own[k], sum(own)), _share(own[k], said[k])), Mark.PLAIN
        )
        for k, (label, own) in enumerate(zip(labels, score.confusion, strict=True))
    ]
    yield from (Heading("By class"), Grid(("class", "tested", "recall", "precision"), rows, "recall"))


def _share(part: float, whole: float) -> str:
    return f"{part / whole:.2%}" if whole else "-"


def _program(score: Score, run: int) -> list[Block]:
    text = score.programs[run] if score.programs else None
    return [Heading(f"What {score.method} learned"), Listing(text, is_prolog=True)] if text else []
