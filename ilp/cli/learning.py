"""The commands `learn`, `predict`, `facts` and `bias`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ilp.api.methods import ENSEMBLES, method_names
from ilp.cli.output import encoding_option, json_option, print_json, warn
from ilp.cli.progress import note_if_slow, progress_bar
from ilp.cli.saving import Outputs, page_options
from ilp.cli.tables import LearnCommand, Methods, column_options, file_options, given, print_predictions
from ilp.errors import IlpError, NothingLearned
from ilp.learn.tabular.hypothesis import FILE_SETTINGS

if TYPE_CHECKING:
    from ilp.learn.model import Model, Prediction

_PATH = click.Path(path_type=Path, readable=False)
data_argument = click.argument("data", nargs=-1, required=True, type=_PATH)
target_option = click.option(
    "--target", "-t", metavar="NAME[/ARITY]", help="The predicate or column to learn."
)
output_option = click.option("--output", "-o", type=_PATH, help="Write the program to this file, atomically.")


@click.command(cls=LearnCommand)
@data_argument
@click.option("--method", "-m", type=Methods(method_names()), default="auto", show_default=True)
@target_option
@output_option
@click.option("--closed-world", is_flag=True, help="With no negative examples, all else is false.")
@click.option("--drop-contradictions", is_flag=True, help="Leave out examples that have both labels.")
@click.option("--negation/--no-negation", default=None, help="Allow negated literals.  [default: allowed]")
@click.option("--constants/--no-constants", default=None, help="Allow constants.  [default: allowed]")
@click.option("--gain", type=click.Choice(["auto", "examples", "bindings"]), help="What FOIL's gain counts.")
@click.option("--tabling/--no-tabling", default=None, help="Allow recursion round cycles, with :- table.")
@click.option("--min-accuracy", type=click.FloatRange(0, 1), help="The least accuracy of a clause.")
@click.option(
    "--noisy/--no-noisy", default=None, help="optimal: trade errors for size.  [default: if need be]"
)
@click.option("--work", type=click.IntRange(1), help="optimal: stop after this much work.")
@click.option("--max-body", type=click.IntRange(1), help="optimal: the most literals in a body.")
@click.option("--max-vars", type=click.IntRange(1), help="optimal: the most variables in a clause.")
@click.option("--max-clauses", type=click.IntRange(1), help="optimal: the most clauses, with recursion.")
@click.option(
    "--label", type=click.IntRange(0), metavar="N", help="tilde: the argument to predict; 0 for none."
)
@click.option("--lookahead", type=click.IntRange(0), help="tilde: the literals that a test may bring along.")
@click.option("--min-leaf", type=click.IntRange(1), help="tilde: the fewest examples in a leaf.")
@click.option("--max-depth", type=click.IntRange(1), help="tilde: the most tests on a path.")
@click.option("--prune/--no-prune", default=None, help="tilde: prune the tree.  [default: prune]")
@click.option("--confidence", type=float, help="tilde: lower prunes harder.  [default: 0.25]")
@click.option("--charge/--no-charge", default=None, help="tilde: a test must gain more than luck would.")
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True, help="Seeds any sampling.")
@click.option("--timeout", type=float, metavar="SECONDS", help="Then stop, with the best program so far.")
@click.option("--ensemble", type=click.Choice(ENSEMBLES), help="Wrap the method; stacking takes M,M...")
@click.option("--members", type=click.IntRange(1), help="Of bagging or boosting.  [default: 10]")
@click.option("--jobs", "-j", type=int, metavar="N", help="Cores to use.  [default: all, on a long run]")
@click.option("--scheduler", metavar="ADDRESS", help="Use the Dask cluster of this scheduler instead.")
@click.option("--trace", is_flag=True, help="Show each step's gain table, on stderr.")
@page_options
@column_options
@file_options
@encoding_option
@json_option
def learn(data: Sequence[Path], trace: bool, as_json: bool, **options: Any) -> None:
    """Learn a program from examples, and print it.

    DATA is Prolog files with pos(...) and neg(...) examples, or plain facts with --target; a Popper
    folder; Aleph's files; a FOIL .d file; or a table (.csv .tsv .xlsx .parquet .arff .tab .names).
    Ctrl-C stops with the best program so far. With --method, --help also lists that method's options.
    """
    from ilp.api import learning

    outputs = checked_outputs(options, data)
    options["trace"] = trace
    if not trace and (outputs.report or outputs.picture):
        # Tracing takes time, so under a limit it is put off, or it might change what is learned.
        options["trace"] = True if outputs.report and not options["timeout"] else None
    try:
        with note_if_slow(), progress_bar() as report:
            model = learning.learn(data, on_progress=report, on_warning=warn, **given(options))
    except NothingLearned as reason:
        _show_trace(reason.trace if trace else ())
        outputs.write_report(reason)
        raise
    deliver(model, outputs, trace, as_json)


def checked_outputs(options: dict[str, Any], data: Sequence[Path]) -> Outputs:
    """Take the files to write out of a learner's options, and check them against all that it reads."""
    outputs = Outputs.taken_from(options)
    outputs.check_for(data, *map(options.get, FILE_SETTINGS))
    return outputs


