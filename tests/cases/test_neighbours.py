"""Nearest neighbours and IB1 to IB3, against scikit-learn and plain scans."""

import random
from datetime import date

import numpy as np
import pytest

import ilp
from ilp.data.tables.table import Attribute, Table
from ilp.learn.cases.kernels.index import Index
from ilp.learn.cases.metric import Metric
from ilp.learn.cases.neighbours import Neighbours
from ilp.learn.cases.search import Screen
from tests.tables.support import WEATHER, engine_answers, run

DAY = {"outlook": ["sunny"], "temperature": ["cool"], "humidity": ["high"], "wind": ["strong"]}
QUIET = {"on_warning": lambda note: None}


def frame(matrix, labels=None):
    columns = {f"x{n}": cells.tolist() for n, cells in enumerate(matrix.T)}
    return columns if labels is None else {**columns, "y": [f"c{each}" for each in labels]}


def test_play_tennis():
    model = ilp.learn(WEATHER, "knn", k=1, **QUIET)
    (found,) = model.explain(DAY)
    assert found.label == "no" and found.rule.head.args[0].args[0] == 2
    model = ilp.learn(WEATHER, "knn", k=3, **QUIET)
    places, distances = model.hypothesis.nearest(model.apply(DAY).table, 10)
    assert distances[0].tolist() == [1] + [2] * 8 + [3]
    assert (places[0, :3] + 1).tolist() == [2, 1, 6] and model.predict(DAY) == ["no"]


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
@pytest.mark.parametrize(
    ("k", "voting", "scale"), [(1, "uniform", "none"), (4, "uniform", "range"), (7, "distance", "standard")]
)
def test_it_equals_scikit_learn(metric, k, voting, scale):
    neighbors = pytest.importorskip("sklearn.neighbors")
    chance = np.random.default_rng(k)
    rows, labels = chance.normal(size=(400, 4)) * [1, 10, 100, 0.1], chance.integers(3, size=400)
    new = np.vstack([chance.normal(size=(200, 4)) * 3, rows[:5]])
    unit = {"none": 1, "range": np.ptp(rows, axis=0), "standard": rows.std(axis=0)}[scale]
    theirs = neighbors.KNeighborsClassifier(k, weights=voting, metric=metric).fit(rows / unit, labels)
    model = ilp.learn(frame(rows, labels), "knn", k=k, voting=voting, scale=scale, metric=metric)
    assert model.predict(frame(new)) == [f"c{each}" for each in theirs.predict(new / unit)]
    assert np.allclose(model.probabilities(frame(new)), theirs.predict_proba(new / unit))


@pytest.mark.parametrize("seed", range(6))
def test_the_index_finds_what_a_scan_does_ties_included(seed):
    chance = np.random.default_rng(seed)
    tree = Attribute("t", "hierarchical", tuple("abc"), (("a", "n"), ("b", "n")))
    attributes = [
        Attribute("n", "integer"),
        Attribute("w", values=tuple(map(str, range(70)))),
        Attribute("b", values=("0", "1")),
        tree,
    ]

    def table(rows, most):
        columns = [
            np.where(chance.random(rows) < 0.1, gap, chance.integers(top, size=rows))
            for gap, top in ((np.nan, most), (-1, 70 if seed % 2 else 2), (-1, 2), (-1, 3))
        ]
        return Table.of(attributes, columns, Attribute("y", values=("y",)), [0] * rows)

    cases, new, power = table(500, 5), table(60, 12), 1 + seed % 3 // 2
    places, _ = Neighbours(cases, Metric.of(cases, {"b": 0.5}, "range", power == 2)).nearest(new, 9)
    (n, w, b, t), apart = (
        cases.columns,
        np.array([[0, 0.5, 1, 1], [0.5, 0, 1, 1], [1, 1, 0, 1], [1, 1, 1, 1]]),
    )
    for row, (n0, w0, b0, t0) in enumerate(zip(*new.columns, strict=True)):
        total = (
            np.nan_to_num(abs(n - n0) / 4, nan=1) ** power
            + ((w != w0) | (w < 0))
            + 0.5 * ((b != b0) | (b < 0))
        )
        assert places[row].tolist() == np.argsort(total + apart[t0, t] ** power, kind="stable")[:9].tolist()


