"""The option `picture(File)` of learn/2, explain/2, sld/2 and generalize/2."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

from ilp.cli.repl.session import Session
from ilp.engine import errors
from ilp.errors import IlpError


def take_picture(session: Session, options: dict[str, Any]) -> Callable[[object], None]:
    """Take the option out and check it, before any work is done; return what then draws the result."""
    if (file := options.pop("picture", None)) is None:
        return lambda _: None
    from ilp.api.pictures import picture
    from ilp.show.pictures.picture import check_name

    if session.engine.sandbox:
        raise errors.permission_error("call", "sandboxed", errors.indicator_term(("picture", 1)))
    if not isinstance(file, str):
        raise IlpError("picture takes the name of a file in quotes, as in picture('proof.svg')")
    check_name(path := Path(file))

    def draw(result: object) -> None:
        picture(result).save(path)
        session.program.say(f"% Drawn in {path}")

    return draw
