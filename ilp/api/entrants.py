"""The methods that an evaluation compares, from names such as `c45`, `svm` or `stacking:c45+cn2`."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ilp.api.ensembles import methods_of
from ilp.api.methods import BASELINES, need_sklearn
from ilp.api.plans import names_of, share_out
from ilp.errors import IlpError


class Entrant(NamedTuple):
    """A method that is being evaluated, with its keywords for `learn`."""

    name: str
    keywords: Mapping[str, Any]
    keeps_program: bool


class Lineup(NamedTuple):
    """One method, or the methods of some `kind` of ensemble."""

    kind: str
    methods: Sequence[str]


def lineups_of(
    names: Sequence[str], ensemble: str | None, members: int | None, tabular: bool
) -> dict[str, Lineup]:
    """Check some names, and return each in full with its methods; `ensemble` wraps our own plain methods."""
    plain = [name for name in names if name not in BASELINES and ":" not in name]
    if ensemble is not None:
        if not plain:
            raise IlpError(f"{ensemble} needs one of ilp's own methods to wrap")
        whole = "+".join(plain) if ensemble == "stacking" else None
        names = [f"{ensemble}:{whole or name}" if name in plain else name for name in names]
    lineups = {}
    for name in names:
        kind, _, joined = name.rpartition(":")
        if name in BASELINES:
            need_sklearn(name)
            if not tabular:
                raise IlpError(f"{name} is a baseline for tables, and this is a relational task")
        methods = methods_of(kind, names_of(joined.split("+")), members, tabular) if kind else [name]
        lineups[f"{kind}:{'+'.join(methods)}" if kind else name] = Lineup(kind, methods)
    if members is not None and not any(kind in ("bagging", "boosting") for kind, _ in lineups.values()):
        raise IlpError("members is a setting of bagging and boosting")
    return lineups


def keywords_of(
    lineups: Mapping[str, Lineup], members: int | None, settings: Mapping[str, Any], tabular: bool
) -> dict[str, dict[str, Any]]:
    """Return each one's keywords for `learn`, with those of the settings that its methods have."""
    ours = [each for name, lineup in lineups.items() if name not in BASELINES for each in lineup.methods]
    own, keywords = share_out(settings, list(dict.fromkeys(ours)), tabular), {}
    for name, (kind, methods) in lineups.items():
        keywords[name] = {
            "method": methods,
            **{k: v for each in methods for k, v in own.get(each, {}).items()},
        }
        if kind:
            keywords[name] |= {"ensemble": kind, "members": None if kind == "stacking" else members}
    return keywords
