"""Pictures of Bayesian networks, of which naive Bayes is one."""

from collections import Counter
from collections.abc import Sequence
from graphlib import TopologicalSorter
from itertools import product

from ilp.data.tables.sheet import counted
from ilp.data.tables.vocabulary import Vocabulary
from ilp.learn.bayes.naive_hypothesis import Chances, Independent
from ilp.learn.bayes.network import Network
from ilp.show.pictures.graph import Box, Edge, Graph
from ilp.show.pictures.picture import Picture

_MOST_WITH_TABLES = 16  # nodes
_MOST_ROWS, _MOST_COLUMNS = 9, 6  # of a table that is shown


def network_picture(network: Network, most: int | None, *, has_class: bool = False) -> Picture:
    """Draw a network, with its tables if it is small. A large one keeps the nodes nearest to its first."""
    shown, hidden = _nearest(network.parents, most)
    places = {node: place for place, node in enumerate(shown)}
    # A class's arrows to everything else would hide the others.
    is_implied = has_class and most is not None and len(shown) > _MOST_WITH_TABLES
    is_implied &= all(0 in each for each in network.parents[1:]) and max(map(len, network.parents)) > 1
    parents = [
        [places[each] for each in network.parents[node] if each in places and (each or not is_implied)]
        for node in shown
    ]

    def box(node: int) -> Box:
        values, given = network.values[node], network.parents[node]
        table = _table(network, node) if network.tables and len(shown) <= _MOST_WITH_TABLES else []
        tip = f"{', '.join(values)}\nparents: {', '.join(network.names[each] for each in given) or 'none'}"
        colour = "orange" if has_class and node == 0 else "blue"
        note = "" if table else _values(values)
        return Box(network.names[node], note, colour, tip, table=table, hidden=hidden[node])

    edges = [Edge(parent, child) for child, own in enumerate(parents) for parent in own]
    graph = Graph(list(map(box, shown)), edges, levels=_levels(parents))
    size = len(network.names)
    caption = f"{counted(size, 'node')}, each with an arrow from those that it depends on."
    if len(shown) < size:
        caption += f" These are the {len(shown):,} nearest to {network.names[0]}."
    caption += f" All depend on {network.names[0]} too, whose arrows are left out." * is_implied
    title = f"Bayesian network{f' for {network.names[0]}' * has_class}"
    return Picture.of("network", title, graph, caption=caption)


def naive_picture(naive: Independent, words: Vocabulary, most: int | None) -> Picture:
    """Draw naive Bayes as the network in which each column depends on the class alone."""
    target, shown = words.target, naive.likelihoods[: most and most - 1]
    is_small = len(shown) < _MOST_WITH_TABLES

    def box(name: str, colour: str, rows: Sequence[Sequence[str]], otherwise: str) -> Box:
        fits = is_small and len(rows) <= _MOST_ROWS + 1 and len(rows[0]) <= _MOST_COLUMNS + 1
        return Box(name, colour=colour, table=rows) if fits else Box(name, otherwise, colour)

    boxes = [
        box(target.name, "orange", [target.values, _chances(naive.prior.tolist())], _values(target.values))
    ]
    for each in shown:
        if isinstance(each, Chances):
            attribute = words.attributes[each.states.column]
            names = each.states.names(attribute)
            cells, note = map(_chances, each.chances.tolist()), _values(names)
        else:
            attribute, names, note = words.attributes[each.column], ("mean", "deviation"), "normal"
            pairs = zip(each.means.tolist(), each.deviations.tolist(), strict=True)
            cells = map(_figures, pairs)
        rows = [[label, *row] for label, row in zip(target.values, cells, strict=True)]
        boxes.append(box(attribute.name, "blue", [[target.name, *names], *rows], note))
    if rest := len(naive.likelihoods) - len(shown):
        boxes.append(Box(f"... {rest:,} more", dashed=True))
    edges = [Edge(0, end) for end in range(1, len(boxes))]
    graph = Graph(boxes, edges, levels=[0] + [1] * len(edges))
    caption = "Given the class, the columns are taken to be independent."
    return Picture.of("network", f"Naive Bayes for {target.name}", graph, caption=caption)


def _nearest(parents: Sequence[Sequence[int]], most: int | None) -> tuple[list[int], Counter[int]]:
    """Return the nodes to show, and for each the number of those left out that are reached through it."""
    neighbours = [list(each) for each in parents]
    for child, own in enumerate(parents):
        for parent in own:
            neighbours[parent].append(child)
    holders: dict[int, int] = {}
    for first in range(len(parents)):
        pending = [(first, -1)]
        for node, holder in pending:
            if node not in holders:
                holders[node] = node if most is None or len(holders) < most else holder
                pending += [(each, holders[node]) for each in neighbours[node]]
    shown = sorted(node for node, holder in holders.items() if node == holder)
    return shown, Counter(holder for node, holder in holders.items() if node != holder)


def _levels(parents: Sequence[Sequence[int]]) -> list[int]:
    """Put each node below its parents; then move it down to its children, if that shortens the edges."""
    order = list(TopologicalSorter(dict(enumerate(parents))).static_order())
    levels, children = [0] * len(parents), [list[int]() for _ in parents]
    for node in order:
        for parent in parents[node]:
            levels[node] = max(levels[node], levels[parent] + 1)
            children[parent].append(node)
    for node in reversed(order):
        if len(children[node]) > len(parents[node]):
            levels[node] = min(levels[each] for each in children[node]) - 1
    return levels


def _table(network: Network, node: int) -> list[list[str]]:
    values, parents, table = network.values[node], network.parents[node], network.tables[node]
    if len(values) > _MOST_COLUMNS or table.size > _MOST_ROWS * len(values) or len(parents) > _MOST_COLUMNS:
        return []
    cases = zip(
        product(*(network.values[each] for each in parents)), table.reshape(-1, len(values)), strict=True
    )
    heading = [*(network.names[each] for each in parents), *values]
    return [heading, *([*given, *_chances(row.tolist())] for given, row in cases)]


def _chances(row: Sequence[float]) -> list[str]:
    return [f"{each:.3f}" if each >= 0.0005 or not each else f"{each:.0e}" for each in row]


def _figures(row: Sequence[float]) -> list[str]:
    return [f"{each:.4g}" for each in row]


def _values(values: Sequence[str]) -> str:
    listed = ", ".join(values)
    return listed if len(listed) <= 24 else counted(len(values), "value")
