"""What the user may have meant."""

lazy from difflib import get_close_matches

from ilp.engine import layout, modules
from ilp.engine.builtins.catalog import catalog
from ilp.engine.engine import Engine
from ilp.engine.errors import PrologError
from ilp.engine.library import library
from ilp.logic.terms import Indicator, Struct, Term, arguments, subterms
from ilp.syntax.writer import write_term
lazy from ilp.data.names import spell

_OF_ALEPH = ("read_all", "induce", "induce_cover", "induce_max", "sat")


def known_predicates(engine: Engine) -> list[Indicator]:
    """List every predicate that a query can call, the program's own first."""
    bound = (each.indicator for each in engine.program.predicates if each.kind != layout.UNDEFINED)
    names = dict.fromkeys([*engine.predicates(), *bound, *catalog(), *library().exports])
    return [name for name in names if modules.is_plain(name) and not name.name.startswith("$")]


def similar(engine: Engine, name: str) -> list[Indicator]:
    """Return the predicates of a name, or else of those most like it."""
    everyone = known_predicates(engine)
    for candidates, cutoff in ((everyone, 1.0), (engine.predicates(), 0.7), (everyone, 0.8)):
        close = get_close_matches(name.lower(), {each.name.lower() for each in candidates}, 3, cutoff)
        if close:
            return [each for word in close for each in sorted(candidates) if each.name.lower() == word][:4]
    return []


def with_hint(engine: Engine, error: Exception) -> str:
    """Return an error's message, and for an unknown predicate the likely cause."""
    match error.term if isinstance(error, PrologError) else None:
        case Struct("error", (Struct("existence_error", ("procedure", Struct("/", (str(name), _)))), _)):
            if name in (":-", "-->"):
                return (
                    "a clause is not a query; add it with assertz((Head :- Body)), or type it after [user]."
                )
            if name in _OF_ALEPH:
                return f"{error}; for Aleph's files, run ilp learn NAME.b --method progol in the shell"
            if name in ("exit", "quit"):
                return f"{error}; halt. or Ctrl-D leaves"
            if found := similar(engine, name):
                return f"{error}; did you mean {' or '.join(map(spell, found))}?"
    return str(error)


def about_case(engine: Engine, goal: Term) -> str:
    """Name an atom of a goal that the program has only in another case."""
    for atom in (each for part in subterms(goal) for each in arguments(part) if isinstance(each, str)):
        for other in dict.fromkeys([atom.title(), atom.capitalize(), atom.upper(), atom.lower()]):
            is_likely = other != atom and engine.program.symbols.has_atom(other)
            if is_likely and not _is_mentioned(engine, atom) and _is_mentioned(engine, other):
                return f"the program never mentions {write_term(atom)}; did you mean {write_term(other)}?"
    return ""


def _is_mentioned(engine: Engine, atom: str) -> bool:
    for predicate in engine.predicates():
        if engine.is_table(predicate):
            if any(engine.code(atom) in column for column in engine.columns(predicate) or ()):
                return True
        elif any(
            atom in subterms(part) for each in engine.clauses(predicate) for part in (each.head, each.body)
        ):
            return True
    return False
