"""Naive Bayes against the textbook, scikit-learn, and its own clauses."""

import csv

import numpy as np
import pytest

import ilp
from ilp.show.traces import format_trace
from tests.tables.support import WEATHER, engine_answers

pytestmark = pytest.mark.filterwarnings("ignore::ilp.IlpWarning")
DAY = {"outlook": ["sunny"], "temperature": ["cool"], "humidity": ["high"], "wind": ["strong"]}


@pytest.mark.parametrize(
    ("smoothing", "outlook", "no"),
    [(0, "sunny", 0.7954), (1, "sunny", 0.7201), (0, None, 0.5902), (0, "never seen", 0.5902)],
)
def test_the_textbook_day(smoothing, outlook, no, tmp_path):
    model, day = ilp.learn(WEATHER, "naive-bayes", smoothing=smoothing), DAY | {"outlook": [outlook]}
    model.save(tmp_path / "model.pl")
    for each in (model, ilp.load(tmp_path / "model.pl")):
        assert each.probabilities(day)[0, 0] == pytest.approx(no, abs=5e-5)
    kb = ilp.KnowledgeBase()
    kb.add(model.text + model.facts(day))
    assert next(iter(kb.query("play_posterior(1, [no-P|_])")))["P"] == pytest.approx(no, abs=5e-5)


def test_the_trace_has_the_factors_of_the_textbook_scores():
    prior, *tables = trace = ilp.learn(WEATHER, "naive-bayes", smoothing=0).trace
    factors = [each.probabilities[each.values.index(*DAY[each.attribute])] for each in tables]
    assert np.prod([prior.probabilities, *factors], axis=0) == pytest.approx([18 / 875, 1 / 189])
    assert "sunny     0.6000 (3)  0.2222 (2)" in format_trace(trace)


def mixed(seed, rows=200):
    chance = np.random.default_rng(seed)
    y = chance.integers(0, 3, rows)
    words = (chance.integers(0, 3, (3, rows)) + y * (chance.random((3, rows)) < 0.5)) % 4
    numbers = chance.normal(y, 1 + y, (2, rows)) * [[1], [1e4]] + [[0], [1e9]]
    columns = {f"w{n}": [f"v{each}" for each in cells] for n, cells in enumerate(words)}
    columns |= {f"x{n}": cells.tolist() for n, cells in enumerate(numbers)}
    columns |= {"n": chance.integers(1, 4, rows).tolist(), "y": [f"c{each}" for each in y]}
    return columns, words.T, numbers.T, y


@pytest.mark.parametrize("smoothing", [1, 0.25])
def test_it_equals_scikit_learn(smoothing):
    peer = pytest.importorskip("sklearn.naive_bayes")
    columns, words, numbers, y = mixed(1)
    nominal = peer.CategoricalNB(alpha=smoothing).fit(words, y, columns["n"])
    normal = peer.GaussianNB(var_smoothing=0).fit(numbers, y, columns["n"])
    joint = nominal.predict_proba(words) * normal.predict_proba(numbers) / normal.class_prior_
    model = ilp.learn(columns, "naive-bayes", weight="n", smoothing=smoothing, var_smoothing=0)
    assert model.probabilities(columns) == pytest.approx(joint / joint.sum(axis=1, keepdims=True), abs=1e-9)


def test_batches_give_what_the_whole_table_gives(tmp_path):
    columns = mixed(2)[0]
    columns["x0"][::7] = [None] * 29
    columns["y"][150] = None
    rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    rows.sort(key=lambda row: (row["y"] or "c1", row["w0"]))
    learner = ilp.NaiveBayes("y", weight="n")
    for batch in (rows[:12], rows[12:13], rows[13:120], rows[120:]):
        learner.add(batch)
    learner.model.save(tmp_path / "model.pl")
    whole = ilp.learn(columns, "naive-bayes", weight="n").probabilities(columns)
    for each in (learner.model, ilp.load(tmp_path / "model.pl")):
        assert each.probabilities(columns) == pytest.approx(whole, abs=1e-9)


