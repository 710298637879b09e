"""`ilp run` and `ilp query`."""

import sys
from collections.abc import Callable
from contextlib import closing
from io import StringIO
from itertools import islice
from typing import Any

import click

from ilp.api.toplevel import solutions, traced
from ilp.cli.output import ERROR, FAILED, json_option, print_json
from ilp.cli.program import Program, program_options
from ilp.engine.errors import Halt
from ilp.errors import IlpError
from ilp.syntax.reader import read_term


@click.command()
@click.option("-g", "--goal", "goals", metavar="GOAL", multiple=True, help="Run this once; may be repeated.")
@json_option
@program_options
def run(goals: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Consult FILES and run a goal once.

    Only what the program writes is printed. The exit status is 1 if the goal fails, 2 after any error, or
    what halt/1 gives.
    """
    if not goals and not options["files"]:
        raise click.UsageError("give a file, or a goal with -g")
    program = Program(**options)

    def run_goals() -> bool:
        for goal in goals:
            if program.engine.once(traced(program.engine, program.kb.goal(goal)), program.kb.limits) is None:
                program.warn(f"the goal failed: {goal}")
                return False
        main = program.engine.loader.main
        return main is None or program.engine.once(main, program.kb.limits) is not None

    _conclude(program, run_goals, {} if as_json else None)


@click.command()
@click.option("-g", "--goal", metavar="GOAL", required=True, help="The query, such as 'parent(tom, X)'.")
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="Stop after N answers.")
@json_option
@program_options
def query(goal: str, limit: int | None, as_json: bool, **options: Any) -> None:
    """Consult FILES and print a goal's answers, one a line.

    The exit status is 1 if there is no answer, and 2 after any error.
    """
    program = Program(**options)
    answers: list[dict[str, Any]] = []

    def print_answers() -> bool:
        syntax = program.engine.syntax
        sentence = read_term(goal, syntax, "<goal>")
        solution = None
        with closing(solutions(program.engine, sentence.term, sentence.names, program.kb.limits)) as found:
            for solution in islice(found, limit and min(limit, sys.maxsize)):
                if as_json:
                    answers.append(solution.as_json(syntax.operators))
                else:
                    program.say(", ".join(solution.parts(syntax.operators)) or "true")
        if solution is None and not as_json:
            program.say("false")
            program.note_failure(sentence.term)
        return solution is not None

    _conclude(program, print_answers, {"answers": answers} if as_json else None)


def _conclude(program: Program, work: Callable[[], bool], result: dict[str, Any] | None) -> None:
    """Load the program, do the work, print the JSON `result` if there is one, and exit."""
    written = StringIO()
    if result is not None:
        program.engine.output = written
    status = ERROR
    try:
        if program.load():
            status = 0 if work() else FAILED
        status = ERROR if program.errors else status
    except Halt as halt:
        status = halt.status or (ERROR if program.errors else 0)
    except IlpError as error:
        program.report(error)
    if result is not None:
        print_json({**result, "success": status == 0, "output": written.getvalue(), "errors": program.errors})
    sys.stdout.flush()
    sys.exit(status)
