"""Turns a file's bytes into text."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

lazy from charset_normalizer import from_bytes

from ilp.errors import InputError

# In order of preference. Given every code page, charset-normalizer confuses them on files of a few lines.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252", "cp1251", "cp1250"]
_READ: ContextVar[list[Path]] = ContextVar("read")


@contextmanager
def files_read() -> Iterator[list[Path]]:
    """List the files that are read meanwhile, which only running a program shows."""
    paths: list[Path] = []
    with _READ.set(paths):
        yield paths


def read_text(path: Path, encoding: str | None = None) -> str:
    """Return a file's text, with `\\n` for each line end; the encoding is found if none is given."""
    return read_with_encoding(path, encoding)[0]


def read_with_encoding(path: Path, encoding: str | None = None) -> tuple[str, str]:
    """Return a file's text and the name of its encoding."""
    try:
        data = path.read_bytes()
    except FileNotFoundError:
        raise InputError("no such file", str(path)) from None
    except (OSError, ValueError) as error:
        cause = "this is a folder, not a file" if path.is_dir() else getattr(error, "strerror", str(error))
        raise InputError(cause, str(path)) from None
    _READ.get([]).append(path)
    text, encoding = _decode(data, encoding, str(path)) if encoding else _detect(data, str(path))
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.removeprefix("\ufeff"), encoding


def _decode(data: bytes, encoding: str, file: str) -> tuple[str, str]:
    try:
        return data.decode(encoding), encoding
    except LookupError:
        raise InputError(f"unknown encoding {encoding!r}", file) from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(f"this is not {encoding} text", file, line) from None


def _detect(data: bytes, file: str) -> tuple[str, str]:
    # Programs look messy beside prose, so mess alone must not rule out Unicode: it only ranks the code pages.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    best = min(
        matches,
        key=lambda each: (each.encoding.startswith("cp"), each.chaos, _ENCODINGS.index(each.encoding)),
        default=None,
    )
    if best is None or "\0" in str(best):
        raise InputError("this is not text in a known encoding; if it is text, name its encoding", file)
    return str(best), best.encoding
