"""The root of the exceptions that a user's input can cause."""

import os
import warnings
from collections.abc import Sequence
lazy from pathlib import Path


class IlpError(Exception):
    """A mistake in a program, a task or a setting; its message is meant for the user."""


class InputError(IlpError):
    """A mistake at a place in a file, shown with a caret where the column and the line's text are known."""

    def __init__(self, cause: str, file: str, line: int = 0, column: int = 0, excerpt: str = "") -> None:
        super().__init__(cause, file, line, column, excerpt)
        self.cause = cause
        self.file = file
        self.line = line
        self.column = column
        self.excerpt = excerpt

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part)
        message = f"{place}: {self.cause}" if place else self.cause
        if not (self.excerpt and self.column):
            return message
        start = max(0, self.column - 80)
        shown = self.excerpt[start : self.column + 40].replace("\t", " ")
        return f"{message}\n    {shown}\n    {'^':>{self.column - start}}"


class LoadError(IlpError):
    """Every mistake that loading a program found."""

    def __init__(self, errors: list[InputError]) -> None:
        super().__init__(errors)
        self.errors = errors

    def __str__(self) -> str:
        return "\n".join(map(str, self.errors))


class NothingLearned(IlpError):
    """A sound task for which the learner found no clause; the message says why, and `trace` how."""

    def __init__(self, reason: str, trace: Sequence[object] = (), stopped: str | None = None) -> None:
        super().__init__(reason)
        self.trace = tuple(trace)
        self.stopped = (stopped,) if stopped else ()  # as a model's: by "timeout" or "interrupt"


class IlpWarning(UserWarning):
    """Something in a task or a run that its user should know of."""


def python_warning(message: str) -> None:
    """Report through Python's `warnings`, at the caller's line, as the library does if it has no listener."""
    warnings.warn(message, IlpWarning, skip_file_prefixes=(f"{Path(__file__).parent}{os.sep}",))
