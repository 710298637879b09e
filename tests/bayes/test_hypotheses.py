"""MAP, the Bayes-optimal classifier and Gibbs, over given hypotheses and over a version space."""

import pickle
import shutil

import pytest

import ilp
from ilp.show.traces import format_trace
from tests.tables.support import WEATHER, engine_answers, swipl_answers

pytestmark = pytest.mark.filterwarnings("ignore::ilp.IlpWarning")
THREE = """
    hypothesis(h1, 4). hypothesis(h2, 3). hypothesis(h3, 3). hypothesis(wrong, 10).
    predicts(H, Row, +) :- x(Row, X), covers(H, X).
    predicts(_, _, -).
    covers(h1, new). covers(H, in) :- H \\== wrong.
"""
SEEN, NEW = {"x": ["in", "out"], "y": ["+", "-"]}, {"x": ["new"]}


def learn(method, folder, text=THREE, **settings):
    (folder / "space.pl").write_text(text)
    return ilp.learn(SEEN, method, hypotheses=folder / "space.pl", **settings)


def test_map_and_the_optimal_classifier_disagree_as_in_the_textbook(tmp_path):
    optimal = learn("bayes-optimal", tmp_path)
    assert [each.posterior for each in optimal.trace[0].beliefs] == pytest.approx([0.4, 0.3, 0.3, 0])
    assert optimal.predict(NEW) == ["-"]
    assert optimal.probabilities(NEW)[0, optimal.classes.index("-")] == pytest.approx(0.6)
    best = learn("bayes-optimal", tmp_path, map=True)
    assert best.predict(NEW) == ["+"] and "h1, one of 3, whose posterior is 0.4" in format_trace(best.trace)


def test_gibbs_draws_from_the_posterior(tmp_path):
    drawn = [learn("gibbs", tmp_path, seed=seed).predict(NEW) for seed in range(150)]
    assert drawn.count(["+"]) / 150 == pytest.approx(0.4, abs=0.09)


@pytest.mark.parametrize("method", ["bayes-optimal", "gibbs"])
def test_given_hypotheses_predict_alike_everywhere(method, tmp_path):
    model = ilp.learn(WEATHER, method, hypotheses=ilp.example("weather_hypotheses"), noise=0.2)
    assert [each.posterior for each in model.trace[0].beliefs] == pytest.approx([0.1, 0.25, 0.25, 0.4])
    model.save(tmp_path / "model.pl")
    for each in (ilp.load(tmp_path / "model.pl"), pickle.loads(pickle.dumps(model))):
        assert each.probabilities(WEATHER) == pytest.approx(model.probabilities(WEATHER))
    texts, expected = [model.text, model.facts(WEATHER)], list(enumerate(model.predict(WEATHER), 1))
    assert engine_answers(texts, "play") == expected
    if shutil.which("swipl"):
        assert swipl_answers(texts, "play", model.classes, tmp_path) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hypothesis(h, 1).", "must define"),
        ("hypothesis(h, 1). predicts(h, _, +).", "rule out every hypothesis"),
        ("hypothesis(h, 1). predicts(h, R, +) :- x(R, in).", "h gives row 2 none of the classes"),
        ("hypothesis(h, 1). predicts(h, R, +) :- z(R, in).", "h goes wrong on row 1"),
        ("hypothesis(h, -1). predicts(h, _, +).", "from 0 up"),
        ("hypothesis(h, 0). predicts(h, _, +).", "no hypothesis has a prior"),
        ("hypothesis(h, 1). hypothesis(h, 2). predicts(h, _, +).", "name of its own"),
        ("hypothesis(h, 1). predicts(h, _, +). x(1, in).", "x/2 belongs to the table"),
    ],
)
def test_a_mistake_in_a_space_is_named(text, message, tmp_path):
    with pytest.raises(ilp.IlpError, match=message):
        learn("bayes-optimal", tmp_path, text)


def test_over_a_version_space_the_six_concepts_are_equally_probable():
    sport, names = ilp.example("enjoy_sport"), "sky temp humidity wind water forecast".split()
    days = ["sunny warm normal light warm same", "sunny cold normal strong warm same"]
    new = [dict(zip(names, day.split(), strict=True)) for day in days]
    assert ilp.learn(sport, "bayes-optimal").probabilities(new)[:, 1] == pytest.approx([3 / 6, 2 / 6])
    models = [ilp.learn(sport, "gibbs", seed=seed) for seed in range(25)]
    draws = {model.trace[-1].chosen: model for model in models}
    assert len(draws) == 6
    assert sum(model.probabilities(new)[:, 1] for model in draws.values()).tolist() == [3, 2]
    assert ilp.learn(sport, "bayes-optimal", map=True).trace[-1].chosen == "<sunny, warm, ?, strong, ?, ?>"


@pytest.mark.parametrize(
    ("method", "setting", "text", "more"),
    [
        ("bayes-optimal", "hypotheses", THREE, {}),
        ("gibbs", "hypotheses", THREE, {"ensemble": "bagging", "members": 2, "noise": 0.1}),
        ("bayes-net", "network", "node(y, [+, -], []). node(x, [in, out], [y]).", {}),
        ("cbr", "adapt", "adapt(_, case(_, _, Old), Old).", {}),
    ],
)
def test_a_model_does_not_depend_on_where_the_file_of_a_setting_is(method, setting, text, more, tmp_path):
    models = []
    for folder in (tmp_path / "here", tmp_path / "there"):
        folder.mkdir()
        (folder / "given.pl").write_text(text)
        models.append(ilp.learn(SEEN, method, **{setting: folder / "given.pl"}, **more))
    assert models[0].text == models[1].text and models[0].settings[setting] == "given.pl"
