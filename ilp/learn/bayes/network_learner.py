"""The method `bayes-net`: finds a graph, unless one is given, and then its tables."""

import math
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Literal

import numpy as np

from ilp.data.tables.table import MISSING, Table
from ilp.errors import IlpError, InputError
from ilp.learn.arrays import Ints
from ilp.learn.bayes.decision import smoothed
from ilp.learn.bayes.naive import CountingSettings
from ilp.learn.bayes.network import MOST_ENTRIES, Graph, Network
from ilp.learn.bayes.network_clauses import read_network
from ilp.learn.bayes.network_hypothesis import NetworkClassifier
from ilp.learn.bayes.parameters import completed, counted, expectation_maximisation
from ilp.learn.bayes.states import States
from ilp.learn.bayes.steps import EdgeStep, GraphStep, RoundStep
from ilp.learn.bayes.structure import (
    Move,
    Score,
    Scorer,
    hill_climbing,
    k2,
    naive_graph,
    tree_augmented,
    unsupported,
)
from ilp.learn.tabular.hypothesis import Learned, setting
from ilp.learn.watch import OutOfTime, Watch, stop_of

_SCORES: dict[str, Score] = {"k2": "k2", "hill-climbing": "bic"}
_SEARCHES = 5  # where cells are missing, each on cases that the last network has filled in


@dataclass(frozen=True, kw_only=True)
class BayesNetSettings(CountingSettings):
    """The settings of a Bayesian network."""

    structure: Literal["tan", "k2", "hill-climbing", "naive"] = setting(
        "tan", "How to find the graph; tan is naive Bayes with a tree over the attributes."
    )
    network: str | None = setting(None, "A Prolog file whose node/3 facts give the graph.")
    scoring: Literal["bic", "k2", "bdeu"] | None = setting(
        None, "What a search maximises; by default k2 for K2, and bic for hill climbing."
    )
    max_parents: int = setting(3, "The most parents that K2 or hill climbing gives a node.")
    order: str | None = setting(
        None, "Columns that K2 takes first, with commas; then the class and the rest."
    )
    max_rounds: int = setting(100, "The most rounds of EM.")
    tolerance: float = setting(1e-6, "EM ends when a round gains less log-likelihood a row than this.")

    def __post_init__(self) -> None:
        super().__post_init__()
        self.require("max_parents", 0)
        self.require("max_rounds", 0, 10**9)
        self.require("tolerance", 0)
        if self.structure in ("tan", "naive") and self.scoring:
            raise IlpError("scoring is for the structures k2 and hill-climbing")
        if self.structure != "k2" and self.order:
            raise IlpError("order is for the structure k2")


def bayes_net(table: Table, settings: BayesNetSettings, watch: Watch) -> Learned:
    """Learn a network over the class and the columns."""
    start = _given(table, Path(settings.network), settings) if settings.network else _naive(table, settings)
    cases = start.cases(table)
    cases[0] = table.classes
    learner, stopped = _Learner(start.network, cases, table, settings, watch), None
    try:
        if not settings.network and settings.structure != "naive":
            learner.find_graph()
        learner.find_tables()
    except (OutOfTime, KeyboardInterrupt) as error:
        stopped = stop_of(error)
    network = learner.network
    if not network.tables:
        network = counted(network, cases, table.weights, settings.smoothing)
    steps = (*learner.steps, _graph_step(network)) if settings.trace else ()
    return Learned(replace(start, network=network), steps, stopped)


