from itertools import product

import numpy as np
import pytest

import ilp
from ilp.learn.arrays import to_flags
from ilp.learn.rules.auto import AutoSettings, auto
from ilp.learn.rules.fitter import Draft, Fitter
from ilp.learn.rules.grid import Grid, choose_axes
from ilp.learn.rules.revision import Reviser
from ilp.learn.tabular.conditions import Compare
from ilp.learn.tabular.rules import DecisionList, Rule
from ilp.learn.watch import Watch
from ilp.show.traces import format_trace
from tests.rules.samples import accuracy, learn, random_table, spelled, table_of, tennis


def test_play_tennis():
    learned = learn(auto, tennis(), trace=True)
    assert (len(learned.hypothesis.rules), accuracy(learned, tennis())) == (3, 1)
    assert "draft, rarest class first: 3 rules with 4 conditions, wrong on 0 of 14" in format_trace(
        learned.steps
    )


@pytest.mark.parametrize("seed", range(8))
def test_a_forest_that_can_only_guess_does_not_replace_exact_rules(seed):
    model = ilp.learn(ilp.example("weather"), seed=seed, on_warning=lambda _: None)
    assert len(set(model.predict(ilp.example("weather")))) == 2


@pytest.mark.parametrize("bits", [2, 3])
def test_parity(bits):
    cells = np.array(list(product([0, 1], repeat=bits)))
    table = table_of(**{f"b{bit}": cells[:, bit] for bit in range(bits)}, odd=cells.sum(axis=1) % 2)
    assert accuracy(learn(auto, table), table) == 1


def test_two_columns_are_compared():
    chance = np.random.default_rng(0)
    x, y, a, b = *chance.random((2, 400)), *chance.integers(0, 4, (2, 400))
    learned = learn(auto, table_of(x=x, y=y, a=a, b=b, c=(x < y) & (a == b)))
    assert [set(rule.conditions) for rule in learned.hypothesis.rules] == [
        {Compare(0, "<", 1), Compare(2, "=", 3)},
        set(),
    ]


def test_a_planted_rule_is_found_in_noise():
    chance = np.random.default_rng(0)
    a, b, other = chance.integers(0, 6, (3, 1000))
    truth = np.isin(a, [1, 4]) & (b != 2)
    columns = {"a": a, "b": b, "other": other, "x": chance.random(1000)}
    learned = learn(auto, table := table_of(**columns, c=truth ^ (chance.random(1000) < 0.1)))
    predicted = np.array(table.target.values)[learned.hypothesis.predict(table)]
    assert (predicted == truth.astype(str)).all()
    assert len(learned.hypothesis.rules) == 2


def test_thresholds_are_exact_where_the_grid_is_coarse():
    x, y = np.random.default_rng(0).random((2, 9000))
    table = table_of(x=x, y=y * 10, c=(x > 0.3217) & (y <= 0.6543))
    learned = learn(auto, table)
    assert (len(learned.hypothesis.rules), accuracy(learned, table)) == (2, 1)


def test_neither_the_order_of_rows_nor_the_spelling_of_weights_matters():
    table = random_table(3, weighted=True)
    rows = np.random.default_rng(0).permutation(np.repeat(np.arange(len(table)), table.weights.astype(int)))
    repeated = table.take(rows)
    repeated = type(table).of(table.attributes, repeated.columns, table.target, repeated.classes)
    assert spelled(learn(auto, repeated), table) == spelled(learn(auto, table), table)


@pytest.mark.parametrize("seed", range(5))
def test_a_rules_profit_is_what_the_list_would_lose_without_it(seed):
    table = random_table(seed, rows=150, weighted=True)
    grid = Grid(table, choose_axes(table, AutoSettings()))
    reviser = Reviser(Fitter(grid, AutoSettings(), 0.7), len(table), 1, Watch())

    def cost(rules):
        predicted = DecisionList(
            tuple(Rule(grid.conditions(each.tests), each.label) for each in rules)
        ).predict(table)
        return table.weights[predicted != table.classes].sum() + sum(
            reviser.fitter.price(each.tests) for each in rules
        )

    draft = reviser.draft([0, 1, 2]).rules
    rules = reviser.revise(draft, thorough=True)
    assert reviser.cost(rules) == pytest.approx(cost(rules))
    assert cost(rules) < cost(draft)
    for place, (rule, stake) in enumerate(reviser.stakes(rules)):
        assert reviser.fitter.profit(rule, stake) == pytest.approx(
            cost(rules[:place] + rules[place + 1 :]) - cost(rules)
        )
        assert grid.cells.listed(stake).tolist() == np.flatnonzero(to_flags(stake, len(table))).tolist()
        profit, adjusted = reviser.fitter.adjust(rule._replace(tests=rule.tests[1:]), stake)
        assert profit == pytest.approx(reviser.fitter.profit(adjusted, stake))


def test_what_the_sample_of_a_large_table_lacks_is_still_learned(monkeypatch):
    monkeypatch.setitem(auto.__globals__, "_SMALL", 10)
    monkeypatch.setitem(auto.__globals__, "_LARGE", 100)
    a, b, d = np.random.default_rng(0).integers(0, 8, (3, 4000))
    table = table_of(
        a=a, b=b, d=d, c=np.where((a == 1) & (b == 2) & (d < 2), "rare", np.where(a < 4, "x", "y"))
    )
    learned = learn(auto, table, trace=True)
    assert learned.steps[0].weight == 100
    assert (len(learned.hypothesis.rules), accuracy(learned, table)) == (3, 1)


def test_a_missing_cell_passes_no_test_unless_that_is_asked_for():
    table = table_of(size=np.array([1.0, 2.0, np.nan] * 10), kind=["a", "a", "b"] * 10)

    def kinds(**settings):
        rules = learn(auto, table, **settings).hypothesis.rules
        return {type(condition).__name__ for rule in rules for condition in rule.conditions}

    assert "Missing" not in kinds()
    assert kinds(operators="range,missing") == {"Missing"}


def test_the_trace_has_a_rule_that_pays_but_covers_too_little():
    table = table_of(x=[*"aaaa", *"b" * 30], y=[*"pppp", *"q" * 30])
    assert not any(step.barred for step in learn(auto, table, trace=True).steps)
    steps = learn(auto, table, trace=True, min_coverage=5).steps
    assert steps[0].barred == (("x = a", "p", "covers too few real rows"),)
    assert "covers too few real rows" in format_trace(steps)


def test_a_wider_rule_takes_the_place_of_its_patches():
    """The truth is x < 7. The patches put the first rule's gaps right, so it gains nothing alone."""
    x, other = np.tile(np.arange(10), 20), np.repeat(np.arange(20), 10)
    noisy = np.where((x == 5) & (other == 0), False, x <= 6)
    table = ilp.read_table({"x": x + 0.5, "other": other % 2 == 0, "y": np.where(noisy, "a", "b")})
    grid = Grid(table, choose_axes(table, settings := AutoSettings()))
    assert grid.axes[0].cuts.tolist() == [5, 6, 7]
    reviser = Reviser(Fitter(grid, settings, 2.0), len(table), 1, Watch())
    patched = [
        Draft(0, ((0, 0b001),)),
        Draft(0, ((0, 0b110), (1, 0b01))),
        Draft(0, ((0, 0b110), (1, 0b10))),
        Draft(1),
    ]
    assert reviser.revise(patched, thorough=False)[0] == patched[0]
    assert reviser.absorb(patched) == [Draft(0, ((0, 0b111),)), Draft(1)]
