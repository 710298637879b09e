"""Inductive logic programming and a Prolog engine: whatever is learned is a Prolog program."""

# A package's first import binds its name here, so these two come before the functions of the same names.
import ilp.evaluate
import ilp.learn  # noqa: F401

# isort: split
from typing import Any

from ilp.version import VERSION as __version__
lazy from ilp.api.bayes import BayesNet, NaiveBayes
lazy from ilp.api.case_base import CaseBase
lazy from ilp.api.clustering import cluster
lazy from ilp.api.evaluating import evaluate
lazy from ilp.api.examples import example, examples
lazy from ilp.api.generalizing import NotProved, generalize
lazy from ilp.api.knowledge_base import KnowledgeBase
lazy from ilp.api.learning import bias, facts, learn, load, read_task
lazy from ilp.api.pictures import picture, pictures
lazy from ilp.api.progol import bottom_clauses
lazy from ilp.api.reports import report
lazy from ilp.api.tables import read_table
lazy from ilp.api.values import Compound, Text
lazy from ilp.api.version_space import VersionSpace
lazy from ilp.cli.jupyter.magics import PrologMagics
lazy from ilp.data.task import Task
lazy from ilp.engine.errors import BudgetExceeded, Halt, PrologError
lazy from ilp.errors import IlpError, IlpWarning, InputError, LoadError, NothingLearned
lazy from ilp.learn.model import Model
lazy from ilp.show.pictures import Picture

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


def load_ipython_extension(shell: Any) -> None:
    """Define `%%prolog` and the other magics; `%load_ext ilp` calls this."""
    shell.register_magics(PrologMagics)


def __dir__() -> list[str]:
    return __all__
