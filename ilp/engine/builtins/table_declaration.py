"""`table/1`."""

from functools import partial

from ilp.engine import errors, layout, modules, op
from ilp.engine.builtins.predicates import declared_items, read_indicator
from ilp.engine.builtins.registry import Builtins, Result
from ilp.engine.builtins.tabling import INDEX, Memory, enter
from ilp.engine.machine import Machine
from ilp.engine.program import Predicate
from ilp.logic.terms import Indicator, Struct, Term, Var, indicator, subterms
lazy from ilp.engine.engine import Engine

BUILTINS = Builtins()


@BUILTINS.det("table/1", meta=("predicates",))
def table(m: Machine, declarations: Term) -> Result:
    if any(_says_incremental(part) for part in subterms(declarations)):
        m.engine.part(Memory).is_incremental = True
    for item in declared_items(declarations):
        head = modules.renamed(modules.USER, item)
        modes: tuple[Term, ...] = ()
        if isinstance(head, Struct) and indicator(modules.strip(modules.USER, item)[1]) not in (
            ("/", 2),
            ("//", 2),
        ):
            name = Indicator(head.name, len(head.args))
            module = modules.split(name)[0]
            modes = tuple(_mode(module, mode) for mode in head.args)
        else:
            name = read_indicator(item)
        if name.arity > layout.MAX_BUILTIN_ARITY:
            raise errors.representation_error("max_tabled_arity")
        predicate = m.program.named(name)
        m.engine.resolver.define(predicate, False)
        m.program.on_undo(partial(set_tabling, m.engine, predicate, predicate.tabling))
        set_tabling(m.engine, predicate, modes)
    return True


def _says_incremental(term: Term) -> bool:
    return isinstance(term, Struct) and term.name == "as" and "incremental" in subterms(term)


def set_tabling(engine: Engine, predicate: Predicate, modes: tuple[Term, ...] | None) -> None:
    """Table a predicate with some modes, or stop tabling it."""
    predicate.tabling = modes
    predicate.function = partial(enter, predicate, engine.program.named(Indicator("$tabled", 1)).functor)
    engine.program.define(predicate, layout.CLAUSES, op.SEARCH if modes is None else op.INVOKE)


def _mode(module: str, mode: Term) -> Term:
    match mode:
        case Var() | "index" | "+":
            return INDEX
        case "min" | "max" | "first" | "last" | "sum":
            return mode
        case "-":
            return "first"
        case Struct("lattice" | "po", (Struct("/", (name, _)) | name,)):
            return Struct(mode.name, (modules.renamed(module, name),))
    raise errors.domain_error("tabled_mode", mode)