@pytest.mark.parametrize("size", [1e-25, 1, 1e9, 1e30])
@pytest.mark.parametrize("scale", ["range", "standard", "none"])
def test_the_screen_hides_no_neighbour(size, scale):
    """Near twins far from the middle differ by less than single precision can tell."""
    chance = np.random.default_rng(0)
    attributes = [Attribute("a", "real"), Attribute("b", "real"), Attribute("w", values=tuple("xyz"))]

    def table(rows):
        a = size * (chance.choice([0, 1e4], rows) + chance.integers(50, size=rows) * 1e-4)
        b = np.where(chance.random(rows) < 0.2, np.nan, chance.integers(3, size=rows) * size)
        return Table.of(
            attributes, [a, b, chance.integers(-1, 3, rows)], Attribute("y", values=("y",)), [0] * rows
        )

    cases, new = table(1100), table(130)
    metric = Metric.of(cases, {"b": 0.3, "w": 1e-9}, scale, True)
    points = metric.points(new)
    found = Screen(metric, Index(metric.ruler(), metric.points(cases)), points).nearest(points, 4)
    np.testing.assert_array_equal(found, Neighbours(cases, metric).nearest(new, 4))


def test_weights_of_attributes_and_of_rows():
    rows, new = {"a": ["u", "v"], "b": ["u", "v"], "y": ["p", "q"]}, {"a": ["u"], "b": ["v"]}
    assert [ilp.learn(rows, "knn", k=1, attribute_weights=each).predict(new) for each in ("a=2", "b=2")] == [
        ["p"],
        ["q"],
    ]
    assert ilp.learn({**rows, "w": [1, 5]}, "knn", "y", weight="w", k=3).probabilities(new).tolist() == [
        [1 / 3, 2 / 3]
    ]
    for wrong, message in (("c=1", "no attribute c"), ("a", "NAME=NUMBER"), ("a=nan", "must lie between")):
        with pytest.raises(ilp.IlpError, match=message):
            ilp.learn(rows, "knn", attribute_weights=wrong)


def test_the_clauses_count_days_as_the_calendar_does():
    chance = random.Random(0)
    days = [
        date.fromordinal(chance.randrange(*span))
        for span in [(600_000, 800_000), (730_100, 730_220)]
        for _ in range(30)
    ]
    model, new = (
        ilp.learn({"d": days[::2], "y": chance.choices("abcde", k=30)}, "knn", k=1),
        {"d": days[1::2]},
    )
    assert engine_answers([model.text, model.facts(new)], "y") == list(enumerate(model.predict(new), 1))


def test_a_saved_model_runs_natively_until_its_clauses_are_edited(tmp_path):
    text = ilp.learn(WEATHER, "knn", **QUIET).text
    for edited, is_native in (
        (text.replace("settings(5,", "settings(1,"), True),
        (text.replace("Gap = 0.0", "Gap = 0.25"), False),
    ):
        (tmp_path / "m.pl").write_text(edited)
        model = ilp.load(tmp_path / "m.pl")
        assert (model.hypothesis is not None) == is_native and model.predict(DAY) == ["no"]


def test_a_column_that_is_compared_must_be_there():
    with pytest.raises(ilp.InputError, match="missing column"):
        ilp.learn(WEATHER, "knn", **QUIET).predict({"outlook": ["sunny"]})


def test_ib2_keeps_the_rows_that_it_gets_wrong():
    rows = np.random.default_rng(0).random((200, 2))
    labels, kept = rows.sum(axis=1) > 1, [0]
    for row in range(1, 200):
        if labels[kept[((rows[kept] - rows[row]) ** 2).sum(axis=1).argmin()]] != labels[row]:
            kept.append(row)
    model = ilp.learn(frame(rows, labels), "ibl", variant="ib2", shuffle=False, scale="none")
    assert (model.hypothesis.cases.numbers - 1).tolist() == kept
    assert [step.row - 1 for step in model.trace[:-1] if step.stored] == kept


def test_ib3_keeps_less_and_errs_less_under_noise():
    chance = np.random.default_rng(0)
    rows, new = chance.random((2, 1000, 2))
    train = frame(rows, (rows.sum(axis=1) > 1) ^ (chance.random(1000) < 0.15))
    models = [ilp.learn(train, "ibl", variant=each) for each in ("ib1", "ib2", "ib3")]
    sizes = [len(each.rules) for each in models]
    right = [
        np.mean(np.array(each.predict(frame(new))) == frame(new, new.sum(axis=1) > 1)["y"]) for each in models
    ]
    assert sizes[0] == 1000 > sizes[1] > 3 * sizes[2] and right[2] > right[0] + 0.05 and right[0] > right[1]
    assert any(step.dropped for step in models[2].trace[:-1])


def test_the_trace():
    done = run("learn", WEATHER, "-m", "ibl", "--variant", "ib2", "--no-shuffle", "--trace")
    assert "row 3 (yes): row 1, at 1.0000, says no: wrong; store it" in done.stderr
