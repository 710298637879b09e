"""The command `evaluate`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from ilp.api.methods import BASELINES, method_names
from ilp.cli.learning import checked_outputs, learn
from ilp.cli.options import PATH, data_argument, given
from ilp.cli.output import print_json, warn
from ilp.cli.progress import counting_bar, note_if_slow
from ilp.cli.settings import LearnCommand
lazy from ilp.api import evaluating

_METHODS = (
    f"Methods to compare, with commas between them: {', '.join(method_names())}; an ensemble, as bagging:c45"
    f" or stacking:c45+cn2; or a baseline of scikit-learn's: {', '.join(BASELINES)}.  [default: auto]"
)


@click.command(cls=LearnCommand)
@data_argument
@click.option("--method", "-m", "methods", metavar="M,M...", multiple=True, help=_METHODS)
@click.option("--folds", type=click.IntRange(2), metavar="K", help="Cross-validate.  [default: 10]")
@click.option("--bootstrap", type=click.IntRange(1), metavar="N", help="The .632 bootstrap, of N samples.")
@click.option(
    "--test",
    type=PATH,
    metavar="DATA",
    multiple=True,
    help="Learn from all of the data, and test on this; repeatable.",
)
@click.option("--group", metavar="COLUMN|N", help="Keep together what shares this column, or Nth argument.")
@click.option("--curve", is_flag=True, help="Add a learning curve: learn from growing shares of the data.")
@click.option("--programs", is_flag=True, help="Add each fold's program to --json or --report.")
def evaluate(
    data: Sequence[Path], methods: Sequence[str], test: Sequence[Path], as_json: bool, **options: Any
) -> None:
    """Measure methods on examples that they have not seen.

    DATA is as for `ilp learn`. The default is stratified 10-fold cross-validation, or a .d file's own test
    cases. It prints each method's accuracy with its interval, its number of rules, its time to learn, and
    its confusion matrix. A setting goes to each method that has it, and --timeout is for each model.
    """
    outputs = checked_outputs(options, [*data, *test])
    if options["programs"] and not (as_json or outputs.report):
        raise click.UsageError("--programs needs --json or --report")
    method = ",".join(methods or ["auto"])
    with note_if_slow(), counting_bar("evaluating") as report:
        listeners: dict[str, Any] = {"on_progress": report, "on_warning": warn}
        result = evaluating.evaluate(data, method, test=test or None, **listeners, **given(options))
    if as_json:
        print_json(result.summary())
    else:
        click.echo(result)
    outputs.illustrate(result)


evaluate.params += [each for each in learn.params if each.name not in ("data", "method", "output", "trace")]
