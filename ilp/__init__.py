"""Inductive logic programming and a Prolog engine: whatever is learned is a Prolog program."""

import sys
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

from ilp.version import VERSION as __version__

if TYPE_CHECKING:
    from ilp.api.bayes import BayesNet, NaiveBayes
    from ilp.api.case_base import CaseBase
    from ilp.api.clustering import cluster
    from ilp.api.evaluating import evaluate
    from ilp.api.examples import example, examples
    from ilp.api.generalizing import NotProved, generalize
    from ilp.api.knowledge_base import KnowledgeBase
    from ilp.api.learning import bias, facts, learn, load, read_task
    from ilp.api.pictures import picture, pictures
    from ilp.api.progol import bottom_clauses
    from ilp.api.reports import report
    from ilp.api.tables import read_table
    from ilp.api.values import Compound, Text
    from ilp.api.version_space import VersionSpace
    from ilp.data.task import Task
    from ilp.engine.errors import BudgetExceeded, Halt, PrologError
    from ilp.errors import IlpError, IlpWarning, InputError, LoadError, NothingLearned
    from ilp.learn.model import Model
    from ilp.show.pictures import Picture

# Each public name is imported from its module when it is first used, so that start-up is quick.
_HOMES = {
    "KnowledgeBase": "ilp.api.knowledge_base",
    **dict.fromkeys(["bias", "facts", "learn", "load", "read_task"], "ilp.api.learning"),
    "bottom_clauses": "ilp.api.progol",
    **dict.fromkeys(["picture", "pictures"], "ilp.api.pictures"),
    "report": "ilp.api.reports",
    "Picture": "ilp.show.pictures",
    **dict.fromkeys(["Compound", "Text"], "ilp.api.values"),
    **dict.fromkeys(["BudgetExceeded", "Halt", "PrologError"], "ilp.engine.errors"),
    **dict.fromkeys(["example", "examples"], "ilp.api.examples"),
    **dict.fromkeys(["BayesNet", "NaiveBayes"], "ilp.api.bayes"),
    "evaluate": "ilp.api.evaluating",
    "read_table": "ilp.api.tables",
    **dict.fromkeys(["NotProved", "generalize"], "ilp.api.generalizing"),
    "VersionSpace": "ilp.api.version_space",
    "CaseBase": "ilp.api.case_base",
    "cluster": "ilp.api.clustering",
    "Task": "ilp.data.task",
    **dict.fromkeys(["IlpError", "IlpWarning", "InputError", "LoadError", "NothingLearned"], "ilp.errors"),
    "Model": "ilp.learn.model",
}
__all__ = [
    "BayesNet",
    "BudgetExceeded",
    "CaseBase",
    "Compound",
    "Halt",
    "IlpError",
    "IlpWarning",
    "InputError",
    "KnowledgeBase",
    "LoadError",
    "Model",
    "NaiveBayes",
    "NotProved",
    "NothingLearned",
    "Picture",
    "PrologError",
    "Task",
    "Text",
    "VersionSpace",
    "__version__",
    "bias",
    "bottom_clauses",
    "cluster",
    "evaluate",
    "example",
    "examples",
    "facts",
    "generalize",
    "learn",
    "load",
    "picture",
    "pictures",
    "read_table",
    "read_task",
    "report",
]

_ALSO_PACKAGES = ("evaluate", "learn")


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'ilp' has no attribute {name!r}")
    found = getattr(import_module(_HOMES[name]), name)
    if name in _ALSO_PACKAGES:
        found.__dict__ = vars(import_module(f"ilp.{name}"))  # for `import ilp.learn.covering as c`
    return found


class _Package(ModuleType):
    """Keeps `ilp.learn` the function, though an import from the package `ilp.learn` binds that name here."""

    def __getattribute__(self, name: str) -> Any:
        found = super().__getattribute__(name)
        return __getattr__(name) if name in _ALSO_PACKAGES and isinstance(found, ModuleType) else found


sys.modules[__name__].__class__ = _Package


def load_ipython_extension(shell: Any) -> None:
    """Define `%%prolog` and the other magics; `%load_ext ilp` calls this."""
    from ilp.cli.jupyter.magics import PrologMagics

    shell.register_magics(PrologMagics)


def __dir__() -> list[str]:
    return __all__
