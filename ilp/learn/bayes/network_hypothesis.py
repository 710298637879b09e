"""A Bayesian network as a classifier, as clauses, and such clauses as a classifier again."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import groupby

import numpy as np

from ilp.data.tables.table import MISSING, Table
from ilp.data.tables.values import value_term
from ilp.data.tables.vocabulary import ROW, Vocabulary
from ilp.engine.engine import StoredClause
from ilp.errors import InputError
from ilp.learn.arrays import Floats, Ints
from ilp.learn.bayes.decision import Bayesian, defining
from ilp.learn.bayes.inference import marginals
from ilp.learn.bayes.network import Network
from ilp.learn.bayes.network_clauses import network_facts, network_of
from ilp.learn.bayes.states import States
from ilp.learn.tabular.hypothesis import Program
from ilp.learn.tabular.spelling import Unrecognised
from ilp.learn.tabular.templates import template
from ilp.logic.clauses import Clause
from ilp.logic.terms import Struct, arguments

_POSTERIOR = """
    posterior(Row, Posterior) :-
        once(node(Class, _, _)), findall(Name-Value, observed(Row, Name, Value), Evidence),
        (probability(Class, Evidence, Found) -> Posterior = Found ; probability(Class, [], Posterior)).
"""
_ROLES = """posterior observed node cpt probability ancestry factor eliminate bucket mentions marginal product
    log_sum""".split()


@cache
def inference_text() -> str:
    """Return the Prolog program that does inference in any network."""
    return files("ilp.kb").joinpath("bayes_net.pl").read_text(encoding="utf-8")


@dataclass(frozen=True, eq=False)
class NetworkClassifier(Bayesian):
    """Node 0 is the class. Missing cells are summed out, and a row that is impossible gets the prior."""

    network: Network
    observed: Mapping[int, States]  # the nodes that are columns

    def cases(self, table: Table) -> Ints:
        """Return a table's rows as cases, without their classes."""
        cases = np.full((len(self.network.names), len(table)), MISSING)
        for node, states in self.observed.items():
            cases[node] = states.codes(table)
        return cases

    def posterior(self, table: Table) -> Floats:
        found = marginals(self.network, 0, self.cases(table))
        if (impossible := ~found.any(axis=0)).any():
            found[:, impossible] = marginals(self.network, 0, np.full((len(self.network.names), 1), MISSING))
        return found

    def support(self, words: Vocabulary) -> list[Clause]:
        network, name = self.network, words.helper("observed")
        observed = [
            Clause(Struct(name, (ROW, network.names[node], value_term(value))), test)
            for node, states in self.observed.items()
            for value, test in zip(network.values[node], states.tests(words), strict=True)
        ]
        none = "" if observed else "observed(_, _, _) :- fail."
        return [
            *network_facts(network, words.helper("node"), words.helper("cpt")),
            *observed,
            *template(none + _POSTERIOR + inference_text(), words, _ROLES),
        ]


def recognise(program: Program, words: Vocabulary) -> NetworkClassifier:
    """Guess the network that a program stands for."""
    nodes, rows = (
        [StoredClause(each.head, "true", "", 0) for each in defining(program, words, role, 3)]
        for role in ("node", "cpt")
    )
    try:
        network = network_of(nodes, rows)
    except InputError:
        raise Unrecognised from None
    if network.values[:1] != (words.target.values,):
        raise Unrecognised
    clauses = [each for each in defining(program, words, "observed", 3) if each.body != ("fail",)]
    numbers, observed = {name: node for node, name in enumerate(network.names)}, {}
    for name, own in groupby(clauses, lambda each: str(arguments(each.head)[1])):
        states = States.read([each.body for each in own], words)
        if not numbers.get(name) or states.size != len(network.values[numbers[name]]):
            raise Unrecognised
        observed[numbers[name]] = states
    return NetworkClassifier(network, observed)
