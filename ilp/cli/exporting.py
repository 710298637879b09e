"""The commands `facts` and `bias`, which write data as Prolog."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from ilp.cli.options import (
    PATH,
    column_options,
    data_argument,
    file_options,
    given,
    output_option,
    target_option,
)
from ilp.cli.output import encoding_option, json_option, print_json, warn
from ilp.cli.predicting import reading_for
from ilp.cli.progress import note_if_slow
from ilp.cli.saving import Outputs
from ilp.data.files import write_atomically
lazy from ilp.api import learning


@click.command()
@data_argument
@target_option
@click.option("--model", type=PATH, help="Write the facts for this saved model, without its target.")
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
    Outputs(output).check_for(data, model)
    if model and target:
        raise click.UsageError("a model names its own target, so give --model or --target, not both")
    with note_if_slow(), Outputs(output).sparing_inputs():
        if model:
            loaded = learning.load(model)
            listener: dict[str, Any] = {"on_warning": warn} if loaded.header.kind == "table" else {}
            text = loaded.facts(data, **reading_for(loaded, options), **listener)
        else:
            text = learning.facts(data, target, on_warning=warn, **given(options))
    _deliver(text, output, as_json)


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
    Outputs(output).check_for(data)
    with note_if_slow(), Outputs(output).sparing_inputs():
        text = learning.bias(data, target, encoding=encoding)
    _deliver(text, output, as_json)


def _deliver(text: str, output: Path | None, as_json: bool) -> None:
    if output:
        write_atomically(output, text)
    if as_json:
        print_json({"program": text})
    elif not output:
        click.echo(text, nl=False)
