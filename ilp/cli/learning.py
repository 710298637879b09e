"""The command `learn`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from ilp.api.methods import ENSEMBLES, method_names
from ilp.cli.options import column_options, data_argument, file_options, given, output_option, target_option
from ilp.cli.output import encoding_option, json_option, print_json, warn
from ilp.cli.progress import note_if_slow, progress_bar
from ilp.cli.saving import Outputs, page_options
from ilp.cli.settings import LearnCommand, Methods
from ilp.errors import NothingLearned
lazy from ilp.api import learning
lazy from ilp.learn.model import Model
lazy from ilp.learn.tabular.hypothesis import FILE_SETTINGS
lazy from ilp.show.traces import as_data, format_trace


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
    outputs = checked_outputs(options, data)
    options["trace"] = trace
    if not trace and (outputs.report or outputs.picture):
        # Tracing takes time, so under a limit it is put off, or it might change what is learned.
        options["trace"] = True if outputs.report and not options["timeout"] else None
    try:
        with outputs.sparing_inputs(), note_if_slow(), progress_bar() as report:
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
        result["trace"] = as_data(model.trace)
    elif trace:
        _show_trace(model.trace)
    try:
        if outputs.output:
            model.save(outputs.output)
    finally:  # a long run's result is not lost with a full disk
        if as_json:
            print_json(result)
        else:
            click.echo(model.text, nl=False)
    outputs.illustrate(model)


def _show_trace(steps: Sequence[object]) -> None:
    if steps:
        click.echo(f"{format_trace(steps)}\n", err=True)
