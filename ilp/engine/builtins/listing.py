"""Showing a program's clauses, and the properties of its predicates."""

from pathlib import Path

from ilp.engine import errors, layout, messages, modules, streams
from ilp.engine.builtins import rendering
from ilp.engine.builtins.catalog import catalog
from ilp.engine.builtins.predicates import declared_items, read_indicator
from ilp.engine.builtins.registry import Builtins, Result
from ilp.engine.library import library
from ilp.engine.machine import Machine
from ilp.errors import InputError
from ilp.logic.terms import Indicator, String, Struct, Term, Var, indicator, variables
from ilp.syntax.source import read_text
from ilp.syntax.writer import format_clause, write_term
lazy from ilp.logic.unification import canonical
lazy from ilp.syntax.reader import Sentence, read_program

BUILTINS = Builtins()


@BUILTINS.det("listing/0")
def list_all(m: Machine) -> Result:
    _list(m, m.engine.predicates())
    return True


@BUILTINS.det("listing/1", meta=("predicates",))
def listing(m: Machine, wanted: Term) -> Result:
    for item in declared_items(wanted):
        names = _matching(m, item)
        if not names:
            raise errors.existence_error("procedure", item)
        _list(m, names)
    return True


def _matching(m: Machine, item: Term) -> list[Indicator]:
    """Find the predicates of `Name`, `Name/Arity` or a head: the program's own, or else a library's."""
    module, item = modules.strip(modules.USER, item)
    match item:
        case Struct("/", (str(name), Var())) | str(name):
            arities = range(layout.MAX_PREDICATE_ARITY + 1)
        case Struct("/" | "//", (_, _)):
            name, arity = read_indicator(item)
            arities = range(arity, arity + 1)
        case Struct(name, args):
            arities = range(len(args), len(args) + 1)
        case _:
            raise errors.type_error("predicate_indicator", item)
    resolver = m.engine.resolver
    own = [*(predicate.indicator for predicate in resolver.defined), *resolver.imports]
    for names, spelling in (
        (own, modules.inside(module, name)),
        (library().exports, name),
        (catalog(), name),
    ):
        if found := sorted(each for each in names if each.name == spelling and each.arity in arities):
            return found
    return []


def _list(m: Machine, names: list[Indicator]) -> None:
    output = streams.of(m.engine).output
    sources: dict[str, dict[Term, Term]] = {}
    for name in names:
        predicate = m.engine.resolver.resolve(m.program.named(name), True)
        shown = write_term(Struct("/", tuple(modules.split(name)[1])))
        if predicate.kind != layout.CLAUSES:
            output.write(f"%   {shown} is built in.\n\n")
            continue
        declared = {"dynamic": predicate.dynamic, "multifile": predicate in m.engine.loader.multifile}
        lines = "".join(f":- {kind} {shown}.\n" for kind, holds in declared.items() if holds)
        output.write(lines and f"{lines}\n")
        for head, body, file, _ in m.engine.clauses(predicate.indicator):
            clause = _as_written(modules.split(predicate.indicator)[0], Struct(":-", (head, body)))
            if variables(clause) and file not in sources:
                sources[file] = _source_clauses(m, file)
            named = sources[file].get(canonical(clause)) if variables(clause) else None
            output.write(
                rendering.layout_clause(m, clause)
                if named is None
                else format_clause(named, m.engine.syntax.operators, rename=False) + "\n"
            )
        output.write("\n")


def _as_written(module: str, clause: Term) -> Term:
    """Undo the renaming of a module's goals."""
    if module == modules.USER:
        return clause
    match clause:
        case Struct("[|]", _):
            return clause
        case Struct(name, args):
            return Struct(
                name.rpartition(modules.SEPARATOR)[2], tuple(_as_written(module, arg) for arg in args)
            )
    return clause.rpartition(modules.SEPARATOR)[2] if isinstance(clause, str) else clause


def _source_clauses(m: Machine, file: str) -> dict[Term, Term]:
    """Read a consulted file again, for the names of its variables."""
    if not file or Path(file).resolve() not in m.engine.loader.loaded:
        return {}
    try:
        items = read_program(read_text(Path(file)), file, m.engine.syntax)
    except InputError:
        return {}
    terms = (item.term for item in items if isinstance(item, Sentence))
    rules = (term if indicator(term) == (":-", 2) else Struct(":-", (term, "true")) for term in terms)
    return {canonical(rule): rule for rule in rules}


@BUILTINS.det("$describe/2")
def describe(m: Machine, message: Term) -> Result:
    return (String(messages.describe(message, "unknown message")),)