def test_it_can_be_taught_a_row_at_a_time():
    learner = ilp.NaiveBayes(ignore="day")
    with pytest.raises(ilp.IlpError, match="no model"):
        learner.model  # noqa: B018
    for row in csv.DictReader(WEATHER.read_text().splitlines()):
        learner.add([row])
    with pytest.raises(ilp.IlpError, match="missing column"):
        learner.add({"day": ["D15"], "outlook": ["sunny"], "play": ["no"]})
    assert learner.model.probabilities(DAY)[0, 0] == pytest.approx(0.7201, abs=5e-5)


def test_many_attributes_do_not_underflow():
    columns = {f"a{n}": list("uvwxuvwx" if n else "uuuvvvvu") for n in range(600)} | {"y": list("aaaabbbb")}
    model = ilp.learn(columns, "naive-bayes")
    assert model.probabilities(columns)[0] == pytest.approx([2 / 3, 1 / 3])
    assert engine_answers([model.text, model.facts(columns)], "y") == list(enumerate("aaabbbba", 1))


@pytest.mark.parametrize("method", ["naive-bayes", "bayes-net"])
def test_the_prior_decides_a_row_that_no_class_allows(method):
    model = ilp.learn({"a": list("uvv"), "b": list("pqq"), "y": list("xyy")}, method, smoothing=0)
    new = {"a": ["u", "u"], "b": ["q", "p"]}
    assert model.probabilities(new) == pytest.approx(np.array([[1 / 3, 2 / 3], [1, 0]]))
    assert engine_answers([model.text, model.facts(new)], "y") == [(1, "y"), (2, "x")]


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("var_smoothing", [0, 1e-9])
def test_extreme_numbers_overflow_nowhere(var_smoothing):
    columns = {"x": [1.7e308, 1.6e308, 5e-324, 0.0, -1.7e308], "y": list("aabbc")}
    model = ilp.learn(columns, "naive-bayes", var_smoothing=var_smoothing)
    assert model.predict(columns) == list("aabbc")
    assert engine_answers([model.text, model.facts(columns)], "y") == list(enumerate("aabbc", 1))


def test_intervals_are_cut_where_the_classes_part():
    columns = {"x": [n / 2 for n in range(90)], "y": ["a"] * 30 + ["b"] * 40 + ["a"] * 20}
    for settings, cut in [({"numeric": "intervals"}, 34.75), ({"bins": 3}, 29.75)]:
        step = ilp.learn(columns, "naive-bayes", **settings).trace[1]
        assert step.values == ("up to 14.75", f"up to {cut}", f"over {cut}")


@pytest.mark.parametrize(
    ("old", "new"),
    [("yes-0.6428571428571429", "yes-0.0"), ("Score0+Log", "Score0-Log"), ("Row, rain", "Row, sunny")],
)
def test_an_edited_model_predicts_as_its_clauses_stand(old, new, tmp_path):
    text = ilp.learn(WEATHER, "naive-bayes").text
    assert old in text
    (tmp_path / "model.pl").write_text(text.replace(old, new))
    model = ilp.load(tmp_path / "model.pl")
    expected = engine_answers([model.text, model.facts(WEATHER)], "play")
    assert list(enumerate(model.predict(WEATHER), 1)) == expected


def test_a_count_that_never_varied_in_a_class_does_not_rule_it_out():
    """Every bird that was seen had two legs, but feathers and a beak outweigh one lost leg."""
    birds = {"legs": [2] * 20, "cover": ["feathers"] * 20, "mouth": ["beak"] * 20, "class": ["bird"] * 20}
    beasts = {
        "legs": [4, 4, 4, 2] * 5,
        "cover": ["fur"] * 20,
        "mouth": ["jaws"] * 20,
        "class": ["beast"] * 20,
    }
    columns = {name: birds[name] + beasts[name] for name in birds}
    new = {"legs": [1], "cover": ["feathers"], "mouth": ["beak"]}
    assert ilp.learn(columns, "naive-bayes").predict(new) == ["bird"]
    assert ilp.learn(columns, "naive-bayes", var_smoothing=0).predict(new) == ["beast"]
