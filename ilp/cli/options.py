"""The arguments and options that several commands take."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from pathlib import Path
from typing import Any

import click

Command = Callable[..., Any]

PATH = click.Path(path_type=Path, readable=False)
data_argument = click.argument("data", nargs=-1, required=True, type=PATH)
target_option = click.option(
    "--target", "-t", metavar="NAME[/ARITY]", help="The predicate or column to learn."
)
output_option = click.option("--output", "-o", type=PATH, help="Write the program to this file, atomically.")


def together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Return a decorator that adds some options, in this order."""
    return lambda command: reduce(lambda inner, option: option(inner), reversed(options), command)


def _types(_: click.Context, __: click.Parameter, given: Sequence[str]) -> dict[str, str] | None:
    pairs = [re.fullmatch(r"(.+?)=(\w+(?::.*)?)", each, re.DOTALL) for each in given]
    if None in pairs:
        raise click.BadParameter("write it as COLUMN=TYPE, such as size=ordinal:small,large")
    return {pair[1]: pair[2] for pair in pairs if pair} or None


def _several(_: click.Context, __: click.Parameter, given: Sequence[str]) -> Sequence[str] | None:
    return given or None


_REPEATED: dict[str, Any] = {"multiple": True, "callback": _several}
file_options = together(
    click.option("--delimiter", metavar="CHAR", help="What a table's cells are set apart by, or tab."),
    click.option("--decimal", type=click.Choice([".", ","]), help="A table's decimal mark."),
    click.option("--dates", type=click.Choice(["dmy", "mdy"]), help="Whether the day or the month is first."),
    click.option("--missing", metavar="TEXT", help="What else marks a missing cell.", **_REPEATED),
    click.option("--header/--no-header", default=None, help="Whether a table's first row has names."),
    click.option("--skip", type=click.IntRange(0), metavar="LINES", help="The lines above a table."),
    click.option("--sheet", metavar="NAME", help="The sheet of a workbook."),
)
column_options = together(
    click.option(
        "--type",
        "types",
        metavar="COLUMN=TYPE",
        multiple=True,
        callback=_types,
        help="binary, nominal[:a,b], ordinal:a,b, hierarchical:n(a,b),c, integer, real or date.",
    ),
    click.option("--ignore", metavar="COLUMN", help="Leave this column out.", **_REPEATED),
    click.option("--keep", metavar="COLUMN", help="Keep this column, though it names rows.", **_REPEATED),
    click.option("--weight", metavar="COLUMN", help="The column of the rows' weights."),
)


def given(options: Mapping[str, Any]) -> dict[str, Any]:
    """Return the options that the user gave."""
    return {name: value for name, value in options.items() if value is not None}
