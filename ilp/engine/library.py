"""The Prolog library: which file defines what, known without parsing any until it is needed."""

import re
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from ilp.logic.terms import Indicator, Term

_NAME = r"'(?:[^'\\]|\\.)*'|\w+|[-+*/\\^<>=~:.?@#&$]+"
_EXPORT = rf"\(?({_NAME})\)?/(\d+)"
_DECLARATION = rf"({_NAME})\(([^()]*)\)"


class Library(NamedTuple):
    """Each module's file, the module that exports each predicate, and meta_predicate declarations."""

    files: dict[str, Path]
    exports: dict[Indicator, str]
    meta: dict[Indicator, tuple[Term, ...]]


@cache
def library() -> Library:
    """Read the module and meta_predicate declarations that every library file starts with."""
    found = Library({}, {}, {})
    for path in sorted(Path(*import_module("ilp.kb.library").__path__).glob("*.pl")):
        text = path.read_text(encoding="utf-8")
        found.files[path.stem] = path
        for name, arity in re.findall(_EXPORT, _directive(text, "module(")):
            found.exports[Indicator(_unquoted(name), int(arity))] = path.stem
        for name, kinds in re.findall(_DECLARATION, _directive(text, "meta_predicate")):
            declared = tuple(
                int(kind) if kind.isdigit() else kind for kind in kinds.replace(",", " ").split()
            )
            found.meta[Indicator(_unquoted(name), len(declared))] = declared
    return found


def _directive(text: str, start: str) -> str:
    return text.partition(f"\n:- {start}")[2].partition(".\n")[0]


def _unquoted(name: str) -> str:
    return name[1:-1].replace("\\\\", "\\") if name.startswith("'") else name
