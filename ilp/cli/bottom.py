"""The command `bottom`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from ilp.cli.options import data_argument, target_option
from ilp.cli.output import encoding_option, json_option, print_json, warn
lazy from ilp.api.progol import bottom_clauses
lazy from ilp.syntax.writer import format_clause


@click.command()
@data_argument
@target_option
@click.option("--example", "-e", type=int, default=1, show_default=True, help="The positive's number.")
@click.option("--i", type=click.IntRange(0), help="The layers of literals.")
@encoding_option
@json_option
def bottom(data: Sequence[Path], as_json: bool, **options: Any) -> None:
    """Print the bottom clause of a positive example."""
    clauses = bottom_clauses(data, on_warning=warn, **options)
    if as_json:
        print_json({"clauses": [format_clause(clause, one_line=True) for clause in clauses]})
    else:
        click.echo("\n".join(map(format_clause, clauses)))
