"""`ilp repl`."""

import io
import sys
from typing import Any

import click

from ilp.cli.program import Program, program_options
from ilp.cli.repl.console import Console
from ilp.cli.repl.session import Session
lazy from ilp.cli.repl.terminal import Terminal


@click.command()
@program_options
def repl(**options: Any) -> None:
    """Consult FILES and answer queries from a prompt or a pipe."""
    program = Program(**options)
    if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        console: Console = Terminal(program)
    else:
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="strict")
        console = Console(program)
    status = Session(program, console).run()
    sys.stdout.flush()
    sys.exit(status)
