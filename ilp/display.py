"""Lets a result print itself and appear in a notebook, though its renderers are in the layers above it."""

from importlib import import_module
from typing import Any


class Displayed:
    """A result that `ilp.api.displays` knows; that module is imported only when one is shown."""

    __slots__ = ()

    def __str__(self) -> str:
        return str(_displays().text(self))

    def _repr_html_(self) -> str:
        return str(_displays().html(self))

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        # IPython asks a list or a tuple for this, and not for the bundle.
        printer.text(_displays().plain(self))

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return dict(_displays().bundle(self))


def _displays() -> Any:
    return import_module("ilp.api.displays")