def deliver(model: Model, outputs: Outputs, trace: bool, as_json: bool) -> None:
    """Print a model, and write whatever else was asked for: its file, trace, report and picture."""
    result = dict(model.summary()) if as_json else {}
    if trace and as_json:
        from ilp.show.traces import as_data

        result["trace"] = as_data(model.trace)
    elif trace:
        _show_trace(model.trace)
    try:
        if outputs.output:
            model.save(outputs.output)
    finally:  # a long run's result is not lost with a full disk
        _print(model.text, result if as_json else None)
    outputs.illustrate(model)


@click.command()
@click.argument("model", type=_PATH)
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
    from ilp.api import learning

    with note_if_slow():
        loaded = learning.load(model)
        reading = _reading(loaded, {**options, "examples": examples or None})
        if loaded.header.kind == "table":
            print_predictions(loaded, data, explain, probabilities, as_json, **reading)
            return
        if probabilities:
            raise IlpError("--probabilities is for the model of a table")
        predictions = loaded.explain(data, on_warning=warn, **reading)
    records = [_record(prediction, explain) for prediction in predictions]
    labelled = [each.label == each.expected for each in predictions if each.expected is not None]
    if as_json:
        print_json({"predictions": records, "labelled": len(labelled), "correct": sum(labelled)})
        return
    click.echo("".join(f"{_line(record)}\n" for record in records), nl=False)
    if labelled and loaded.header.get("estimates"):
        from ilp.learn.model_runs import root_mean_square

        error = root_mean_square([(each.label, each.expected) for each in predictions])
        click.echo(f"root mean square error {error:.4g}", err=True)
    elif labelled:
        click.echo(
            f"{sum(labelled)} of {len(labelled)} right ({sum(labelled) / len(labelled):.2%})", err=True
        )


@click.command()
@data_argument
@target_option
@click.option("--model", type=_PATH, help="Write the facts for this saved model, without its target.")
@output_option
@column_options
@file_options
@encoding_option
@json_option
def facts(
    data: Sequence[Path],
    target: str | None,
    model: Path | None,
    output: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Print a table, or a task's background, as Prolog, without the target.

    Consulted together with a model, in any Prolog, it gives that model's predictions.
    """
    from ilp.api import learning
    from ilp.data.files import write_atomically

    Outputs(output).check_for(data, model)
    if model and target:
        raise click.UsageError("a model names its own target, so give --model or --target, not both")
    with note_if_slow():
        if model:
            loaded = learning.load(model)
            listener: dict[str, Any] = {"on_warning": warn} if loaded.header.kind == "table" else {}
            text = loaded.facts(data, **_reading(loaded, options), **listener)
        else:
            text = learning.facts(data, target, on_warning=warn, **given(options))
    if output:
        write_atomically(output, text)
    if as_json or not output:
        _print(text, {"program": text} if as_json else None)


@click.command()
@data_argument
@target_option
@output_option
@encoding_option
@json_option
def bias(
    data: Sequence[Path], target: str | None, output: Path | None, encoding: str | None, as_json: bool
) -> None:
    """Print a task's bias, declared or inferred, as mode declarations.

    Edit them, and give the file to `ilp learn` together with the data.
    """
    from ilp.api import learning
    from ilp.data.files import write_atomically

    Outputs(output).check_for(data)
    with note_if_slow():
        text = learning.bias(data, target, encoding=encoding)
    if output:
        write_atomically(output, text)
    if as_json or not output:
        _print(text, {"program": text} if as_json else None)


def _reading(model: Model, options: dict[str, Any]) -> dict[str, Any]:
    """Return the options that were given for reading a model's data; most are for tables alone."""
    unused = [name for name in given(options) if name not in ("encoding", "examples")]
    if unused and model.header.kind != "table":
        raise IlpError(f"{unused[0]} is an option for tables, and this model is {model.header.kind}")
    return given(options)


def _show_trace(steps: Sequence[object]) -> None:
    from ilp.show.traces import format_trace

    if steps:
        click.echo(f"{format_trace(steps)}\n", err=True)


def _print(text: str, result: object) -> None:
    if result is None:
        click.echo(text, nl=False)
    else:
        print_json(result)


def _record(prediction: Prediction, explain: bool) -> dict[str, object]:
    from ilp.syntax.writer import format_clause, write_term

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
