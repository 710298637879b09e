"""The command `predict`."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import click

from ilp.cli.options import PATH, data_argument, file_options, given
from ilp.cli.output import encoding_option, json_option, print_json, warn
from ilp.cli.progress import note_if_slow
from ilp.errors import IlpError
lazy from ilp.api import learning
lazy from ilp.api.consulting import header_of
lazy from ilp.learn.model import Model, Prediction
lazy from ilp.learn.model_runs import root_mean_square
lazy from ilp.learn.tabular.listing import one_line
lazy from ilp.learn.tabular.model import TableModel
lazy from ilp.syntax.writer import format_clause, write_term

_ESCAPES = str.maketrans({"\n": "\\n", "\r": "\\r", "\t": "\\t"})


@click.command()
@click.argument("model", type=PATH)
@data_argument
@click.option("--example", "-e", "examples", multiple=True, metavar="ATOM", help="Predict this; repeatable.")
@click.option("--explain", is_flag=True, help="Add the clause that decides each example.")
@click.option("--probabilities", is_flag=True, help="Add each class's probability, for a table.")
@file_options
@encoding_option
@json_option
def predict(
    model: Path,
    data: Sequence[Path],
    examples: Sequence[str],
    explain: bool,
    probabilities: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Apply a saved model to data, one prediction a line.

    It predicts a table's rows, or a task's examples or test cases. If a task has none, it lists every atom
    that it proves.
    """
    if not header_of(model) and (saved := next(filter(header_of, data), None)):
        raise IlpError(f"the model comes first, and then the data: ilp predict {saved} {model}")
    with note_if_slow():
        loaded = learning.load(model)
        reading = reading_for(loaded, {**options, "examples": examples or None})
        if loaded.header.kind == "table":
            _print_rows(loaded, data, explain, probabilities, as_json, **reading)
            return
        if probabilities:
            raise IlpError("--probabilities is for the model of a table")
        predictions = loaded.explain(data, on_warning=warn, **reading)
    _print_atoms(loaded, predictions, explain, as_json)


def reading_for(model: Model, options: dict[str, Any]) -> dict[str, Any]:
    """Return the options that were given for reading a model's data; most are for tables alone."""
    unused = [name for name in given(options) if name not in ("encoding", "examples")]
    if unused and model.header.kind != "table":
        raise IlpError(f"{unused[0]} is an option for tables, and this model is {model.header.kind}")
    return given(options)


def _print_atoms(model: Model, predictions: Sequence[Prediction], explain: bool, as_json: bool) -> None:
    records = [_record(prediction, explain) for prediction in predictions]
    labelled = [each.label == each.expected for each in predictions if each.expected is not None]
    if as_json:
        print_json({"predictions": records, "labelled": len(labelled), "correct": sum(labelled)})
        return
    click.echo("".join(f"{_line(record)}\n" for record in records), nl=False)
    if labelled and model.header.get("estimates"):
        error = root_mean_square([(each.label, each.expected) for each in predictions])
        click.echo(f"root mean square error {error:.4g}", err=True)
    elif labelled:
        _tally(sum(labelled), len(labelled))


def _record(prediction: Prediction, explain: bool) -> dict[str, object]:
    record = {
        "example": write_term(prediction.example),
        "label": prediction.label,
        "expected": prediction.expected,
    }
    if explain:
        record["rule"] = prediction.rule and format_clause(prediction.rule, one_line=True)
    return record


def _line(record: dict[str, object]) -> str:
    fields = [record["example"], str(record["label"]).lower()]
    if "rule" in record:
        fields.append(record["rule"] or "no clause proves it")
    return "\t".join(map(str, fields))


def _print_rows(
    model: Model, data: Any, explain: bool, probabilities: bool, as_json: bool, **options: Any
) -> None:
    """Print a label for each row, with its rule and probabilities if they were asked for."""
    assert isinstance(model, TableModel)
    outcome = model.apply(data, explain=explain, on_warning=warn, **options)
    columns: dict[str, list[Any]] = {"label": outcome.labels}
    if probabilities:
        rows = model.probabilities_of(outcome).tolist()
        columns["probabilities"] = [dict(zip(model.words.target.values, row, strict=True)) for row in rows]
    if outcome.fired is not None:
        rules = [*map(one_line, model.program.rules), None]
        columns["rule"] = [rules[each] for each in outcome.fired.tolist()]
    labelled = len(outcome.expected) - outcome.expected.count(None)
    pairs = zip(outcome.labels, outcome.expected, strict=True)
    correct = sum(label == expected for label, expected in pairs if expected is not None)
    if as_json:
        columns = {"row": outcome.table.numbers.tolist(), **columns, "expected": outcome.expected}
        records = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
        print_json({"predictions": records, "labelled": labelled, "correct": correct})
        return
    texts = [_spelled(name, cells) for name, cells in columns.items()]
    lines = map("\t".join, zip(*texts, strict=True))
    while batch := list(islice(lines, 10_000)):
        click.echo("\n".join(batch), color=True)  # or click would take escape sequences out of a label
    if labelled and not model.words.target.is_numeric:
        _tally(correct, labelled)


def _spelled(name: str, cells: Sequence[Any]) -> list[str]:
    if name == "probabilities":
        return [
            " ".join(f"{label}={p:.4f}" for label, p in each.items()).translate(_ESCAPES) for each in cells
        ]
    if name == "rule":
        return [each or "no single rule decides it" for each in cells]
    texts = {each: "?" if each is None else str(each).translate(_ESCAPES) for each in set(cells)}
    return [texts[each] for each in cells]


def _tally(correct: int, labelled: int) -> None:
    click.echo(f"{correct} of {labelled} right ({correct / labelled:.2%})", err=True)
