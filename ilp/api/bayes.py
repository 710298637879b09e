"""Naive Bayes that is taught a batch at a time, and a Bayesian network that answers questions."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

import numpy as np
lazy import networkx

from ilp.api.tables import read_table, shown_settings
from ilp.data.files import with_encoding, write_atomically
from ilp.data.tables.options import READING_OPTIONS, reading_of
from ilp.data.tables.reading import read_more
from ilp.data.tables.table import MISSING, Table
from ilp.data.tables.values import cell_text
from ilp.display import Displayed
from ilp.errors import IlpError
from ilp.learn.bayes.inference import marginals
from ilp.learn.bayes.naive import NaiveBayesSettings, Sums
from ilp.learn.bayes.network_clauses import network_facts, read_network
from ilp.learn.bayes.network_hypothesis import NetworkClassifier, inference_text
from ilp.learn.model import Header, Model
from ilp.learn.tabular.fitting import Fitted, make_settings
from ilp.learn.tabular.listing import one_line
from ilp.learn.tabular.model import TableModel
from ilp.syntax.source import read_text
lazy from ilp.show.pictures import Picture
lazy from ilp.show.pictures.networks import network_picture


class NaiveBayes:
    """Takes the settings of `naive-bayes` and the options for reading; the first batch fixes the types.

    >>> learner = NaiveBayes("play").add({"wind": ["weak", "strong"], "play": ["yes", "no"]})
    >>> learner.add({"wind": ["calm"], "play": ["yes"]}).model.predict({"wind": ["calm"]})
    ['yes']
    """

    def __init__(self, target: str | None = None, **options: Any) -> None:
        self._target = target
        self._reading = {name: options.pop(name) for name in READING_OPTIONS if name in options}
        self._settings = make_settings(NaiveBayesSettings, {"trace": True, **options})
        self._taught: tuple[Sums, Table] | None = None

    def add(self, data: Any) -> Self:
        """Learn from more rows, of which only the latest batch is kept."""
        if self._taught is None:
            table = read_table(data, self._target, **self._reading)
            sums = Sums(table, self._settings)
        else:
            sums, last = self._taught
            table = read_more(data, last, reading_of(self._reading))
        sums.add(table)
        self._taught = sums, table
        return self

    @property
    def model(self) -> TableModel:
        """The classifier for all rows so far; the counts in its comments are of the latest batch."""
        if self._taught is None:
            raise IlpError("there is no model until some rows have been added")
        sums, last = self._taught
        return TableModel.learned(Fitted(sums.learned(), last), "naive-bayes", shown_settings(self._settings))


class BayesNet(Displayed):
    """The network in a file of `node/3` and `cpt/3` facts, or in a model that `bayes-net` learned.

    >>> import ilp
    >>> alarm = BayesNet(ilp.example("burglary"))
    >>> round(alarm.query("burglary", john="calls", mary="calls")["yes"], 6)
    0.284172
    """

    def __init__(self, source: str | os.PathLike[str] | Model) -> None:
        if isinstance(source, str | os.PathLike):
            text, file = read_text(Path(source)), str(source)
            if Header.read(text, file).kind == "table":
                source = TableModel.read(text, file)
        if isinstance(source, TableModel) and isinstance(source.hypothesis, NetworkClassifier):
            self._network = source.hypothesis.network
        elif isinstance(source, str | os.PathLike):
            self._network = read_network(Path(source))
        else:
            raise IlpError(f"a network comes from a file or a model of bayes-net, not from {source!r}")

    def __str__(self) -> str:
        facts = "".join(f"{one_line(each)}\n" for each in network_facts(self._network))
        return with_encoding(f"{facts}\n{inference_text()}")

    @property
    def values(self) -> dict[str, tuple[str, ...]]:
        """The values of each node."""
        return dict(zip(self._network.names, self._network.values, strict=True))

    @property
    def edges(self) -> list[tuple[str, str]]:
        """Each parent with its child."""
        names = self._network.names
        return [(names[each], names[node]) for node, own in enumerate(self._network.parents) for each in own]

    def graph(self) -> networkx.DiGraph[str]:
        """Return the nodes and edges as a networkx graph."""
        graph: networkx.DiGraph[str] = networkx.DiGraph()
        graph.add_nodes_from(self._network.names)
        graph.add_edges_from(self.edges)
        return graph

    def query(self, node: str, evidence: Mapping[str, Any] | None = None, /, **more: Any) -> dict[str, float]:
        """Return the exact probability of each value of a node, given the values of others."""
        network, asked = self._network, self._node(node)
        case = np.full((len(network.names), 1), MISSING)
        for name, value in {**(evidence or {}), **more}.items():
            values = network.values[place := self._node(name)]
            if (text := value if value in values else cell_text(value)) not in values:
                raise IlpError(f"{name} has no value {value!r}; it has {', '.join(values)}")
            case[place] = values.index(text)
        kept = network.ancestry([asked, *np.flatnonzero(case != MISSING).tolist()])
        seen, case[asked] = case[asked, 0], MISSING
        found = marginals(network.part(kept), kept.index(asked), case[kept])[:, 0]
        if seen != MISSING:
            found *= np.arange(len(found)) == seen
        if not found.any():
            raise IlpError("this evidence is impossible in the network")
        return dict(zip(network.values[asked], (found / found.sum()).tolist(), strict=True))

    def sample(self, count: int, seed: int = 0) -> dict[str, list[str]]:
        """Draw some cases, as a column for each node, which `ilp.learn` takes as a table."""
        if count < 0 or seed < 0:
            raise IlpError("count and seed must be at least 0")
        cases = self._network.sample(count, np.random.default_rng(seed)).tolist()
        pairs = zip(self.values.items(), cases, strict=True)
        return {name: [values[each] for each in codes] for (name, values), codes in pairs}

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the network, with the clauses of `probability/3`, as a program."""
        write_atomically(Path(path), str(self))

    def _pictures(self, most: int | None) -> list[Picture]:
        return [network_picture(self._network, most)]

    def _node(self, name: str) -> int:
        if name not in self._network.names:
            raise IlpError(f"the network has no node {name!r}; it has {', '.join(self._network.names)}")
        return self._network.names.index(name)
