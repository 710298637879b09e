"""Declaring and abolishing predicates."""

from collections.abc import Iterator

from ilp.engine import errors, layout, modules, tag
from ilp.engine.builtins.registry import Builtins, Result
from ilp.engine.machine import Machine
from ilp.engine.program import Predicate
from ilp.logic.clauses import conjuncts
from ilp.logic.terms import NIL, Indicator, Struct, Term, Var, indicator, split_list

BUILTINS = Builtins()
_DECLARES = ("predicates",)


def read_indicator(term: Term) -> Indicator:
    """Check `Name/Arity` or `Name//Arity`, perhaps after `Module:`, and return the machine's name for it."""
    module, term = modules.strip(modules.USER, term)
    if not (isinstance(term, Struct) and indicator(term) in (("/", 2), ("//", 2))):
        raise errors.type_error("predicate_indicator", term)
    (module, name), arity = modules.strip(module, term.args[0]), term.args[1]
    if isinstance(name, Var) or isinstance(arity, Var):
        raise errors.instantiation_error()
    if not isinstance(name, str):
        raise errors.type_error("atom", name)
    if not isinstance(arity, int):
        raise errors.type_error("integer", arity)
    if arity < 0:
        raise errors.domain_error("not_less_than_zero", arity)
    if arity > layout.MAX_PREDICATE_ARITY:
        raise errors.representation_error("max_arity" if arity > tag.MAX_ARITY else "max_procedure_arity")
    return Indicator(modules.inside(module, name), arity + 2 * (term.name == "//"))


def declared_items(term: Term) -> Iterator[Term]:
    """Yield the items of a declaration, which may be joined by commas or be in lists."""
    pending = [(modules.USER, term)]
    while pending:
        module, item = modules.strip(*pending.pop())
        match item:
            case Struct(",", (_, _)):
                pending += [(module, part) for part in reversed(conjuncts(item))]
            case Struct("[|]", (_, _)):
                parts, tail = split_list(item)
                pending += [(module, part) for part in (tail, *reversed(parts))]
            case Struct("as", (inner, _)):
                pending.append((module, inner))
            case _ if item != NIL:
                yield item if module == modules.USER else Struct(":", (module, item))


def _declare(m: Machine, term: Term, dynamic: bool) -> list[Predicate]:
    found = [m.engine.resolver.own(m.program.named(read_indicator(item))) for item in declared_items(term)]
    for predicate in found:
        m.engine.resolver.define(predicate, dynamic)
    return found


@BUILTINS.det("dynamic/1 thread_local/1", meta=_DECLARES)
@BUILTINS.det("dynamic/2", meta=("predicates", "?"))
def dynamic(m: Machine, predicates: Term) -> Result:
    _declare(m, predicates, True)
    return True


@BUILTINS.det("discontiguous/1", meta=_DECLARES)
def discontiguous(m: Machine, predicates: Term) -> Result:
    m.engine.loader.remember()
    m.engine.loader.discontiguous.update(_declare(m, predicates, False))
    return True


@BUILTINS.det("multifile/1", meta=_DECLARES)
def multifile(m: Machine, predicates: Term) -> Result:
    m.engine.loader.remember()
    m.engine.loader.multifile.update(_declare(m, predicates, False))
    return True


@BUILTINS.det("meta_predicate/1", meta=_DECLARES)
def meta_predicate(m: Machine, heads: Term) -> Result:
    m.engine.loader.remember()
    for item in declared_items(heads):
        head = modules.renamed(modules.USER, item)
        if not isinstance(head, Struct):
            raise errors.type_error("compound", head)
        m.engine.resolver.declared_meta[Indicator(head.name, len(head.args))] = head.args
    return True


@BUILTINS.det("abolish/1", meta=_DECLARES)
def abolish(m: Machine, name: Term) -> Result:
    """As in SWI-Prolog, this also removes a static predicate, unless the flag `iso` is set."""
    resolver = m.engine.resolver
    predicate = resolver.own(m.program.named(read_indicator(name)))
    static = predicate.kind == layout.CLAUSES and not predicate.dynamic
    if resolver.is_protected(predicate) or (static and m.engine.flags["iso"]):
        raise errors.permission_error("modify", "static_procedure", name)
    if predicate.kind == layout.CLAUSES:
        m.engine.erase_all(predicate)
        if static or m.engine.flags["iso"]:
            m.program.on_undo(lambda: resolver.define(predicate, not static))
            resolver.undefine(predicate)
    return True
