"""The example knowledge bases and tables that come with the package."""

from importlib import import_module
from pathlib import Path

from ilp.errors import IlpError


def examples() -> dict[str, Path]:
    """Return each example's file by its name; that of a table keeps its suffix if a program has the same."""
    folder = Path(*import_module("ilp.kb").__path__)
    files = [path for suffix in ("pl", "csv") for path in folder.rglob(f"*.{suffix}")]
    found: dict[str, Path] = {}
    for path in files:
        if path.parent != folder / "library":
            found[path.name if path.stem in found else path.stem] = path
    return dict(sorted(found.items()))


def example(name: str) -> Path:
    """Return the file of an example, named with or without its suffix.

    >>> example("family").name
    'family.pl'
    """
    known = examples()
    by_file = {path.name: path for path in known.values()}
    if path := known.get(name) or by_file.get(name):
        return path
    raise IlpError(f"there is no example called {name}; there are {', '.join(known)}")


def located(file: str) -> str:
    """Return the path that `kb:NAME` stands for; any other name is a path already."""
    return str(example(file.removeprefix("kb:"))) if file.startswith("kb:") else file
