"""An ensemble predicts as scikit-learn's does, and so does its program, here and in SWI-Prolog."""

import subprocess

import numpy as np
import pytest

import ilp
from ilp.api.methods import ENSEMBLES, TABLE_METHODS
from ilp.data.tables.values import value_term
from ilp.syntax.writer import write_term
from tests.evaluate.support import noisy_task
from tests.oracle import needs_swipl
from tests.tables.support import WEATHER, awkward_table, engine_answers, run, swipl_answers

pytest.importorskip("sklearn")
pytestmark = pytest.mark.filterwarnings("ignore::ilp.IlpWarning")
OPTIONS = {
    "bagging": {"method": "c45", "members": 4},
    "boosting": {"method": "cn2", "members": 4},
    "stacking": {"method": "c45,cn2,aq"},
}


def their_stack(examples, methods, seed, _):
    from sklearn import ensemble, linear_model, model_selection, pipeline, preprocessing

    from ilp.learn.ensembles.training import _Pupil

    return ensemble.StackingClassifier(
        [(method, _Pupil(lambda: examples, method, seed)) for method in methods],
        pipeline.make_pipeline(preprocessing.OneHotEncoder(), linear_model.LogisticRegression(max_iter=1000)),
        cv=model_selection.StratifiedKFold(5, shuffle=True, random_state=seed),
        stack_method="predict",
    ).fit(examples.numbers, examples.classes)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("kind", ENSEMBLES)
def test_predictions_are_those_of_scikit_learns_ensemble(kind, classes, monkeypatch):
    from ilp.learn.ensembles import training

    fitted, name = [], {"bagging": "BaggingClassifier", "boosting": "AdaBoostClassifier"}.get(kind, kind)
    real = getattr(training, name)

    def spy(*arguments, **keywords):
        made = real(*arguments, **keywords)
        fitted.append(their_stack(*arguments) if kind == "stacking" else made)
        return made

    monkeypatch.setattr(training, name, spy)
    x, y, noise = np.random.default_rng(classes).normal(size=(3, 150))
    data = {"x": x, "y": y, "z": np.digitize(x + y + noise, [-0.5, 1][: classes - 1])}
    model = ilp.learn(data, ensemble=kind, **OPTIONS[kind])
    assert model.predict(data) == fitted[0].predict(np.arange(150)[:, None]).tolist()
    assert len({tuple(each.predict(ilp.read_table(data))) for each in model.hypothesis.members}) > 1
    assert model.probabilities(data).argmax(axis=1).tolist() == model.predict(data)


@needs_swipl
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", ENSEMBLES)
def test_a_tables_program_predicts_alike_everywhere(kind, seed, tmp_path):
    train, new, types = awkward_table(seed, tmp_path)
    model = ilp.learn(train, ensemble=kind, types=types, **OPTIONS[kind])
    model.save(tmp_path / "model.pl")
    loaded, expected = ilp.load(tmp_path / "model.pl"), list(enumerate(model.predict(new), 1))
    assert loaded.hypothesis is not None and loaded.size == model.size
    assert loaded.predict(new) == model.predict(new)
    texts, target = [model.text, model.facts(new)], model.words.target_predicate
    assert engine_answers(texts, target) == expected
    assert swipl_answers(texts, target, list(map(value_term, model.classes)), tmp_path) == expected


@needs_swipl
@pytest.mark.parametrize("method", TABLE_METHODS)
def test_every_method_can_be_a_member(method, tmp_path):
    data = ilp.example("enjoy_sport") if method in ("version-space", "gibbs", "bayes-optimal") else WEATHER
    model = ilp.learn(data, method, ensemble="bagging", members=3)
    answers = swipl_answers(
        [model.text, model.facts(data)], model.words.target_predicate, model.classes, tmp_path
    )
    assert answers == list(enumerate(model.predict(data), 1))


def test_boosting_stumps_beats_one_stump():
    x, y = np.random.default_rng(0).normal(size=(2, 300))
    result = ilp.evaluate({"x": x, "y": y, "z": x > y}, "c45,boosting:c45", folds=3, max_length=1, members=20)
    assert result["boosting:c45"].accuracy > result["c45"].accuracy + 0.1


def test_an_edited_ballot_is_obeyed(tmp_path):
    text = ilp.learn(WEATHER, "id3", ensemble="bagging", members=3).text
    (tmp_path / "model.pl").write_text(text.replace("[Class-1]", "[no-5, Class-1]", 1))
    assert set(ilp.load(tmp_path / "model.pl").predict(WEATHER)) == {"no"}


@needs_swipl
@pytest.mark.parametrize(
    ("kind", "method"), [("bagging", "foil"), ("boosting", "tilde"), ("stacking", "progol,foil,tilde")]
)
def test_a_relational_program_predicts_alike_in_swi_prolog(kind, method, tmp_path):
    path = noisy_task(tmp_path)
    model = ilp.learn(path, method, ensemble=kind, members=None if kind == "stacking" else 3)
    model.save(tmp_path / "model.pl")
    (tmp_path / "facts.pl").write_text(model.facts(path))
    predictions = ilp.load(tmp_path / "model.pl").explain(path)
    assert sum(each.label == each.expected for each in predictions) >= 50
    true = sorted(write_term(each.example) for each in predictions if each.label)
    goal = "forall((between(0, 59, N), atom_concat(e, N, X), t(X)), writeln(t(X)))"
    command = ["swipl", "-q", "-f", "none", "-g", goal, "-t", "halt", "model.pl", "facts.pl"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert (sorted(done.stdout.split()), done.stderr) == (true, "")


def test_a_relational_ensemble_lists_its_answers(tmp_path):
    family = ilp.example("family")
    model, kb = ilp.learn(family, "foil", "grandparent", ensemble="bagging", members=2), ilp.KnowledgeBase()
    kb.add(model.facts(family) + model.text)
    true = {each.args for each in ilp.read_task(family, "grandparent").positives}
    assert {(each["X"], each["Y"]) for each in kb.query("grandparent(X, Y)")} == true


def test_the_command():
    result = run("learn", WEATHER, "-m", "c45,cn2", "--ensemble", "stacking", "--beam", 2, "--trace")
    assert result.stdout == ilp.learn(WEATHER, ["c45", "cn2"], ensemble="stacking", beam=2).text
    assert "% method: stacking:c45+cn2" in result.stdout and "member 2, by cn2" in result.stderr
    assert "only stacking" in run("learn", WEATHER, "-m", "c45,cn2", "--ensemble", "bagging").stderr
    assert "give one method" in run("learn", WEATHER, "-m", "c45,cn2").stderr
