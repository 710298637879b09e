"""What a user may choose about Progol, under Aleph's names."""

from dataclasses import dataclass, fields, replace
from typing import Any, Literal, get_args

from ilp.data.bias import COST, REFINE
from ilp.data.task import Task
from ilp.errors import IlpError
from ilp.learn.tabular.hypothesis import Settings, setting
from ilp.syntax.writer import write_term

Evaluation = Literal[
    "compression", "coverage", "accuracy", "laplace", "mestimate", "auto_m", "wracc", "posonly", "user"
]
Strategy = Literal["bf", "heuristic"]
_CHOICES = {"evalfn": get_args(Evaluation), "search": get_args(Strategy)}
_WHOLE = {
    "i": 0,
    "clauselength": 1,
    "nodes": 1,
    "noise": 0,
    "minpos": 1,
    "samplesize": 0,
}  # each with its least value
UNLIMITED = 10**9

DEFAULTS = {
    "evalfn": "compression",
    "i": 3,
    "clauselength": 5,
    "nodes": 20_000,
    "search": "bf",
    "minpos": 1,
    "samplesize": 4,
}
# Files that use Aleph's settings were written with its defaults in mind.
ALEPH_DEFAULTS = DEFAULTS | {"evalfn": "coverage", "i": 2, "clauselength": 4, "nodes": 5_000, "samplesize": 0}


@dataclass(frozen=True, kw_only=True)
class ProgolSettings(Settings):
    """Progol's settings. One that is None comes from the task's `set/2` directives, or has its default."""

    evalfn: Evaluation | None = setting(None, "How a clause is scored.")
    search: Strategy | None = setting(None, "Refine the shortest clause first, or the best.")
    i: int | None = setting(None, "The layers of literals in a bottom clause.")
    clauselength: int | None = setting(None, "The most literals in a clause, with its head.")
    nodes: int | None = setting(None, "The most clauses that are scored for one seed.")
    noise: int | None = setting(None, "The most negatives that a clause may cover.")
    minpos: int | None = setting(None, "The fewest new positives that a clause must cover.")
    minacc: float | None = setting(None, "The least accuracy of a clause.")
    samplesize: int | None = setting(None, "Try so many random seeds for each clause; 0 takes the first.")
    minscore: float | None = setting(None, "The least score of a clause.")
    m: float | None = setting(None, "The m of mestimate.")
    splitvars: bool | None = setting(
        None, "Also give a new variable to each term that a bottom clause meets again."
    )

    def __post_init__(self) -> None:
        for name in NAMES:
            value = getattr(self, name)
            if value is None:
                continue
            if name in _CHOICES:
                if value not in _CHOICES[name]:
                    raise IlpError(f"{name} must be one of {', '.join(_CHOICES[name])}, not {value!r}")
            elif name == "splitvars":
                if not isinstance(value, bool):
                    raise IlpError(f"splitvars must be true or false, not {value!r}")
            elif type(value) not in ((int,) if name in _WHOLE else (int, float)) or value != value:
                raise IlpError(f"{name} must be a {'whole ' * (name in _WHOLE)}number, not {value!r}")
        for name, least in _WHOLE.items():
            self.require(name, least)
        self.require("minacc", 0, 1)
        self.require("m", 0, UNLIMITED)

    def for_task(self, task: Task) -> ProgolSettings:
        """Fill in what was not chosen: from the task's files, or else with the defaults."""
        chosen: dict[str, Any] = dict(ALEPH_DEFAULTS if task.settings.keys() & NAMES else DEFAULTS)
        if task.bias.max_body is not None:
            chosen["clauselength"] = task.bias.max_body + 1
        for name in set(NAMES).intersection(honoured(task)):
            chosen[name] = _plain(name, task.settings[name])
        chosen |= {name: value for name in NAMES if (value := getattr(self, name)) is not None}
        if chosen["evalfn"] == "user" and COST not in task.bias.hooks:
            raise IlpError(
                "evalfn user takes rules for cost/3, and `:- set(evalfn, user).` in the task's files"
            )
        if not task.negatives and not task.closed_world:
            chosen["evalfn"] = "user" if chosen["evalfn"] == "user" else "posonly"
        elif "minacc" not in chosen:
            chosen.setdefault("noise", 0)
        return replace(self, **chosen)


NAMES = tuple(each.name for each in fields(ProgolSettings) if "help" in each.metadata)


def honoured(task: Task) -> list[str]:
    """Return the names of the settings in a task's files that Progol obeys."""
    given = task.settings
    names = [name for name in NAMES if name in given and given[name] in _CHOICES.get(name, [given[name]])]
    return names + ["refine"] * (REFINE in task.bias.hooks or given.get("refine") == "false")


def _plain(name: str, value: Any) -> object:
    text = write_term(value)
    if name == "splitvars":
        return {"true": True, "false": False}.get(text, text)
    if text in ("inf", "+inf", "-inf") and name not in _CHOICES:
        return -UNLIMITED if text == "-inf" else UNLIMITED
    return value if isinstance(value, int | float | str) else text
