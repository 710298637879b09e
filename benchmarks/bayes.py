"""Naive Bayes beside scikit-learn's, and Bayesian networks beside pgmpy's. Times are the least CPU seconds.

    python -m benchmarks.bayes naive adult.arff letter.arff
    python -m benchmarks.bayes inference asia.bif alarm.bif.gz
    python -m benchmarks.bayes structure asia.bif alarm.bif.gz --rows 10000

`naive` uses the rows with no gap, since scikit-learn takes no others. The other two need pgmpy 1.1,
and networks in BIF, such as those in its folder `utils/example_models`. `inference` asks about a random node,
given a fifth of the others from a sampled case.
`structure` climbs by BIC on sampled cases, and counts the edges of the skeleton that are missing or extra.
"""

import argparse
import gzip
import random
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

import ilp
from benchmarks import timing
from ilp.data.tables.table import known
from ilp.learn.bayes.naive import NaiveBayesSettings, naive_bayes
from ilp.learn.bayes.network import Network
from ilp.learn.bayes.network_clauses import network_facts
from ilp.learn.tabular.fitting import fit
from ilp.learn.tabular.listing import one_line
from ilp.learn.watch import Watch

timed = partial(timing.timed, seconds=0.5)


def naive(path, _):
    """fit s | scikit-learn | predict s | scikit-learn | largest difference in a probability"""
    from scipy.special import softmax
    from sklearn.naive_bayes import CategoricalNB, GaussianNB

    table = ilp.read_table(path)
    table = table.take(np.logical_and.reduce([known(each) for each in table.columns]))
    pairs = list(zip(table.attributes, table.columns, strict=True))
    sizes = [len(each.values) for each in table.attributes if not each.is_numeric]
    parts = [
        (peer, np.column_stack(columns))
        for peer, numeric in [
            (CategoricalNB(min_categories=sizes), False),
            (GaussianNB(var_smoothing=0), True),
        ]
        if (columns := [cells for each, cells in pairs if each.is_numeric == numeric])
    ]

    def predict():
        joint = sum(peer.predict_joint_log_proba(cells) for peer, cells in parts)
        return softmax(joint - (len(parts) - 1) * np.log(np.bincount(table.classes)), axis=1)

    fitting, fitted = timed(lambda: fit(naive_bayes, table, NaiveBayesSettings(var_smoothing=0), Watch()))
    their_fitting, _ = timed(lambda: [peer.fit(cells, table.classes) for peer, cells in parts])
    predicting, ours = timed(lambda: fitted.learned.hypothesis.probabilities(table))
    their_predicting, theirs = timed(predict)
    return fitting, their_fitting, predicting, their_predicting, abs(ours - theirs).max()


def both(path):
    """Read a BIF file with pgmpy, and return its network and ours."""
    from pgmpy.readwrite import BIFReader

    with (gzip.open if path.suffix == ".gz" else open)(path, "rt") as file:
        theirs = BIFReader(string=file.read()).get_model()
    tables = theirs.get_cpds()
    for each in tables:
        each.normalize()
    names = tuple(each.variable for each in tables)
    network = Network(
        names,
        tuple(tuple(each.state_names[each.variable]) for each in tables),
        tuple(tuple(map(names.index, each.variables[1:])) for each in tables),
        tuple(np.moveaxis(each.values, 0, -1) for each in tables),
    )
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "net.pl")).write_text("\n".join(map(one_line, network_facts(network))))
        return theirs, ilp.BayesNet(file)


def inference(path, _):
    """nodes | 50 queries s | pgmpy | largest difference in a probability"""
    from pgmpy.inference import VariableElimination

    model, net = both(path)
    peer, cases, chance, questions = VariableElimination(model), net.sample(50), random.Random(0), []
    for case in range(50):
        node, *seen = chance.sample(list(cases), 1 + max(len(cases) // 5, 2))
        questions.append((node, {each: cases[each][case] for each in seen}))
    seconds, ours = timed(lambda: [list(net.query(*each).values()) for each in questions])
    their_seconds, theirs = timed(
        lambda: [peer.query([node], seen, show_progress=False).values for node, seen in questions]
    )
    return len(cases), seconds, their_seconds, abs(np.concatenate(ours) - np.concatenate(theirs)).max()


def structure(path, options):
    """edges | missing | extra | s | pgmpy missing | extra | s"""
    import pandas
    from pgmpy.estimators import HillClimbSearch

    _, net = both(path)
    cases, true = net.sample(options.rows), set(map(frozenset, net.edges))
    table, frame = ilp.read_table(cases, types=dict.fromkeys(cases, "nominal")), pandas.DataFrame(cases)
    searches = [
        lambda: ilp.BayesNet(ilp.learn(table, "bayes-net", structure="hill-climbing", max_parents=4)),
        lambda: HillClimbSearch(frame).estimate("bic-d", max_indegree=4, show_progress=False),
    ]
    figures = [len(true)]
    for seconds, found in map(timed, searches):
        edges = set(map(frozenset, found.edges))
        figures += [len(true - edges), len(edges - true), seconds]
    return figures


def main():
    commands = {each.__name__: each for each in (naive, inference, structure)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("command", choices=commands)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--rows", type=int, default=10_000, help="how many cases `structure` samples")
    options = parser.parse_args()
    command = commands[options.command]
    print(f"| file | {command.__doc__} |\n" + "| --- " * (command.__doc__.count("|") + 2) + "|")
    for path in options.files:
        figures = " | ".join(f"{each:.3g}" for each in command(path, options))
        print(f"| {path.name.partition('.')[0]} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
