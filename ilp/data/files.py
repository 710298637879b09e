"""Writes Prolog text to a file, all or nothing."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

lazy from filelock import FileLock

from ilp.errors import InputError


def with_encoding(text: str) -> str:
    """Start a program that is not ASCII by saying that it is UTF-8."""
    return text if text.isascii() else f":- encoding(utf8).\n{text}"


def write_atomically(path: Path, text: str) -> None:
    """Replace a file's contents at once, so that a failure leaves the old ones."""
    data = text.encode("utf-8", "surrogatepass")
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a pipe or a device must not be replaced
        else:
            _replace(path.resolve(), data)
    except OSError as error:
        raise InputError(f"cannot write it: {error.strerror}", str(path)) from None


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait until no other process is changing a file. The lock is `.NAME.lock` beside it, which stays."""
    real = path.resolve()
    lock = FileLock(real.with_name(f".{real.name}.lock"))
    try:
        real.parent.stat()  # the lock would make a missing folder
        lock.acquire()
    except OSError as error:
        raise InputError(f"cannot write it: {error.strerror}", str(path)) from None
    try:
        yield
    finally:
        lock.release()


def _replace(path: Path, data: bytes) -> None:
    draft = path.with_name(f".ilp-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            if path.exists():
                draft.chmod(path.stat().st_mode)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
