"""Grounds an answer-set program with clingo, in a process of its own, since only that can be stopped."""

import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ilp.errors import InputError

MOST_SECONDS = 20
_MOST_BYTES = 200_000_000
_MESSAGE = re.compile(r"^-:(\d+):[-\d:]+: (error|info): (.*(?:\n  .*)?)", re.MULTILINE)


class Ground(NamedTuple):
    """The file of a ground program, and the grounder's remarks on the bias, each with its line."""

    path: Path
    remarks: list[tuple[int, str]]


@contextmanager
def grounded(
    text: str, file: str, seconds: float, *, beside: str = "", as_text: bool = False
) -> Iterator[Ground]:
    """Ground a bias, which must be `without_comments` and have no script, together with a program of ours.

    If `seconds` are fewer than `MOST_SECONDS` and run out, that is a `TimeoutError`.
    """
    with TemporaryDirectory() as folder:
        ours, output = Path(folder, "ours.lp"), Path(folder, "ground")
        ours.write_text(beside, "utf-8")
        command = [
            sys.executable,
            "-P",
            "-m",
            "clingo",
            "--mode=gringo",
            *["--text"] * as_text,
            "-",
            str(ours),
        ]
        try:
            with output.open("wb") as stream:
                limit = min(seconds, MOST_SECONDS)
                run = subprocess.run(
                    command, input=text.encode(), stdout=stream, stderr=subprocess.PIPE, timeout=limit
                )
        except subprocess.TimeoutExpired:
            if seconds < MOST_SECONDS:
                raise TimeoutError from None
            raise InputError(f"the bias takes more than {MOST_SECONDS} s to ground", file) from None
        report = run.stderr.decode(errors="replace").replace("\r", "")
        messages = [(int(line), kind, _plain(cause)) for line, kind, cause in _MESSAGE.findall(report)]
        for line, kind, cause in messages:
            if kind == "error":
                raise InputError(cause, file, line)
        if run.returncode or "ERROR" in report:
            raise InputError(f"clingo cannot ground the bias: {_plain(report)[-200:]}", file)
        if output.stat().st_size > _MOST_BYTES:
            raise InputError(f"the ground bias is larger than {_MOST_BYTES // 10**6} MB", file)
        yield Ground(output, [(line, cause) for line, _, cause in dict.fromkeys(messages)])


def _plain(message: str) -> str:
    return " ".join(
        re.sub(r"\[#inc_base\];?|#Anon\d+", lambda part: "_" * (part[0][0] == "#"), message).split()
    )
