"""Modules, as a renaming: `append/3` of module `lists` is a predicate whose name says both.

The machine knows only one name space. A module's clauses have their goals renamed as they load, and
`resolver` decides at the first call what a name that the module does not define stands for.
"""

from collections.abc import Callable

from ilp.engine.standard import CONTROL, PROTECTED
from ilp.logic.clauses import conjunction, conjuncts
from ilp.logic.terms import CONS, Indicator, Struct, Term, Var, indicator, make_list, split_list

USER = "user"
SYSTEM = "system"
SEPARATOR = "\N{RATIO}"  # looks like a colon, which names of ordinary predicates may contain
_GRAMMAR = (",", ";", "|", "->", "*->", "\\+", "{}", "!")


def inside(module: str, name: str) -> str:
    """Return the machine's name for a name that is used in a module."""
    return name if module == USER or SEPARATOR in name else f"{module}{SEPARATOR}{name}"


def split(predicate: Indicator) -> tuple[str, Indicator]:
    """Return the module of a machine's predicate, and what it is called there."""
    module, _, name = predicate.name.rpartition(SEPARATOR)
    return module or USER, Indicator(name, predicate.arity)


def is_plain(predicate: Indicator) -> bool:
    """Tell whether a predicate belongs to no module."""
    return SEPARATOR not in predicate.name


def strip(module: str, term: Term) -> tuple[str, Term]:
    """Take each `Module:` off a term, and return the innermost."""
    while (
        isinstance(term, Struct)
        and term.name == ":"
        and len(term.args) == 2
        and isinstance(term.args[0], str)
    ):
        module, term = term.args[0], term.args[1]
    return module, term


def renamed(module: str, term: Term) -> Term:
    """Rename a head or a closure, and nothing in it."""
    module, term = strip(module, term)
    if isinstance(term, Struct) and indicator(term) != (":", 2):
        return Struct(inside(module, term.name), term.args)
    return inside(module, term) if isinstance(term, str) else term


class Qualifier:
    """Renames goals, and the goals in their arguments; `meta` gives a predicate's meta_predicate declaration.

    A variable is a goal of the module where it stands only if `own_variables`: in a meta-predicate it
    holds the caller's goal, which has been renamed already.
    """

    def __init__(
        self, meta: Callable[[str, Indicator], tuple[Term, ...]], own_variables: bool = True
    ) -> None:
        self.meta = meta
        self.own_variables = own_variables

    def clause(self, module: str, clause: Term) -> Term:
        """Rename a clause's head and body."""
        module, clause = strip(module, clause)
        match clause:
            case Struct(":-", (head, body)):
                return Struct(":-", (renamed(module, head), self.goal(module, body)))
            case Var():
                return self._unknown(module, clause)
        return renamed(module, clause)

    def goal(self, module: str, goal: Term) -> Term:
        """Rename a body."""
        written = goal
        module, goal = strip(module, goal)
        predicate = indicator(goal)
        if predicate is None:
            return written if isinstance(goal, Var) and goal is not written else self._unknown(module, goal)
        if predicate == (",", 2):
            return conjunction([self.goal(module, part) for part in conjuncts(goal)])
        if predicate == (":", 2):
            return goal
        if isinstance(goal, Struct) and (kinds := self.meta(module, predicate)):
            args = zip(kinds, goal.args, strict=True)
            goal = Struct(goal.name, tuple(self._argument(module, kind, arg) for kind, arg in args))
        return goal if predicate in PROTECTED or predicate in CONTROL else renamed(module, goal)

    def _argument(self, module: str, kind: Term, argument: Term) -> Term:
        match kind, argument:
            case "^", Struct("^", (variable, goal)):
                return Struct("^", (variable, self._argument(module, kind, goal)))
            case 0 | "^", _:
                return self.goal(module, argument)
            case "//", Struct(name) | str(name) if name in (CONS, "[]"):
                return argument
            case "//", Struct(name) | str(name) if name in _GRAMMAR:
                return argument if module == USER else Struct(":", (module, argument))
            case ((int() | "//"), Struct(">>", (parameters, goal))):
                return Struct(">>", (parameters, Struct(":", (module, goal))))
            case ((int() | "//"), _):
                return (
                    self._unknown(module, argument)
                    if isinstance(argument, Var)
                    else renamed(module, argument)
                )
            case "clause", _:
                return self.clause(module, argument)
            case "predicates", _:
                return self.predicates(module, argument)
            case ":", _:
                return Struct(":", (module, argument)) if self.own_variables and module != USER else argument
        return argument

    def predicates(self, module: str, term: Term) -> Term:
        """Rename the indicators in a declaration such as that of dynamic/1."""
        module, term = strip(module, term)
        match term:
            case Struct("/" | "//", (name, arity)) if not isinstance(name, Var):
                return Struct(term.name, (renamed(module, name), arity))
            case Struct(",", _):
                return conjunction([self.predicates(module, part) for part in conjuncts(term)])
            case Struct("[|]", (_, _)):
                items, tail = split_list(term)
                return make_list([self.predicates(module, item) for item in items], tail)
            case Struct("as", (predicates, options)):
                return Struct("as", (self.predicates(module, predicates), options))
            case Var() | Struct("/" | "//", _):
                return Struct(":", (module, term)) if self.own_variables and module != USER else term
        return term if term == "[]" else renamed(module, term)

    def _unknown(self, module: str, term: Term) -> Term:
        mine = isinstance(term, Var) and self.own_variables and module != USER
        return Struct(":", (module, term)) if mine else term
