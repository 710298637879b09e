"""scikit-learn as a peer: pandas reads the table, and its words become indicators before the clock starts."""

READ = """import pandas
frame = pandas.read_csv('{file}')
y, x = frame.pop('class').to_numpy(), pandas.get_dummies(frame, dtype=float)
new = pandas.get_dummies(pandas.read_csv('test.csv').drop(columns='class'), dtype=float)
x, new = x.to_numpy(float), new.reindex(columns=x.columns, fill_value=0).to_numpy(float)
"""
LINES = "'\\n'.join(map(str, result))"
TREE = "tree.DecisionTreeClassifier()"


def imports(estimator):
    """Return the statement that imports the modules of an expression such as `tree.Tree()`."""
    modules = [
        each
        for each in ("cluster", "ensemble", "naive_bayes", "neighbors", "tree")
        if f"{each}." in estimator
    ]
    return f"from sklearn import {', '.join(modules)}\n"


def contender(bench, estimator, job, check, show=LINES, setup=""):
    """Return a job on `estimator`, the training rows `x` and `y`, and the test rows `new`."""
    setup = f"{READ.format(file='train.csv')}{imports(estimator)}estimator = {estimator}\n{setup}"
    return bench.peers.python(name(estimator), "pandas sklearn", setup, job, check, show)


def name(estimator):
    """Return what the table calls an estimator."""
    return "scikit-learn's " + estimator.partition("(")[0].rpartition(".")[2].removesuffix("Classifier")


def fitting(bench, estimator, check):
    """Return the job of learning train.csv; the classes of test.csv are shown."""
    return contender(
        bench, estimator, "estimator.fit(x, y)", check, "'\\n'.join(map(str, result.predict(new)))"
    )
