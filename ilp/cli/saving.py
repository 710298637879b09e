"""The files that a command writes besides its result: a program, a report and a picture."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple
lazy from tempfile import TemporaryFile

import click

from ilp.cli.options import PATH, together
from ilp.cli.output import warn
from ilp.errors import InputError
from ilp.syntax.source import files_read
lazy from ilp.api import reports
lazy from ilp.api.pictures import picture
lazy from ilp.api.reports import report
lazy from ilp.data.readers.relational import data_files
lazy from ilp.show.pictures import MOST_NODES
lazy from ilp.show.pictures.picture import check_name

page_options = together(
    click.option(
        "--report", type=PATH, metavar="FILE.html", help="Write a page to click through, which works offline."
    ),
    click.option(
        "--picture", type=PATH, metavar="FILE.svg", help="Draw the result; a .dot file is for Graphviz."
    ),
)


class Outputs(NamedTuple):
    """Where to write; None for what is not wanted."""

    output: Path | None = None
    report: Path | None = None
    picture: Path | None = None

    @staticmethod
    def taken_from(options: dict[str, Any]) -> Outputs:
        """Take these out of a command's options."""
        return Outputs(*(options.pop(name, None) for name in Outputs._fields))

    def check(self, inputs: Iterable[str | Path | None]) -> None:
        """Refuse, before any work is done, a file that cannot be written or would replace another."""
        if self.report:
            reports.check_name(self.report)
        if self.picture:
            check_name(self.picture)
        paths = [path for path in self if path]
        read = [Path(each) for each in inputs if each] if paths else []
        for path in paths:
            _check_writable(path)
            if any(_is_same(path, each) for each in read):
                raise InputError("this is one of the input files; write the result somewhere else", str(path))
        for one, other in combinations(paths, 2):
            if _is_same(one, other):
                raise InputError("two results would be written to this one file", str(other))

    def check_for(self, data: Sequence[Path], *others: str | Path | None) -> None:
        """Check them against all the files that some data stands for."""
        if any(self):
            files = data_files(data)
            pairs = [each for each in files if each.suffix.lower() in (".names", ".data", ".test")]
            self.check(
                [*files, *(each.with_suffix(end) for each in pairs for end in (".names", ".data")), *others]
            )

    @contextmanager
    def sparing_inputs(self) -> Iterator[None]:
        """Check them afterwards against what was read, since a background may consult other files."""
        with files_read() as paths:
            yield
        self.check(paths)

    def write_report(self, result: object) -> None:
        """Write the report, if one is wanted."""
        if self.report:
            report(result, self.report, on_warning=warn)

    def illustrate(self, result: object, nodes: int | None = None) -> None:
        """Write the report and the picture, if they are wanted; the picture folds beyond `nodes`."""
        self.write_report(result)
        if self.picture:
            picture(result, nodes=nodes or MOST_NODES).save(self.picture)


def _check_writable(path: Path) -> None:
    """Try what `write_atomically` will do: make a file beside the one that a link may lead to."""
    try:
        with suppress(FileNotFoundError):
            path.stat()  # says if the name is too long, or a link leads round in a circle
        if path.is_dir():
            raise InputError("cannot write it: it is a folder", str(path))
        if path.is_file() or not path.exists():
            TemporaryFile(dir=path.resolve().parent).close()
    except FileNotFoundError:
        raise InputError("cannot write it: its folder does not exist", str(path)) from None
    except OSError as error:
        raise InputError(f"cannot write it: {error.strerror}", str(path)) from None


def _is_same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)
