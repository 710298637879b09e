"""`ilp explain` and `ilp generalize`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from ilp.cli.output import ERROR, FAILED, complain, json_option, print_json
from ilp.cli.program import Program, program_options
from ilp.cli.saving import Outputs, page_options
from ilp.logic.terms import Term
lazy from ilp.api import generalizing
lazy from ilp.api.explaining import Explanation
lazy from ilp.api.knowledge_base import without_prompt
lazy from ilp.data.files import with_encoding
lazy from ilp.proof.sld import SldTree
lazy from ilp.show.ebl import comment
lazy from ilp.show.outline import MAX_LINES
lazy from ilp.syntax.reader import FactRun, PrologSyntaxError, read_program
lazy from ilp.syntax.source import read_text

_COUNT = click.IntRange(1, 1 << 40)
_dot_option = click.option("--dot", is_flag=True, help="Print the tree for Graphviz.")


@click.command()
@click.option("-g", "--goal", metavar="GOAL", required=True, help="The goal, such as 'grandparent(tom, Z)'.")
@click.option("--sld", is_flag=True, help="Show the whole search, with its failures and what cuts remove.")
@click.option("--limit", type=_COUNT, default=1, metavar="N", help="Prove the first N answers.  [default: 1]")
@click.option(
    "--depth", type=_COUNT, metavar="N", help="Follow a search (default 50) or a failure (30) so deep."
)
@click.option(
    "--nodes", type=_COUNT, metavar="N", help="Show N nodes at most.  [default: 2000, or 1000 with --sld]"
)
@_dot_option
@page_options
@json_option
@program_options
def explain(
    goal: str,
    sld: bool,
    limit: int,
    depth: int | None,
    nodes: int | None,
    dot: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Consult FILES and show a goal's proof, or why it fails.

    The exit status is 1 if the goal has no answer, and 2 after any error.
    """
    outputs = Outputs.taken_from(options)
    program = _loaded(options, dot and as_json, outputs)
    explanation = program.kb.explain(goal, sld=sld, limit=limit, depth=depth, size=nodes)
    lines = MAX_LINES + (nodes or 0) if sld else nodes or MAX_LINES
    if as_json:
        print_json(explanation.to_json())
    else:
        click.echo(explanation.to_dot(lines) if dot else explanation.text(lines))
    if isinstance(explanation.tree, SldTree) and explanation.tree.error:
        program.report(explanation.tree.error)
    outputs.illustrate(explanation, nodes and lines)
    sys.exit(ERROR if program.errors else 0 if explanation else FAILED)


@click.command()
@click.option(
    "-g", "--goal", "goals", metavar="GOAL", required=True, multiple=True, help="An example; may be repeated."
)
@click.option(
    "--method", type=click.Choice(["regression", "structure"]), default="regression", show_default=True
)
@click.option("--operational", metavar="P/1,Q/2", multiple=True, help="Predicates that may stay in the rule.")
@click.option("--target", metavar="GOAL", help="The target concept.  [default: the example's predicate]")
@click.option(
    "--facts", type=click.Path(path_type=Path), help="The example's facts, if they are apart from the theory."
)
@click.option("--all-proofs", is_flag=True, help="Learn from every proof of an example, up to 100.")
@click.option("--proofs", type=_COUNT, metavar="N", help="Learn from the first N proofs of an example.")
@click.option(
    "--utility", type=click.Path(path_type=Path), help="Keep only the rules that speed up this file's goals."
)
@click.option("--trace", is_flag=True, help="Show the explanation and the method's steps, in comments.")
@click.option("-o", "--output", type=click.Path(path_type=Path), help="Write the rules to this file too.")
@_dot_option
@page_options
@json_option
@program_options
def generalize(
    goals: tuple[str, ...],
    method: str,
    operational: tuple[str, ...],
    target: str | None,
    facts: Path | None,
    all_proofs: bool,
    proofs: int | None,
    utility: Path | None,
    trace: bool,
    dot: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Consult the domain theory in FILES, prove an example, and print the general rule of that proof.

    The exit status is 1, with a report on why not, if an example cannot be proved.
    """
    outputs = Outputs.taken_from(options)
    program = _loaded(options, dot and as_json, outputs, facts, utility)
    try:
        learned = generalizing.generalize(
            program.kb,
            goals,
            method=method,
            operational=operational or None,
            target=target,
            facts=facts,
            encoding=program.encoding,
            proofs=proofs or ("all" if all_proofs else 1),
        )
    except generalizing.NotProved as reason:
        _print_why_not(reason.why_not, dot, as_json)
        complain(str(reason), kind="nothing learned")
        outputs.illustrate(reason.why_not)
        sys.exit(ERROR if program.errors else FAILED)
    if utility:
        learned.speed_up(_goals_in(utility, program), add=False)
    if outputs.output:
        learned.save(outputs.output)
    if as_json:
        print_json(learned.to_json())
    elif dot:
        click.echo("\n".join(learned.to_dot(number) for number in range(len(learned.result.rules))))
    else:
        click.echo(learned.trace if trace else str(learned), nl=False)
    outputs.illustrate(learned)
    sys.exit(ERROR if program.errors else 0 if learned.rules else FAILED)


def _print_why_not(report: Explanation, dot: bool, as_json: bool) -> None:
    if as_json:
        print_json(report.to_json())
    elif dot:
        click.echo(report.to_dot())
    else:
        click.echo(with_encoding(comment([report.text(plain=True)])), nl=False)


def _loaded(options: dict[str, Any], two_formats: bool, outputs: Outputs, *inputs: Path | None) -> Program:
    if two_formats:
        raise click.UsageError("give either --dot or --json")
    outputs.check([*options["files"], *inputs])
    program = Program(**options)
    program.engine.output = sys.stderr  # what directives write must not get into the result
    if not program.load():
        sys.exit(ERROR)
    outputs.check(program.engine.loader.paths())  # with the files that these consult
    return program


def _goals_in(path: Path, program: Program) -> Iterator[Term]:
    """Read a file with a goal in each sentence, with or without `?-`."""
    for item in read_program(read_text(path, program.encoding), str(path), program.engine.syntax):
        if isinstance(item, PrologSyntaxError):
            raise item
        yield from item.terms() if isinstance(item, FactRun) else [without_prompt(item.term)]
