"""What a long command shows while it runs."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

lazy from rich import progress
lazy from rich.console import Console

from ilp.cli.output import complain
from ilp.learn.watch import Progress
from ilp.version import is_compiled

_LONG = 3.0  # seconds


@contextmanager
def note_if_slow() -> Iterator[None]:
    """Say why, once an uncompiled run has taken long."""
    note = "ilp is not compiled here, and so some 100 times slower; reinstall it with a C compiler"
    timer = threading.Timer(_LONG, complain, (note, "note"))
    if not is_compiled():
        timer.start()
    try:
        yield
    finally:
        timer.cancel()


@contextmanager
def progress_bar() -> Iterator[Callable[[Progress], None] | None]:
    """Show on a terminal how many positives are covered, and give the listener that moves the bar."""
    with _bar("learning") as update:

        def report(state: Progress) -> None:
            update(
                f"{state.clauses} clauses cover {state.covered} of {state.total}", state.covered, state.total
            )

        yield report if sys.stderr.isatty() else None


@contextmanager
def counting_bar(title: str) -> Iterator[Callable[[int, int], None]]:
    """Show on a terminal how many pieces of work are done, and give the listener that moves the bar."""
    with _bar(title) as update:
        yield lambda done, total: update(f"{title}: {done} of {total}", done, total)


@contextmanager
def _bar(title: str) -> Iterator[Callable[[str, int, int], None]]:
    if not sys.stderr.isatty():
        yield lambda *_: None
        return
    columns = ("{task.description}", progress.BarColumn(), progress.TimeElapsedColumn())
    with progress.Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        line = bar.add_task(title, total=None)
        yield lambda text, done, total: bar.update(line, description=text, completed=done, total=total)
