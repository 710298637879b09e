"""The command `cases`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from ilp.cli.output import json_option, print_json
lazy from ilp.api.case_base import CaseBase, Match
lazy from ilp.api.values import to_python, to_term
lazy from ilp.show.accounts import aligned
lazy from ilp.syntax.numbers import parse_number
lazy from ilp.syntax.reader import read_term
lazy from ilp.syntax.writer import write_term


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.argument("problem", nargs=-1, required=True, metavar="NAME=VALUE...")
@click.option("-k", type=click.IntRange(1), default=1, show_default=True, help="How many cases to show.")
@click.option("--solution", metavar="TERM", help="The right solution, which replaces the proposed one.")
@click.option("--retain", is_flag=True, help="Add the problem and its solution to the file.")
@json_option
def cases(
    file: Path, problem: Sequence[str], k: int, solution: str | None, retain: bool, as_json: bool
) -> None:
    """Solve a problem from the most similar case: retrieve, reuse, revise, and with --retain, retain."""
    if malformed := [each for each in problem if "=" not in each]:
        raise click.UsageError(f"write the problem as NAME=VALUE, not {malformed[0]}")
    pairs = (each.split("=", 1) for each in problem)
    given = {name: text if (number := parse_number(text)) is None else number for name, text in pairs}
    base = CaseBase(file)
    correction = None if solution is None else to_python(read_term(solution, file="--solution").term)
    is_first = not len(base) and correction is not None
    matches = [] if is_first else base.retrieve(given, k)
    reused = None if is_first else base.reuse(given, next(iter(matches), None))
    result = {"reused": reused, "solution": base.revise(given, reused, correction)}
    if retain:
        result["retained"] = base.retain(given, result["solution"])
    shown = {name: _spelled(value) for name, value in result.items() if value is not None}
    if as_json:
        print_json({"matches": list(map(_record, matches)), **shown})
    else:
        lines = [line for each in matches for line in _lines(each, given)]
        click.echo("\n".join([*lines, *(f"{name}: {text}" for name, text in shown.items())]))


def _record(match: Match) -> dict[str, object]:
    return {
        "id": _spelled(match.id),
        "problem": {name: _spelled(value) for name, value in match.problem.items()},
        "solution": _spelled(match.solution),
        "similarity": match.similarity,
        "similarities": match.similarities,
    }


def _lines(match: Match, given: dict[str, Any]) -> list[str]:
    rows = [
        (
            name,
            _spelled(given[name]),
            _spelled(match.problem[name]) if name in match.problem else "?",
            f"{share:.4f}",
        )
        for name, share in match.similarities.items()
    ]
    title = f"case {_spelled(match.id)}, similarity {match.similarity:.4f}: {_spelled(match.solution)}"
    return [title, *aligned([("attribute", "problem", "case", "similarity"), *rows])]


def _spelled(value: Any) -> str:
    return write_term(to_term(value), spacing=True)
