"""Learning from tables. The REPL learns relational tasks only."""

import json
from functools import partial

import ilp
from benchmarks.cases import checks, scikit
from benchmarks.cases.scikit import TREE
from benchmarks.inputs.tables import blobs, conjunction, glyphs, measured, mixed, nominal, train_and_test
from benchmarks.suite.case import Case, require
from benchmarks.suite.contenders import baseline, command, library

READ = "table = ilp.read_table('train.csv')"
TAN = "bayes.BayesNet -D -Q weka.classifiers.bayes.net.search.local.TAN"
PRUNED = "tree.DecisionTreeClassifier(min_samples_leaf=5)"
NEAREST = "neighbors.KNeighborsClassifier(1)"


def write_tables(bench, kind, noise):
    """Write train.csv and test.csv, and return their rows."""
    train, test = train_and_test(kind, bench.chance, bench.size, noise)
    bench.write("train.csv", train.csv())
    bench.write("test.csv", test.csv())
    return train, test


def learning(bench, method, kind, least, noise=0.0, weka=None, sklearn=None, simpler=None, **settings):
    """A method beside one of Weka's or scikit-learn's, or beside a `simpler` one of scikit-learn's."""
    train, test = write_tables(bench, kind, noise)
    ours, theirs = checks.model(bench, test, least), checks.labels(test, least)
    options = "".join(f" --{name} {value}" for name, value in settings.items())
    yield command(f"learn train.csv --method {method}{options}", ours)
    setup = f"{READ}; import ilp.learn.ensembles.training" if "ensemble" in settings else READ
    yield library(setup, f"ilp.learn(table, {method!r}, **{settings})", ours)
    if weka:
        bench.write("train.arff", train.arff())
        bench.write("test.arff", test.arff(train))
        yield bench.peers.weka(weka, theirs)
    yield sklearn and scikit.fitting(bench, sklearn, theirs)
    yield simpler and baseline(scikit.fitting(bench, simpler, theirs))


def neighbours(bench, kind, least):
    """A lazy learner does its work when it predicts, so half as many rows again are classified."""
    rows = kind(bench.chance, bench.size * 3 // 2)
    train, test = rows.part(slice(bench.size)), rows.part(slice(bench.size, None))
    bench.write("train.csv", train.csv())
    bench.write("test.csv", test.csv())
    check, job = checks.labels(test, least), "ilp.learn(table, 'knn', k=5).predict(new)"
    yield library(f"{READ}; new = ilp.read_table('test.csv')", job, check, scikit.LINES)
    scale = "low, unit = x.min(0), x.max(0) - x.min(0); x, new = (x - low) / unit, (new - low) / unit"
    job = "estimator.fit(x, y).predict(new)"
    yield scikit.contender(bench, "neighbors.KNeighborsClassifier(5)", job, check, setup=scale)


def clustering(bench):
    _, test = write_tables(bench, blobs, 0)

    def groups(output):
        pairs = list(zip(output.split(), test.labels, strict=True))
        commonest = sorted(set(pairs), key=pairs.count)[-3:]
        require(all(len(set(each)) == 3 for each in zip(*commonest, strict=True)), "groups are merged")
        require(sum(map(pairs.count, commonest)) >= 0.85 * len(pairs), "the clusters are not the groups")

    def model(output):
        bench.write("learned.pl", output)
        groups(" ".join(map(str, ilp.load(bench.folder / "learned.pl").predict(test.columns))))

    yield command("cluster train.csv -k 3 --ignore class", model)
    yield library("", "ilp.cluster('train.csv', 3, ignore=['class'])", model)
    yield baseline(scikit.fitting(bench, "cluster.KMeans(3, n_init=10)", groups))


def evaluation(bench):
    write_tables(bench, mixed, 0.1)

    def accurate(output):
        require(0.85 < float(output) < 0.99, f"an accuracy of {output} on rows with noise")

    def in_json(output):
        accurate(json.loads(output)["scores"][0]["accuracy"])

    yield command("evaluate train.csv --method c45 --jobs 1 --json", in_json)
    yield library("", "ilp.evaluate('train.csv', 'c45', jobs=1)", accurate, "result['c45'].accuracy")
    setup, job = (
        "from sklearn.model_selection import cross_val_score",
        "cross_val_score(estimator, x, y, cv=10)",
    )
    yield scikit.contender(bench, PRUNED, job, accurate, "result.mean()", setup)


def learner(name, rows, kind, least, **options):
    """Return the case of a method, which is named up to any colon."""
    options.setdefault("method", name.partition(":")[0])
    return Case(f"learn/{name}", rows, "rows", partial(learning, kind=kind, least=least, **options))


def ensemble(name, estimator):
    """Return the case of an ensemble of trees."""
    return learner(name, 1000, mixed, 0.85, noise=0.1, method="c45", ensemble=name, jobs=1, sklearn=estimator)


STACK = f"ensemble.StackingClassifier([('a', {TREE}), ('b', {PRUNED}), ('c', naive_bayes.GaussianNB())])"
CASES = [
    learner("auto", 1000, mixed, 0.88, noise=0.1, weka="rules.PART"),
    learner("auto:nominal", 2000, nominal, 0.95, weka="rules.PART"),
    learner("auto:classes", 1000, glyphs, 0.6, weka="rules.PART"),
    learner("aq", 1000, blobs, 0.7, noise=0.1, weka="rules.PART"),
    learner("cn2", 2000, mixed, 0.75, noise=0.05, weka="rules.PART"),
    learner("cn4", 1000, blobs, 0.7, noise=0.1, weka="rules.PART"),
    learner("id3", 2000, nominal, 0.8, weka="trees.Id3", sklearn=TREE),
    learner("c45", 2000, mixed, 0.85, noise=0.1, weka="trees.J48", sklearn=TREE),
    learner("c45:nominal", 2000, nominal, 0.8, weka="trees.J48"),
    learner("c45:classes", 2000, glyphs, 0.6, sklearn=TREE),
    learner("c45:regression", 2000, measured, 0.85, sklearn="tree.DecisionTreeRegressor()"),
    learner("version-space", 5000, conjunction, 0.98, simpler=TREE),
    learner("bayes-optimal", 5000, conjunction, 0.98, simpler=TREE),
    learner("gibbs", 5000, conjunction, 0.98, simpler=TREE),
    learner("naive-bayes", 5000, glyphs, 0.9, sklearn="naive_bayes.GaussianNB()"),
    learner("naive-bayes:nominal", 5000, nominal, 0.75, sklearn="naive_bayes.BernoulliNB()"),
    learner("bayes-net", 5000, nominal, 0.8, weka=TAN),
    learner("knn", 2000, glyphs, 0.85, simpler=NEAREST),
    Case("learn/knn:classes", 2000, "rows", partial(neighbours, kind=glyphs, least=0.85)),
    Case("learn/knn:mixed", 2000, "rows", partial(neighbours, kind=mixed, least=0.7)),
    learner("ibl", 1000, glyphs, 0.7, simpler=NEAREST),
    learner("cbr", 1000, glyphs, 0.85, simpler=NEAREST),
    ensemble("bagging", f"ensemble.BaggingClassifier({TREE})"),
    ensemble("boosting", f"ensemble.AdaBoostClassifier({PRUNED}, n_estimators=10)"),
    ensemble("stacking", STACK),
    Case("learn/cluster", 2000, "rows", clustering),
    Case("learn/evaluate", 1000, "rows", evaluation),
]
