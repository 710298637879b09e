"""Predicting with a saved model. Reading the new data is part of the job; loading the model is not."""

import pickle
import re
from functools import partial
from importlib.util import find_spec

import ilp
from benchmarks.cases import checks, scikit
from benchmarks.cases.scikit import LINES, TREE
from benchmarks.inputs.relations import family
from benchmarks.inputs.tables import conjunction, glyphs, mixed, nominal
from benchmarks.suite.case import Case, require
from benchmarks.suite.contenders import baseline, command, library, repl

TRAINING_ROWS = 2000
LOAD = "model = ilp.load('model.pl')"
UNPICKLE = "import pandas, pickle; estimator = pickle.load(open('model.pickle', 'rb'))"
PREDICT = (
    "estimator.predict(pandas.get_dummies(pandas.read_csv('new.csv').drop(columns='class')).to_numpy(float))"
)


def write_model(bench, method, kind):
    """Write model.pl and new.csv, and return the training rows, the model and the new rows."""
    rows = kind(bench.chance, TRAINING_ROWS + bench.size)
    train, new = rows.part(slice(TRAINING_ROWS)), rows.part(slice(TRAINING_ROWS, None))
    model = ilp.learn(train.columns, method, on_warning=checks.ignore)
    model.save(bench.folder / "model.pl")
    bench.write("new.csv", new.csv())
    return train, model, new


def pickled(bench, estimator, train, check):
    """Return scikit-learn's job, with an estimator fitted here."""
    if not (bench.peers.wanted and find_spec("sklearn") and find_spec("pandas")):
        return None
    import pandas

    frame, names = pandas.DataFrame(train.columns), {}
    exec(scikit.imports(estimator), names)
    classes = frame.pop("class").to_numpy()
    fitted = eval(estimator, names).fit(pandas.get_dummies(frame).to_numpy(float), classes)
    (bench.folder / "model.pickle").write_bytes(pickle.dumps(fitted))
    return bench.peers.python(scikit.name(estimator), "", UNPICKLE, PREDICT, check, LINES)


def predicting(bench, method, kind, least, estimator, is_baseline=False):
    train, _, new = write_model(bench, method, kind)
    check = checks.labels(new, least)
    yield command("predict model.pl new.csv", check)
    yield library(LOAD, "model.predict('new.csv')", check, LINES)
    theirs = pickled(bench, estimator, train, check)
    yield baseline(theirs) if is_baseline else theirs


def explaining(bench):
    train, _, new = write_model(bench, "c45", mixed)
    check = checks.labels(new, 0.95)

    def with_rules(output):
        require(output.count(":-") == bench.size, "not every row has its rule")
        check(" ".join(line.split()[0] for line in output.splitlines()))

    yield command("predict model.pl new.csv --explain", with_rules)
    yield library(LOAD, "model.explain('new.csv')", check, "' '.join(each.label for each in result)")
    yield baseline(pickled(bench, TREE, train, check))


def as_prolog(bench):
    """The model's clauses run on the table's facts."""
    _, model, _ = write_model(bench, "auto", mixed)
    bench.write("new.pl", model.facts(bench.folder / "new.csv"))
    goal = "aggregate_all(count, class(_, good), N)"
    check = checks.is_just(model.predict(bench.folder / "new.csv").count("good"))
    yield command(f"query model.pl new.pl -g '{goal}'", check)
    yield repl("model.pl new.pl", f"{goal}.", check)
    yield library("kb = ilp.KnowledgeBase('model.pl', 'new.pl')", f"kb.once({goal!r})", check)
    yield bench.peers.swipl("consult([model, new])", goal, check, "print(N)")


def relational(bench):
    task = family(bench.chance, bench.size)
    bench.write("new.pl", task.facts() + task.examples())
    bench.write("model.pl", "grandmother(A, B) :- female(A), parent(A, C), parent(C, B).\n")
    truth = ["true"] * len(task.positives.rows) + ["false"] * len(task.negatives.rows)

    def check(output):
        require(re.findall("true|false", output.lower()) == truth, "the labels are not the examples'")

    goal = "forall((pos(G) ; neg(G)), (G -> writeln(G-true) ; writeln(G-false)))"
    yield command("predict model.pl new.pl", check)
    yield repl(
        "model.pl new.pl", f"{goal.replace('G', '_G')}.", lambda output: check(output.rpartition("true.")[0])
    )
    yield library(LOAD, "model.predict('new.pl')", check)
    yield bench.peers.swipl("consult(model)", f"consult(new), {goal}", check)


def predictor(method, rows, kind, least, estimator, **options):
    """Return the case of a method's model."""
    options |= {"method": method, "kind": kind, "least": least, "estimator": estimator}
    return Case(f"predict/{method}", rows, "rows", partial(predicting, **options))


CASES = [
    predictor("auto", 10_000, mixed, 0.95, TREE),
    predictor("aq", 10_000, mixed, 0.9, TREE),
    predictor("c45", 10_000, glyphs, 0.6, TREE),
    predictor("version-space", 10_000, conjunction, 0.98, TREE, is_baseline=True),
    predictor("naive-bayes", 10_000, glyphs, 0.9, "naive_bayes.GaussianNB()"),
    predictor("bayes-net", 10_000, nominal, 0.8, "naive_bayes.BernoulliNB()", is_baseline=True),
    predictor("knn", 5000, glyphs, 0.85, "neighbors.KNeighborsClassifier(5)"),
    Case("predict/explained", 10_000, "rows", explaining),
    Case("predict/prolog", 1000, "rows", as_prolog),
    Case("predict/relational", 2000, "people", relational),
]
