"""The options on a magic's line, which are spelled as on the command line."""

import re
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from ilp.errors import IlpError

_OPTION = re.compile(r"\s*--([a-z][a-z-]*)")
_VALUE = re.compile(r"(?:=|[ \t]+)(?!--)(\S+)")
_FLAGS = frozenset("add sandbox reset sld trace".split())
_NAMING = frozenset(["method", "target"])  # whose values are words, whatever they look like


def split_options(line: str, known: Collection[str] | None = None) -> tuple[dict[str, Any], str]:
    """Return the options at the start of a line as keywords, and the rest of the line.

    >>> split_options("--max-depth 3 --no-negation --sld p(X), X > --1")
    ({'max_depth': 3, 'negation': False, 'sld': True}, 'p(X), X > --1')
    """
    options: dict[str, Any] = {}
    while option := _OPTION.match(line):
        name, line = option[1], line[option.end() :]
        if known is not None and name not in known:
            raise IlpError(
                f"there is no option --{name}; there are {', '.join(f'--{each}' for each in known)}"
            )
        value: object = not name.startswith("no-")
        if value and name not in _FLAGS and (given := _VALUE.match(line)):
            value, line = given[1] if name in _NAMING else _typed(given[1]), line[given.end() :]
        elif value and name not in _FLAGS and (known is not None or name in _NAMING):
            raise IlpError(f"--{name} needs a value")
        options[name.removeprefix("no-").replace("-", "_")] = value
    return options, line.strip()


def _typed(word: str) -> object:
    for kind in (int, float):
        with suppress(ValueError):
            return kind(word)
    return word
