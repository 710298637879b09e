"""The scikit-learn estimators."""

import pickle

import numpy as np
import pytest

import ilp
from tests.tables.support import WEATHER

estimators = pytest.importorskip("ilp.estimators", exc_type=ImportError)
pandas = pytest.importorskip("pandas")

pytestmark = pytest.mark.filterwarnings("ignore")

VERSION_SPACES = ("VersionSpaceClassifier", "BayesOptimalClassifier", "GibbsClassifier")
SETTINGS = {name: {"skip_clashes": True} for name in VERSION_SPACES}
IN_ORDER = {"check_sample_weight_equivalence_on_dense_data": "it shuffles rows, and their order matters"}
DEPARTURES = {
    name: IN_ORDER | {"check_classifier_not_supporting_multiclass": "the message differs"}
    for name in VERSION_SPACES
} | {"IBLClassifier": IN_ORDER}


@pytest.fixture
def weather():
    frame = pandas.read_csv(WEATHER)
    return frame.drop(columns=["day", "play"]), frame["play"]


@pytest.mark.parametrize("name", estimators.__all__)
def test_check_estimator(name):
    from sklearn.utils.estimator_checks import check_estimator

    estimator = getattr(estimators, name)(**SETTINGS.get(name, {}))
    results = check_estimator(estimator, on_fail=None, expected_failed_checks=DEPARTURES.get(name))
    assert len(results) > 40
    assert [(each["check_name"], each["exception"]) for each in results if each["status"] == "failed"] == []


@pytest.mark.parametrize("name", [each for each in estimators.__all__ if each.endswith("Classifier")])
def test_an_estimator_learns_the_same_program_as_the_library(name, weather):
    estimator = pickle.loads(pickle.dumps(getattr(estimators, name)(**SETTINGS.get(name, {})).fit(*weather)))
    model = ilp.learn(WEATHER, estimator.method, **SETTINGS.get(name, {}))
    assert estimator.model_.clauses == model.clauses
    assert estimator.predict(weather[0]).tolist() == model.predict(WEATHER)
    assert np.allclose(estimator.predict_proba(weather[0]), model.probabilities(WEATHER))


def test_words_and_numbers_mix_in_one_array():
    rows = [["red", 1.0], ["red", 9.0], ["blue", 1.5], ["blue", 8.0], [None, 7.0]]
    estimator = estimators.ID3Classifier().fit(rows, [0, 1, 0, 1, 1])
    assert estimator.predict([["green", 2.0], ["red", 7.5]]).tolist() == [0, 1]


def test_weights_decide_between_rows_that_disagree():
    for weights, label in (([1, 1, 5], "b"), ([1, 1, 0.5], "a")):
        assert estimators.CN2Classifier().fit([["x"]] * 3, ["a", "a", "b"], weights).predict([["x"]]) == [
            label
        ]


def test_search_and_boosting(weather):
    from sklearn.ensemble import AdaBoostClassifier
    from sklearn.model_selection import GridSearchCV

    search = GridSearchCV(estimators.CN2Classifier(), {"beam": np.array([1, 3])}, cv=2, error_score="raise")
    assert search.fit(*weather).best_estimator_.model_.settings["beam"] in (1, 3)
    rows = np.random.default_rng(0).normal(size=(200, 2))
    labels, stump = rows.sum(axis=1) > 0, estimators.ID3Classifier(max_length=1)
    boosted = AdaBoostClassifier(stump, n_estimators=20, random_state=0).fit(rows, labels)
    assert boosted.score(rows, labels) > stump.fit(rows, labels).score(rows, labels) + 0.1


def test_mistakes_are_value_errors(weather):
    with pytest.raises(ValueError, match="beam must be a whole number"):
        estimators.CN2Classifier(beam="wide").fit(*weather)
    with pytest.raises(ValueError, match="outlook"):
        estimators.CN2Classifier().fit(*weather).predict(weather[0].drop(columns="outlook"))
    with pytest.raises(TypeError, match="no parameter bean"):
        estimators.CN2Classifier(bean=1)


def test_a_pickle_holds_no_training_rows():
    rows = np.random.default_rng(0).normal(size=(2000, 20))
    columns = {f"x{n}": cells for n, cells in enumerate(rows.T)} | {"class": rows[:, 0] > 0}
    model = ilp.learn(columns, "naive-bayes", trace=False)
    estimator = estimators.NaiveBayesClassifier().fit(rows, columns["class"])
    for each in (model, estimator):
        assert rows[5, 7].tobytes() not in pickle.dumps(each)
    assert str(pickle.loads(pickle.dumps(model))) == str(model)