class _Learner:
    """Holds the best network so far, for when time runs out."""

    def __init__(
        self, network: Network, cases: Ints, table: Table, settings: BayesNetSettings, watch: Watch
    ) -> None:
        self.network, self.cases, self.weights = network, cases, table.weights
        self.settings, self.watch = settings, watch
        self.score = settings.scoring or _SCORES.get(settings.structure, "likelihood")
        self.order = _order(network, table, settings.order)
        self.chance = np.random.default_rng(abs(settings.seed))
        self.is_complete = bool((cases != MISSING).all())
        self.steps: list[object] = []

    def find_graph(self) -> None:
        """Search once, or by stochastic structural EM: fill in the gaps by chance, search, and repeat."""
        if self.is_complete:
            self._search(self.cases)
            return
        filled = self.cases
        for _ in range(_SEARCHES):
            filled = completed(counted(self.network, filled, self.weights, 1.0), self.cases, self.chance)
            self._search(filled)
        if self.settings.structure != "tan":
            for move in unsupported(self.network.parents, self._scorer(self.cases)):
                self._take(move.applied(self.network.parents), [move])

    def find_tables(self) -> None:
        """Run EM if any state is unknown; otherwise counting is enough."""
        if self.is_complete:
            return
        settings, start = self.settings, counted(self.network, self.cases, self.weights, 1.0)
        # Even tables are a fixed point of EM, so those of a hidden node's families start at random.
        hidden = set(np.flatnonzero((self.cases == MISSING).all(axis=1)).tolist())
        tables = [
            smoothed(self.chance.random(table.shape), 0.1)
            if hidden.intersection(start.family(node))
            else table
            for node, table in enumerate(start.tables)
        ]
        rounds = expectation_maximisation(
            replace(start, tables=tuple(tables)),
            self.cases,
            self.weights,
            settings.smoothing,
            settings.tolerance,
        )
        self.watch.check()
        for number, (likelihood, network) in enumerate(islice(rounds, settings.max_rounds), 1):
            self.network = network
            self.steps.append(RoundStep(number, likelihood))
            self.watch.check()

    def _search(self, cases: Ints) -> None:
        settings, scorer, nodes = self.settings, self._scorer(cases), len(cases)
        if settings.structure == "tan":
            start, search = naive_graph(nodes), tree_augmented(scorer)
        elif settings.structure == "k2":
            start, search = ((),) * nodes, k2(scorer, self.order, settings.max_parents)
        else:
            start, search = ((),) * nodes, hill_climbing(scorer, settings.max_parents)
        self.watch.check()
        self.network, self.steps = replace(self.network, parents=start), []
        for graph, moves in search:
            self._take(graph, moves)

    def _scorer(self, cases: Ints) -> Scorer:
        return Scorer(self.score, self.network.sizes, cases, self.weights, self.watch)

    def _take(self, graph: Graph, moves: list[Move]) -> None:
        names, self.network = self.network.names, replace(self.network, parents=graph)
        self.steps += [EdgeStep(m.action, names[m.parent], names[m.child], m.gain, self.score) for m in moves]


def _naive(table: Table, settings: BayesNetSettings) -> NetworkClassifier:
    """Start with a node for the class, and one below it for each column that has several states."""
    columns = (States.of(table, column, settings.bins) for column in range(len(table.attributes)))
    varied = [(each, table.attributes[each.column]) for each in columns if each.size > 1]
    names = (table.target.name, *(attribute.name for _, attribute in varied))
    values = (table.target.values, *(states.names(attribute) for states, attribute in varied))
    observed = {node: states for node, (states, _) in enumerate(varied, 1)}
    return NetworkClassifier(Network(names, values, naive_graph(len(names))), observed)


def _given(table: Table, path: Path, settings: BayesNetSettings) -> NetworkClassifier:
    """Take the graph from a file. A node that is a column has the column's states; any other is hidden."""
    given = read_network(path, tables=False)
    if table.target.name not in given.names:
        raise InputError(f"this network has no node for the target, {table.target.name}", str(path))
    given = given.part(
        sorted(range(len(given.names)), key=lambda node: given.names[node] != table.target.name)
    )
    columns = {each.name: column for column, each in enumerate(table.attributes)}
    names, values, observed = given.names, [table.target.values, *given.values[1:]], {}
    for node, name in enumerate(names):
        if name in columns and (states := States.of(table, columns[name], settings.bins)).size:
            observed[node], values[node] = states, states.names(table.attributes[states.column])
        elif node and name not in columns and not any(node in each for each in given.parents):
            raise InputError(f"the node {name} is no column, and as a hidden node it has no child", str(path))
    network = replace(given, values=tuple(values))
    for node, name in enumerate(names):
        if math.prod(network.shape(node)) > MOST_ENTRIES:
            raise InputError(f"the table of {name} would have over {MOST_ENTRIES:,} entries", str(path))
    return NetworkClassifier(network, observed)


def _order(network: Network, table: Table, listed: str | None) -> list[int]:
    first = [each.strip() for each in listed.split(",")] if listed else []
    columns = [each.name for each in (table.target, *table.attributes)]
    if unknown := [each for each in first if each not in columns]:
        raise IlpError(f"order names {unknown[0]!r}, which is no column; there are {', '.join(columns)}")
    numbers = {name: node for node, name in enumerate(network.names)}
    return [numbers[each] for each in dict.fromkeys([*first, *numbers]) if each in numbers]


def _graph_step(network: Network) -> GraphStep:
    names = network.names
    families = zip(names, (tuple(names[each] for each in own) for own in network.parents), strict=True)
    return GraphStep(tuple(families), sum(each.size - each.size // each.shape[-1] for each in network.tables))
