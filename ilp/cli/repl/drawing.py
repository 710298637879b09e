"""The options `picture(File)` and `report(File)` of learn/2, explain/2, sld/2 and generalize/2."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from ilp.cli.repl.session import Session
from ilp.cli.saving import Outputs
from ilp.engine import errors
from ilp.errors import IlpError

_EXAMPLES = {"picture": "proof.svg", "report": "proof.html"}


def take_files(session: Session, options: dict[str, Any]) -> Callable[[object], None]:
    """Take the options out and check them, before any work is done; return what then shows the result."""
    files = {name: options.pop(name) for name in _EXAMPLES if name in options}
    for name, file in files.items():
        if session.engine.sandbox:
            raise errors.permission_error("call", "sandboxed", errors.indicator_term((name, 1)))
        if not isinstance(file, str):
            raise IlpError(f"{name} takes the name of a file in quotes, as in {name}('{_EXAMPLES[name]}')")
    outputs = Outputs(**{name: Path(file) for name, file in files.items()})
    outputs.check(session.engine.loader.paths())

    def draw(result: object) -> None:
        outputs.illustrate(result)
        for file in files.values():
            session.program.say(f"% Drawn in {file}")

    return draw
