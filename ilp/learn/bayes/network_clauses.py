"""A network as the facts `node/3` and `cpt/3`, and such facts as a network, with their mistakes named."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from itertools import product
from pathlib import Path

import numpy as np

from ilp.data.tables.values import value_term
from ilp.engine.engine import Engine, StoredClause
from ilp.errors import InputError
from ilp.learn.arrays import Floats
from ilp.learn.bayes.inference import MOST_CELLS
from ilp.learn.bayes.network import Network
from ilp.logic.clauses import Clause
from ilp.logic.terms import NIL, Indicator, Struct, Term, arguments, make_list, split_list

_SLACK = 1e-3  # by which typed probabilities may miss a sum of 1


def network_facts(network: Network, node: str = "node", cpt: str = "cpt") -> Iterator[Clause]:
    """Yield a network's facts, under the given names."""
    names, values = network.names, [list(map(value_term, each)) for each in network.values]
    for name, own, parents in zip(names, values, network.parents, strict=True):
        yield Clause(Struct(node, (name, make_list(own), make_list(names[each] for each in parents))))
    for name, table, parents in zip(names, network.tables, network.parents, strict=True):
        rows = table.reshape(-1, table.shape[-1]).tolist()
        for given, row in zip(product(*(values[each] for each in parents)), rows, strict=True):
            yield Clause(Struct(cpt, (name, make_list(given), make_list(row))))


def read_network(path: Path, tables: bool = True) -> Network:
    """Read a network's file, or only its graph."""
    engine = Engine(sandbox=True)
    engine.consult(path)
    nodes, rows = (
        list(engine.clauses(each)) if each in engine.predicates() else []
        for each in (Indicator("node", 3), Indicator("cpt", 3))
    )
    if not nodes:
        raise InputError("a network needs facts node(Name, Values, Parents), and this has none", str(path))
    return network_of(nodes, rows if tables else None)


def network_of(nodes: Sequence[StoredClause], rows: Sequence[StoredClause] | None) -> Network:
    """Check the facts of a network, and build it."""
    numbers: dict[str, int] = {}
    for fact in nodes:
        name = arguments(fact.head)[0]
        if not isinstance(name, str) or name in numbers:
            raise _mistake(fact, "each node needs an atom of its own as its name")
        numbers[name] = len(numbers)
    values, parents = [], []
    for name, fact in zip(numbers, nodes, strict=True):
        own, above = _items(fact, 1), _items(fact, 2)
        if len(set(own)) < max(len(own), 1) or len(set(above)) < len(above):
            raise _mistake(fact, f"{name} needs at least one value, and may list no value or parent twice")
        if unknown := [each for each in above if each not in numbers]:
            raise _mistake(fact, f"the parent {unknown[0]} of {name} is no node")
        values.append(own)
        parents.append(tuple(numbers[each] for each in above))
    network = Network(tuple(numbers), tuple(values), tuple(parents))
    try:
        TopologicalSorter(dict(enumerate(parents))).prepare()
    except CycleError as error:
        cycle = " -> ".join(network.names[each] for each in error.args[1])
        raise _mistake(nodes[error.args[1][0]], f"the network has a cycle: {cycle}") from None
    return network if rows is None else replace(network, tables=_tables(network, nodes, rows))


def _tables(
    network: Network, nodes: Sequence[StoredClause], rows: Sequence[StoredClause]
) -> tuple[Floats, ...]:
    numbers = {name: node for node, name in enumerate(network.names)}
    codes = [{value: code for code, value in enumerate(each)} for each in network.values]
    tables = []
    for node, fact in enumerate(nodes):
        if math.prod(network.shape(node)) > MOST_CELLS:
            raise _mistake(fact, f"the table of {network.names[node]} would have over {MOST_CELLS:,} entries")
        tables.append(np.zeros(network.shape(node)))
    for fact in rows:
        name, _, listed = arguments(fact.head)
        if not isinstance(name, str) or name not in numbers:
            raise _mistake(fact, "this row's first argument is no node")
        table, parents, given = tables[numbers[name]], network.parents[numbers[name]], _items(fact, 1)
        place = tuple(codes[parent].get(value, -1) for parent, value in zip(parents, given, strict=False))
        if len(given) != len(parents) or -1 in place:
            wanted = ", ".join(network.names[each] for each in parents)
            raise _mistake(fact, f"a row of {name} needs a declared value for each of its parents [{wanted}]")
        items, end = split_list(listed)
        chances = [each for each in items if isinstance(each, int | float) and 0 <= each <= 1]
        if end != NIL or not len(items) == len(chances) == table.shape[-1] or abs(sum(chances) - 1) > _SLACK:
            raise _mistake(fact, f"a row of {name} needs {table.shape[-1]} probabilities that add up to 1")
        if table[place].any():
            raise _mistake(fact, f"{name} has two rows for [{', '.join(given)}]")
        table[place] = chances
    for node, (table, fact) in enumerate(zip(tables, nodes, strict=True)):
        if not (filled := table.any(axis=-1)).all():
            gap = zip(network.parents[node], np.unravel_index(filled.argmin(), filled.shape), strict=True)
            lacking = ", ".join(network.values[parent][code] for parent, code in gap)
            raise _mistake(fact, f"{network.names[node]} has no cpt/3 row for [{lacking}]")
    return tuple(tables)


def _items(fact: StoredClause, place: int) -> tuple[str, ...]:
    items: list[Term]
    items, end = split_list(arguments(fact.head)[place])
    if fact.body != "true" or end != NIL or not all(isinstance(each, str | int | float) for each in items):
        raise _mistake(fact, f"this must be a fact whose argument {place + 1} is a list of atoms or numbers")
    return tuple(map(str, items))


def _mistake(fact: StoredClause, cause: str) -> InputError:
    return InputError(cause, fact.file, fact.line)
