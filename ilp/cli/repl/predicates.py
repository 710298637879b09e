"""The predicates that only the top level has. A program may define any of their names for itself."""

from collections.abc import Callable
from functools import partial
from importlib import import_module

from ilp.api.functions import provide
from ilp.engine.builtins import adapter
from ilp.engine.builtins.registry import Result
from ilp.engine.machine import Machine
from ilp.engine.standard import indicators
from ilp.logic.terms import Term
lazy from ilp.cli.repl.session import Session

# For each predicate: `module:function`, imported when it is first called, and two columns of `help.`
# The function takes the session and the arguments, and returns a truth value or a tuple for the last ones.
PREDICATES = {
    "learn/0,1,2": (
        "ilp.cli.repl.learning:learn",
        "learn(p/2).",
        "learn rules from the facts or examples of p/2",
    ),
    "explain/1,2": ("ilp.cli.repl.explaining:explain", "explain(Goal).", "show its proof, or why it fails"),
    "sld/1,2": ("ilp.cli.repl.explaining:sld", "sld(Goal).", "show the whole search for it"),
    "generalize/1,2,3": (
        "ilp.cli.repl.explaining:generalize",
        "generalize(Goal).",
        "learn a rule from its proof",
    ),
    "speed_up/2,3": (
        "ilp.cli.repl.explaining:speed_up",
        "speed_up(Examples, Goals).",
        "add the learned rules that pay",
    ),
    "modeh/2": ("ilp.cli.repl.learning:modeh", "modeh(1, p(+t, -t)).", "declare the head of what is learned"),
    "modeb/2": ("ilp.cli.repl.learning:modeb", "modeb(*, q(+t, #c)).", "allow a literal in its body"),
    "save/1": ("ilp.cli.repl.learning:save", "save('model.pl').", "write what has been learned to a file"),
    "make/0": ("ilp.cli.repl.learning:make", "make.", "load changed files again, and undo learn"),
    "help/0,1": ("ilp.cli.repl.help:show_help", "help(append).", "describe a predicate"),
    "apropos/1": (
        "ilp.cli.repl.help:apropos",
        "apropos(sort).",
        "list the predicates whose names hold a word",
    ),
}


def install(session: Session) -> None:
    """Define each predicate of the table."""
    for names, (place, _, _) in PREDICATES.items():
        for name in indicators(names):
            call = partial(_call, session, place)
            provide(session.engine, name, partial(adapter.once, call, name.arity, name.arity))


def _call(session: Session, place: str, m: Machine, *arguments: Term) -> Result:
    module, _, name = place.partition(":")
    function: Callable[..., Result] = getattr(import_module(module), name)
    return function(session, *arguments)
