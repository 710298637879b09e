"""The table of learning methods, each imported when it is asked for."""

from __future__ import annotations  # or making a class would import the types of its fields

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, TypeVar
lazy from difflib import get_close_matches

from ilp.errors import IlpError
from ilp.learn.parallel import Workers
lazy from ilp.learn.model import Model, Warn
lazy from ilp.learn.watch import Watch

if TYPE_CHECKING:
    from _typeshed import DataclassInstance


# Each name's learner, as `module:function`.
METHODS = {
    "auto": "ilp.api.relational:learn_auto",
    "foil": "ilp.api.relational:learn_foil",
    "tilde": "ilp.api.relational:learn_tilde",
    "optimal": "ilp.api.relational:learn_optimal",
    "progol": "ilp.api.progol:learn_progol",
}
# The learners of relational methods whose settings are declared with `setting`, and so become options.
WITH_OPTIONS = {"progol": "ilp.learn.relational.progol.learner:progol"}
# The class of each one's settings, by which a setting finds its method when several are run.
METHOD_SETTINGS = {
    **dict.fromkeys(["auto", "foil"], "ilp.learn.relational.settings:FoilSettings"),
    "optimal": "ilp.learn.relational.optimal.settings:OptimalSettings",
    "progol": "ilp.learn.relational.progol.settings:ProgolSettings",
    "tilde": "ilp.learn.relational.tilde.settings:TildeSettings",
}
# Each learner of tables, as `module:function`.
TABLE_METHODS: dict[str, str] = {
    "auto": "ilp.learn.rules.auto:auto",
    "aq": "ilp.learn.rules.aq:aq",
    "cn2": "ilp.learn.rules.cn2:cn2",
    "cn4": "ilp.learn.rules.cn4:cn4",
    "id3": "ilp.learn.trees.c45:id3",
    "c45": "ilp.learn.trees.c45:c45",
    "version-space": "ilp.learn.version_spaces.learner:version_space",
    "naive-bayes": "ilp.learn.bayes.naive:naive_bayes",
    "bayes-net": "ilp.learn.bayes.network_learner:bayes_net",
    "bayes-optimal": "ilp.learn.bayes.optimal:bayes_optimal",
    "gibbs": "ilp.learn.bayes.optimal:gibbs",
    "knn": "ilp.learn.cases.learners:knn",
    "ibl": "ilp.learn.cases.learners:ibl",
    "cbr": "ilp.learn.cases.learners:cbr",
}
# The methods that take a numeric target, each with the one that grows its regression tree.
REGRESSION = {"auto": "c45", "id3": "id3", "c45": "c45"}
ENSEMBLES = ("bagging", "boosting", "stacking")
BASELINES = ("svm", "lda", "qda", "perceptron", "neural-network", "majority")
# What reads each kind of saved model, as `module:class`.
MODELS = {
    "relational": "ilp.learn.model_relational:RelationalModel",
    "table": "ilp.learn.tabular.model:TableModel",
}
STOPPED = {"timeout": "the time limit was reached", "interrupt": "learning was interrupted"}

_Settings = TypeVar("_Settings", bound="DataclassInstance")


@dataclass(frozen=True)
class Request:
    """What `ilp.learn` hands to a method."""

    data: Any
    target: str | None
    reading: Mapping[str, Any]  # how to read the data
    settings: Mapping[str, Any]  # the method's own, with `seed` and `trace`
    watch: Watch
    warn: Warn
    trace_later: bool = False  # the trace is wanted only if `model.trace` is ever read
    workers: Workers = field(default_factory=Workers)

    def alone(self) -> Request:
        """Return it without any workers that a loaded task cannot be sent to."""
        if not self.workers.is_remote:
            return self
        self.warn("a loaded task stays in this process; to use workers, give the paths of its files")
        return replace(self, workers=Workers())

    def settings_as(self, kind: type[_Settings]) -> _Settings:
        """Return the settings as a method's own dataclass, naming any that it does not have."""
        known = [each.name for each in fields(kind)]
        if unknown := [name for name in self.settings if name not in known]:
            raise IlpError(f"unknown setting {unknown[0]}; this method has {', '.join(known)}")
        for each in fields(kind):
            value = self.settings.get(each.name, each.default)
            if isinstance(each.default, int | float) and isinstance(value, str | list):
                wanted = "true or false" if isinstance(each.default, bool) else "a number"
                raise IlpError(f"{each.name} must be {wanted}, not {value!r}")
        return kind(**self.settings)


type Learner = Callable[[Request], Model]


def resolve(place: str) -> Any:
    """Import what `module:name` stands for."""
    module, _, name = place.partition(":")
    return getattr(import_module(module), name)


def check_run(timeout: object, seed: object) -> None:
    """Refuse a time limit or a seed that makes no sense."""
    if timeout is not None and not (isinstance(timeout, int | float) and timeout > 0):
        raise IlpError(f"the timeout must be a positive number of seconds, not {timeout}")
    if not isinstance(seed, int) or seed < 0:
        raise IlpError(f"the seed must be a whole number, 0 or more, not {seed!r}")


def need_sklearn(name: str) -> None:
    """Refuse an ensemble or a baseline if scikit-learn is absent."""
    if find_spec("sklearn") is None:
        raise IlpError(f"{name} needs scikit-learn, which is the extra `sklearn`: pip install scikit-learn")


def method_names() -> list[str]:
    """List every method once."""
    return list({**METHODS, **TABLE_METHODS})


def unknown_method(name: str) -> str:
    """Say which method may be meant, or else which there are."""
    if close := get_close_matches(name.lower(), method_names(), 1, 0.7):
        return f"unknown method {name!r}; did you mean {close[0]}?"
    return (
        f"unknown method {name!r}; the methods are {', '.join(method_names())}; what to learn is the target"
    )


def learner(method: str, tabular: bool = False) -> Learner:
    """Return a method's learner for a table, or for a relational task."""
    if method not in method_names():
        raise IlpError(unknown_method(method))
    if method in TABLE_METHODS and (tabular or method not in METHODS):
        return partial(resolve("ilp.api.tables:learn_table"), method)
    if tabular:
        raise IlpError(f"{method} learns from relational tasks; for a table, use {', '.join(TABLE_METHODS)}")
    found: Learner = resolve(METHODS[method])
    return found
