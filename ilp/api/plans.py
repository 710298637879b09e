"""What is to be learned with: one method, or an ensemble, and which settings belong to which method."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from typing import Any

from ilp.api.methods import METHOD_SETTINGS, METHODS, TABLE_METHODS, learner, resolve
from ilp.errors import IlpError
lazy from ilp.learn.tabular.fitting import settings_of


def names_of(method: str | Sequence[str]) -> list[str]:
    """Return some methods, given as a list or with commas between them, each once.

    >>> names_of("c45, cn2")
    ['c45', 'cn2']
    """
    words = method.split(",") if isinstance(method, str) else method
    if not (names := list(dict.fromkeys(filter(None, (str(each).strip() for each in words))))):
        raise IlpError("no method was named")
    return names


def share_out(
    settings: Mapping[str, Any], methods: Sequence[str], tabular: bool
) -> dict[str, dict[str, Any]]:
    """Give each method the settings that it has, and refuse one that none of them has."""
    known = {method: _setting_names(method, tabular, settings) for method in methods}
    listed = dict.fromkeys(name for names in known.values() for name in names)
    if unknown := [name for name in settings if name not in listed]:
        having = f"; {', '.join(methods)} can take {', '.join(listed)}" if methods else ""
        raise IlpError(f"unknown setting {unknown[0]}{having}")
    return {
        method: {name: settings[name] for name in settings if name in known[method]} for method in methods
    }


def _setting_names(method: str, tabular: bool, given: Iterable[str]) -> list[str]:
    learner(method, tabular)  # it refuses an unknown method
    if not tabular and method not in METHODS:
        raise IlpError(f"{method} learns from tables; for this task, use {', '.join(METHODS)}")
    if not tabular and method not in METHOD_SETTINGS:
        return list(given)  # the method will check them itself
    kind = settings_of(resolve(TABLE_METHODS[method])) if tabular else resolve(METHOD_SETTINGS[method])
    return [each.name for each in fields(kind) if each.name not in ("seed", "trace")]
