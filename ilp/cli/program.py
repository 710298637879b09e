"""The program that `ilp run`, `ilp query` and the REPL work on."""

import sys
from collections.abc import Sequence
from typing import Any

import click

from ilp.api.consulting import consult_files, models_without_data
from ilp.api.knowledge_base import KnowledgeBase
from ilp.cli.options import together
from ilp.cli.output import complain, encoding_option, warn
from ilp.engine import streams
from ilp.engine.streams import Stream
from ilp.errors import IlpError, InputError
from ilp.logic.terms import Term
lazy from ilp.cli.hints import about_case, with_hint

_POSITIVE = click.IntRange(min=1)
program_options = together(  # the arguments of `Program`
    click.argument("files", nargs=-1, type=click.Path(readable=False)),
    click.option("--sandbox", is_flag=True, help="Let the program reach no file or process."),
    click.option("--timeout", type=float, metavar="SECONDS", help="The time that each goal may take."),
    click.option("--max-inferences", type=_POSITIVE, metavar="N", help="The calls that each goal may make."),
    click.option("--max-memory", type=_POSITIVE, metavar="MIB", help="Each goal's memory.  [default: 1024]"),
    encoding_option,
)


class Program:
    """A knowledge base whose mistakes go to stderr as they are met, and are remembered."""

    def __init__(
        self, files: Sequence[str] = (), encoding: str | None = None, max_memory: int = 0, **settings: Any
    ) -> None:
        self.files = files
        self.encoding = encoding
        self.errors: list[str] = []
        self.kb = KnowledgeBase(on_warning=self.warn, max_memory=(max_memory or 0) << 20 or None, **settings)
        self.engine = self.kb.engine
        self.engine.loader.report = self.report

    def load(self) -> bool:
        """Consult the files, and tell whether each could be read."""
        unreadable: list[InputError] = []
        consult_files(self.engine, self.files, self.encoding, unreadable.append)
        for error in unreadable:
            self.report(error)
        return not unreadable

    def report(self, error: IlpError | str) -> None:
        """Show an error."""
        self.errors.append(error if isinstance(error, str) else with_hint(self.engine, error))
        self._make_way()
        complain(self.errors[-1])

    def warn(self, message: str) -> None:
        """Show a warning."""
        self._make_way()
        warn(message)

    def note_failure(self, goal: Term) -> None:
        """Warn of a slip that may be why a goal has no answer."""
        for file in models_without_data(self.engine):
            self.warn(f"{file} is a model, with rules but no facts; load its data too")
        if hint := about_case(self.engine, goal):
            self.warn(hint)

    def console(self) -> Stream:
        """Return standard output as the program has it, which knows its column."""
        return streams.of(self.engine).standard["user_output"]

    def say(self, text: str, end: str = "\n") -> None:
        """Print something of the top level's own, on a line that the program has not written on."""
        console = self.console()
        console.catch_up()
        console.write(f"\n{text}{end}" if console.column else text + end)

    def _make_way(self) -> None:
        if self.engine.output is None and sys.stdout.isatty():
            self.say("", end="")
        sys.stdout.flush()
