"""The `ilp` command: a table of subcommands, each imported when it is run, and their exit statuses."""

import gc
import io
import sys
from importlib import import_module
from itertools import pairwise
from typing import Any
lazy from pathlib import Path

import click

from ilp.cli.output import ERROR, FAILED, INTERRUPTED, complain
from ilp.errors import IlpError, NothingLearned
from ilp.version import VERSION, is_compiled
lazy from ilp.api.examples import located
lazy from ilp.cli.examples import offer_examples

# Each command is the `click.Command` of its own name in the module given here.
COMMANDS = {
    "repl": "ilp.cli.repl.command",
    "run": "ilp.cli.running",
    "query": "ilp.cli.running",
    "explain": "ilp.cli.explaining",
    "generalize": "ilp.cli.explaining",
    "learn": "ilp.cli.learning",
    "predict": "ilp.cli.predicting",
    "evaluate": "ilp.cli.evaluating",
    "facts": "ilp.cli.exporting",
    "bottom": "ilp.cli.bottom",
    "cluster": "ilp.cli.clustering",
    "cases": "ilp.cli.cases",
    "bias": "ilp.cli.exporting",
    "kb": "ilp.cli.examples",
    "completion": "ilp.cli.examples",
}


class Commands(click.Group):
    """Imports a command only when it is asked for, and turns a user's mistake into a message."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(COMMANDS[cmd_name]), cmd_name)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """`ilp FILE.pl` opens the REPL, and `kb:NAME` stands for an example's file."""
        if args[0].endswith(".pl") or args[0].startswith("kb:"):
            args = ["repl", *args]
        if args[0] not in COMMANDS and not (args[0].startswith("-") or ctx.resilient_parsing):
            advice = f"{args[0]} is a file; put a command, such as learn or repl, before it."
            raise click.NoSuchCommand(args[0], advice if Path(args[0]).is_file() else None, COMMANDS, ctx)
        name, command, args = super().resolve_command(ctx, args)
        if ctx.resilient_parsing and command:
            offer_examples(ctx, command, args)
        elif name != "kb":
            args = [_located(word, before) for before, word in pairwise(["", *args])]
        return name, command, args

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except NothingLearned as reason:
            complain(str(reason), kind="nothing learned")
            ctx.exit(FAILED)
        except IlpError as error:
            complain(str(error))
            ctx.exit(ERROR)
        except MemoryError:
            complain("out of memory")
            ctx.exit(ERROR)
        except BrokenPipeError:
            raise  # click keeps this quiet
        except OSError as error:
            complain(str(error))
            sys.stdout = io.StringIO()  # or a full disk is met again at the exit
            ctx.exit(ERROR)
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)


def _located(word: str, before: str) -> str:
    if not word.startswith("kb:") or before in ("-g", "--goal", "-o", "--output"):
        return word
    return located(word)


def show_version(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
    """Print the version, and whether the engine runs as native code."""
    if wanted:
        build = "compiled" if is_compiled() else "not compiled: reinstall with a C compiler for full speed"
        click.echo(f"ilp {VERSION} ({build})")
        ctx.exit()


@click.group(
    cls=Commands,
    name="ilp",
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=show_version,
    help="Show the version, and whether it is compiled.",
)
@click.pass_context
def cli(ctx: click.Context) -> None:
    """Run Prolog programs, and learn them from examples. With no command, open the REPL."""
    if ctx.invoked_subcommand is None:
        ctx.invoke(import_module(COMMANDS["repl"]).repl)


def main() -> None:
    """Run the command line, writing UTF-8 whatever the locale, as printed programs declare."""
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()  # None if closed
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Python's collector would walk through every module again and again as they load, and twice at the end.
    gc.set_threshold(500_000)
    try:
        cli(prog_name="ilp")
    finally:
        gc.freeze()
