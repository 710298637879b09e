"""A time limit holds in reading, searching and counting. The clock here ticks each time that it is read."""

import re
from itertools import count
from types import SimpleNamespace

import pytest

import ilp
from ilp.engine.engine import Engine
from ilp.errors import NothingLearned
from ilp.learn import watch
from ilp.learn.model_relational import RelationalModel
from ilp.learn.relational.optimal.learner import optimal
from ilp.learn.relational.optimal.settings import OptimalSettings
from tests.optimal.test_tasks import write

BIAS = "head_pred(f,1). body_pred(even,1). body_pred(small,1)."


@pytest.fixture
def folder(tmp_path):
    background = "".join(f"even({2 * n}). small({n}).\n" for n in range(200))
    return write(tmp_path, background, *([f"f({2 * n + odd})" for n in range(200)] for odd in (0, 1)), BIAS)


@pytest.fixture
def ticking(monkeypatch):
    ticks = count()
    monkeypatch.setattr(watch, "time", SimpleNamespace(monotonic=lambda: next(ticks) / 250))


@pytest.mark.parametrize("method", ["optimal", "foil", "progol", "tilde", "auto"])
def test_the_limit_ends_the_reading(folder, ticking, method):
    with pytest.raises(NothingLearned, match="time limit, which came during reading"):
        ilp.learn(folder, method, timeout=0.01)


@pytest.mark.parametrize("loop", [":- repeat, fail.", "pos(f(N)) :- between(1, inf, N), N < 0."])
def test_the_limit_ends_a_loop_in_the_files(folder, loop):
    (folder / "exs.pl").write_text(f"pos(f(0)).\n{loop}\n")
    with pytest.raises(NothingLearned, match="during reading"):
        ilp.learn(folder, "optimal", timeout=0.1)


def test_the_limit_ends_the_probing_of_rules(tmp_path, monkeypatch):
    calls, answers = [], Engine.answers
    monkeypatch.setattr(Engine, "answers", lambda *given: calls.append(given) or answers(*given))
    monkeypatch.setattr(watch, "time", SimpleNamespace(monotonic=lambda: len(calls)))  # a second a call
    examples = ([f"f({n},{n + step})" for n in range(30)] for step in (1, 2))
    write(tmp_path, "next(X, Y) :- Y is X + 1.", *examples, "head_pred(f,2). body_pred(next,2).")
    with pytest.raises(NothingLearned, match="during reading"):
        ilp.learn(tmp_path, "optimal", timeout=5)
    assert len(calls) == 5


def test_counts_that_the_limit_cuts_short_are_of_an_even_sample_and_say_so(folder, ticking):
    task = ilp.read_task(folder)
    results = [(task, optimal(task, OptimalSettings(), watch.Watch()))]
    model = RelationalModel.learned(results, "optimal", {}, print, seconds=0)
    counts = r"covers: (\d+) of \1 positives, 0 of (\d+) negatives; no time was left to run (\d+) more"
    positives, negatives, left = map(int, re.search(counts, str(model)).groups())
    assert positives + negatives + left == 400
    assert positives > 40 and abs(positives - negatives) < 15
    assert f"f(A) :- even(A).  % {positives} pos, 0 neg" in str(model)
    whole = RelationalModel.learned(results, "optimal", {}, print, seconds=60)
    assert "covers: 200 of 200 positives, 0 of 200 negatives\n" in str(whole)


def test_several_targets_share_the_time(tmp_path, ticking):
    # No program fits the first target, and its search would go on for a long time.
    background = "".join(f"next({n},{n + 1}). twice({n},{2 * n}). half({n},{n // 2}).\n" for n in range(60))
    bias = "head_pred(f,1). head_pred(g,1). body_pred(next,2). body_pred(twice,2). body_pred(half,2)."
    true, false = (
        ["f(3)", "f(8)", "f(17)", "f(22)", "f(99)", "g(1)", "g(2)"],
        ["f(5)", "f(12)", "f(98)", "g(0)"],
    )
    model = ilp.learn(
        write(tmp_path, background, true, false, bias), "optimal", timeout=20, noisy=False, on_warning=print
    )
    assert "% stopped: timeout" in str(model)
    assert "g(A) :- next(_, A)." in str(model)
