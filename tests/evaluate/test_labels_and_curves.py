"""Relational targets that hold a class or a number, and learning curves."""

import math
import random
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ilp
from ilp.api import trials
from ilp.evaluate.splits import Split, thinned
from tests.evaluate.support import noisy_rows, noisy_task, write

pytestmark = pytest.mark.filterwarnings("ignore::ilp.IlpWarning")


def items(folder, label, count=60, name="task.pl", form="pos({})."):
    """Each item is big or small, and red or blue; `label` gives its class or number."""
    chance, lines, labels = random.Random(1), [], []
    for n in range(count):
        big, red, item = chance.random() < 0.5, chance.random() < 0.5, f"{name[:2]}{n}"
        labels.append((big, red, label(big, red, chance)))
        lines += [
            f"size({item}, {'big' if big else 'small'}).",
            f"colour({item}, {'red' if red else 'blue'}).",
        ]
        lines.append(form.format(f"worth({item}, {labels[-1][2]})"))
    (path := folder / name).write_text("\n".join(sorted(lines)))
    return path, labels


def price(big, red, chance):
    return round(10 + 20 * big + 8 * red + chance.gauss(0, 1), 2)


def grade(big, red, chance):
    return chance.choice(["low", "mid", "top"]) if chance.random() < 0.2 else ["low", "mid", "top"][big + red]


def test_a_number_is_scored_by_its_error(tmp_path):
    (train, known), (test, unseen) = items(tmp_path, price), items(tmp_path, price, 25, "exam.pl")
    errors = [
        value - fmean(each[2] for each in known if each[:2] == (big, red)) for big, red, value in unseen
    ]
    result = ilp.evaluate(train, "tilde", test=test)
    assert (result.classes, result.examples, result["tilde"].accuracy) == ((), 25, None)
    assert result["tilde"].rmse == pytest.approx(math.sqrt(fmean(each**2 for each in errors)), abs=2e-3)


@pytest.mark.parametrize("design", [{"folds": 3}, {"bootstrap": 3}, {"folds": 3, "group": 1}])
def test_every_design_and_auto_come_near_the_noise(design, tmp_path):
    result = ilp.evaluate(items(tmp_path, price)[0], "tilde,auto", **design)
    assert all(0.6 < each.rmse < 1.5 for each in result.scores)


def test_a_program_without_answers_gets_the_mean(tmp_path):
    (train, known), (test, unseen) = items(tmp_path, price), items(tmp_path, price, 25, "exam.pl")
    mean = fmean(each[2] for each in known)
    expected = math.sqrt(fmean((each[2] - mean) ** 2 for each in unseen))
    assert ilp.evaluate(train, "tilde", test=test, min_leaf=60)["tilde"].rmse == pytest.approx(expected)


def test_classes_are_counted_once_each_and_none_is_given_away(tmp_path, monkeypatch):
    task, labels = items(tmp_path, grade, form="{}.")
    learned, learn = [], trials.learn
    monkeypatch.setattr(trials, "learn", lambda data, **rest: learned.append(data) or learn(data, **rest))
    result = ilp.evaluate(task, "tilde", "worth", folds=3, jobs=1)
    totals = dict(zip(result.classes, map(sum, result["tilde"].confusion), strict=True))
    assert totals == {name: sum(each[2] == name for each in labels) for name in ("low", "mid", "top")}
    assert result["tilde"].accuracy == pytest.approx(
        fmean(c == ["low", "mid", "top"][a + b] for a, b, c in labels)
    )
    for fold in learned:
        assert (len(fold.positives), len(set(fold.known_true))) == (40, 20 * 3)
    assert len(learned) == 3
    assert ilp.evaluate(task, "tilde", "worth", folds=2, label=0).classes == (False, True)


def test_subjects_without_a_class_keep_true_and_false(tmp_path):
    task, _ = items(tmp_path, grade, 30, form="{}.")
    task.write_text(task.read_text() + "\nsize(other, big).\n")
    assert ilp.evaluate(task, "tilde", "worth", folds=2).classes == (False, True)


def test_votes_on_a_number_are_refused(tmp_path):
    with pytest.raises(ilp.IlpError, match="a number to estimate"):
        ilp.learn(items(tmp_path, price)[0], "tilde", ensemble="bagging")


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.lists(st.tuples(st.integers(0, 3), st.booleans()), min_size=1), st.integers(1, 10), st.integers(1, 10)
)
def test_thinned_sets_are_nested_and_stratified(examples, one, other):
    strata, times = (np.array(each, np.int64) for each in zip(*examples, strict=True))
    less, more = (thinned(Split(times, np.arange(0)), strata, n / 10, 3).times for n in sorted([one, other]))
    assert (less <= more).all() and (more <= times).all()
    for label in range(4):
        assert less[strata == label].sum() == -(-times[strata == label].sum() * min(one, other) // 10)


@pytest.mark.parametrize("kind", ["folds", "test set", "task"])
def test_a_curve_ends_at_the_plain_score(kind, tmp_path, monkeypatch):
    data, method, design = write(tmp_path / "a.csv", [list("xwy"), *noisy_rows(80)]), "c45", {"folds": 2}
    if kind == "test set":
        design = {"test": write(tmp_path / "b.csv", [list("xwy"), *noisy_rows(50, 1)])}
    elif kind == "task":
        data, method = noisy_task(tmp_path), "foil"
    plain = ilp.evaluate(data, method, **design)[method]
    sizes, learn = [], trials.learn

    def counting(data, **rest):
        sizes.append(len(data.positives + data.negatives) if kind == "task" else len(data))
        return learn(data, **rest)

    monkeypatch.setattr(trials, "learn", counting)
    result = ilp.evaluate(data, method, curve=[0.5, 0.1, 0.5], jobs=1, **design)
    curve = result[method].curve
    assert [each.examples for each in curve] == np.reshape(sizes, (3, -1)).mean(axis=1).tolist()
    assert curve[0].examples < curve[1].examples < curve[2].examples
    assert (curve[-1].accuracy, result[method].confusion, plain.curve) == (
        plain.accuracy,
        plain.confusion,
        (),
    )
    assert "learning curve" in str(result) and len(result.summary()["scores"][0]["curve"]) == 3


@pytest.mark.parametrize(
    "options",
    [{"curve": [0]}, {"curve": [20]}, {"curve": "yes"}, {"curve": 3}, {"curve": True, "bootstrap": 2}],
)
def test_a_curve_that_cannot_be_drawn_is_refused(options):
    with pytest.raises(ilp.IlpError, match="curve"):
        ilp.evaluate(ilp.example("weather"), "id3", **options)
