"""Completes a bias: what is declared is kept, and the rest is inferred from the data."""

from collections.abc import Sequence
from dataclasses import replace

from ilp.data.bias import Bias, Direction, Mode, Place
from ilp.data.dataset import Dataset, Signature
from ilp.data.inference.columns import Column, Table
from ilp.data.inference.domains import Domain, Typing
from ilp.data.inference.values import describe, subject_of, values_of
from ilp.data.names import spell
from ilp.engine.engine import Engine
from ilp.logic.terms import Indicator, Term
lazy from ilp.data.inference.probing import Probe, extension

_PROBING_ROUNDS = 2


def infer_bias(data: Dataset, head: Signature, body: Sequence[Signature], examples: Sequence[Term]) -> Bias:
    """Fill in the types and directions that signatures lack, and describe each type."""
    engine, target = data.engine, head.predicate
    codes = engine.program.symbols.argument_codes(examples)
    heads = Table(target, [codes[place :: target.arity] for place in range(target.arity)], engine)
    tables = _tables(data, [signature for signature in body if signature.predicate != target])
    declared = _declared_types(
        [(head, heads), *((each, tables.get(each.predicate)) for each in body)], engine
    )
    typing = Typing(list(tables.values()), heads, declared)
    data.check_time()
    subject = subject_of(heads, typing)
    if not (subject.declared or subject.measured):
        typing.adopt_strays(subject)
    own = [typing.of[column][0] for column in heads.columns]
    # Described before probing, so that values which rules compute are no part of the closed world.
    types = {name: describe(domain, heads, typing, engine) for name, domain in typing.domains.items()}
    for domain in dict.fromkeys(own):
        types[domain.name] = replace(types[domain.name], values=values_of(domain, engine))

    head_mode = _mode(head, [domain.name for domain in own], [Direction.IN] * target.arity)
    modes: dict[Signature, list[Mode]] = {}
    for signature in body:
        if signature.types is not None and signature.directions is not None:
            modes[signature] = [_mode(signature, signature.types, signature.directions)]
        elif table := heads if signature.predicate == target else tables.get(signature.predicate):
            modes[signature] = _table_modes(signature, table, typing)
    loose = [domain for domain in typing.domains.values() if domain not in own and _is_number_test(domain)]
    modes |= _probed_modes([each for each in body if each not in modes], data, typing, [subject, *own], loose)
    numeric = [domain for domain in typing.domains.values() if domain.is_numeric and domain not in loose]
    for column in [column for domain in loose for column in domain.columns if numeric]:
        test = Signature(column.table.predicate)
        modes[test] = [_mode(test, [domain.name], [Direction.OUT]) for domain in numeric]
    body_modes = tuple(dict.fromkeys(mode for signature in body for mode in modes[signature]))
    for name in [place.type for mode in body_modes for place in mode.places if place.type not in types]:
        types[name] = describe(typing.named(name), heads, typing, engine)
    return Bias(head_mode, body_modes, types)


def _is_number_test(domain: Domain) -> bool:
    """Tell numbers that only unary facts such as `zero(0)` have; those facts may test any number."""
    return (
        domain.is_numeric
        and not domain.declared
        and all(len(each.table.columns) == 1 for each in domain.columns)
    )


def _mode(signature: Signature, types: Sequence[str], directions: Sequence[Direction]) -> Mode:
    """Make a mode of a signature, taking from the other arguments what it lacks."""
    places = map(Place, signature.types or types, signature.directions or directions)
    return Mode(signature.predicate.name, tuple(places), signature.recall)


def _tables(data: Dataset, signatures: Sequence[Signature]) -> dict[Indicator, Table]:
    """Return the predicates whose rows can be listed. Rules with declared directions are not run."""
    engine = data.engine
    tables: dict[Indicator, Table] = {}
    for predicate, signature in {each.predicate: each for each in signatures}.items():
        data.check_time()
        if columns := engine.columns(predicate):
            tables[predicate] = Table(predicate, columns, engine)
        elif signature.directions is None and (table := extension(predicate, data)):
            tables[predicate] = table
    return tables


def _declared_types(
    signed: Sequence[tuple[Signature, Table | None]], engine: Engine
) -> dict[Column, list[str]]:
    """Return the columns whose types are declared; a unary predicate with a type's name lists that type."""
    declared: dict[Column, list[str]] = {}
    for signature, table in signed:
        for column, name in zip(table.columns if table else [], signature.types or [], strict=False):
            declared.setdefault(column, []).append(name)
    for name in dict.fromkeys(name for signature, _ in signed for name in signature.types or []):
        if columns := engine.columns(Indicator(name, 1)):
            declared[Table(Indicator(name, 1), columns, engine).columns[0]] = [name]
    return declared


def _table_modes(signature: Signature, table: Table, typing: Typing) -> list[Mode]:
    """Return a table's modes, with doubtful integers once as identifiers and once as measurements."""
    free = [Direction.OUT] * len(table.columns)
    return [
        _mode(signature, [typing.of[each][reading].name for each in table.columns], free)
        for reading in (0, -1)
    ]


def _probed_modes(
    signatures: Sequence[Signature],
    data: Dataset,
    typing: Typing,
    first: Sequence[Domain],
    loose: Sequence[Domain],
) -> dict[Signature, list[Mode]]:
    """Probe rules with each type, the given ones first."""
    probes = [Probe(signature, data, typing) for signature in signatures]
    for _ in range(_PROBING_ROUNDS):
        for probe in probes:
            probe.run(
                [each for each in dict.fromkeys([*first, *typing.domains.values()]) if each not in loose]
            )
    modes = {probe.signature: probe.modes() for probe in probes}
    for probe in probes:
        signature = probe.signature
        if not modes[signature] and signature.types:
            modes[signature] = [_mode(signature, (), [Direction.IN] * signature.predicate.arity)]
        elif not modes[signature]:
            cause = probe.fault or "no call of it gave a ground answer"
            data.warnings.append(
                f"the background predicate {spell(signature.predicate)} is left out: {cause}"
            )
    return modes
