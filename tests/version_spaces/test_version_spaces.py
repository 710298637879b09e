"""Version spaces against worked examples and brute force."""

import random
import shutil
from itertools import permutations, product

import numpy as np
import pytest

import ilp
from ilp.show.traces import format_trace
from tests.tables.support import WEATHER, engine_answers, run, swipl_answers

SPORT = {
    "sky": "sunny cloudy rainy",
    "temp": "warm cold",
    "humidity": "normal high",
    "wind": "strong weak",
    "water": "warm cool",
    "forecast": "same change",
}
DAYS = [
    "+ sunny warm normal strong warm same",
    "+ sunny warm high strong warm same",
    "- rainy cold high strong warm change",
    "+ sunny warm high strong cool change",
]
TOYS = {"size": "small large", "colour": "red white blue", "shape": "ball brick cube"}


def taught(domains, examples):
    space = ilp.VersionSpace({name: values.split() for name, values in domains.items()})
    for sign, *values in map(str.split, examples):
        space.add(values, sign == "+")
    return space


def learned(domains, examples, **settings):
    columns = dict(zip(["y", *domains], map(list, zip(*map(str.split, examples), strict=True)), strict=True))
    types = {name: "nominal:" + values.replace(" ", ",") for name, values in domains.items()}
    return ilp.learn(columns, "version-space", "y", types=types, **settings)


def test_enjoy_sport_in_every_order():
    assert [step.size for step in taught(SPORT, DAYS).trace] == [64, 32, 28, 6]
    for days in permutations(DAYS):
        space = taught(SPORT, days)
        assert space.specific == [{"sky": "sunny", "temp": "warm", "wind": "strong"}]
        assert sorted(space.general, key=str) == [{"sky": "sunny"}, {"temp": "warm"}]
    assert space.votes("sunny warm normal weak warm same".split()) == 3
    assert space.votes("sunny cold normal strong warm same".split()) == 2
    assert list(space.question().values()) == "sunny warm normal weak warm same".split()


def test_the_toys_converge():
    space = taught(TOYS, ["+ small red ball", "- small blue ball", "+ large red ball", "- large red cube"])
    assert [step.size for step in space.trace] == [8, 4, 2, 1]
    assert list(space) == [{"colour": "red", "shape": "ball"}] and space.question() is None


def test_one_sided_searches():
    examples = ["- small red brick", "+ large white ball", "- large blue cube", "+ small blue ball"]
    model = learned(TOYS, examples, search="general-to-specific")
    kept = [{each.strip("<?, >") for each in step.general} for step in model.trace]
    assert kept == [
        {"large", "white", "blue", "ball", "cube"},
        {"large", "white", "ball"},
        {"white", "ball"},
        {"ball"},
    ]
    model = learned(TOYS, examples, search="specific-to-general")
    assert [step.specific for step in model.trace][1::2] == [("<large, white, ball>",), ("<?, ?, ball>",)]


@pytest.mark.parametrize("search", ["elimination", "specific-to-general", "general-to-specific"])
def test_a_collapse_names_the_rows_that_clash(search):
    with pytest.raises(ilp.NothingLearned, match=r"covers rows 1, 3 \(\+\) also covers row 2") as raised:
        learned({"p": "a b c", "q": "x y"}, ["+ a x", "- b x", "+ c x"], search=search, trace=True)
    assert not raised.value.trace[-1].specific and not raised.value.trace[-1].general


ABOVE = {"a": "ab", "b": "ab", "ab": "abc", "c": "abc"}
DOMAINS = {"t": "hierarchical:abc(ab(a,b),c),d", "u": "nominal:x,y", "v": "nominal:p,q,r"}
POINTS = list(product("abcd", "xy", "pqr"))
CONCEPTS = [None, *product([None, *"abcd", "ab", "abc"], [None, *"xy"], [None, *"pqr"])]


def under(value, node):
    return node is None or value == node or (value in ABOVE and under(ABOVE[value], node))


def covers(concept, point):
    return point is None or (concept is not None and all(map(under, point, concept)))


def fitting(examples):
    return [each for each in CONCEPTS if all(covers(each, point) == label for point, label in examples)]


def random_examples(chance):
    secret, noise = chance.choice(CONCEPTS), chance.choice([0, 0, 0.2])
    inside = [each for each in POINTS if covers(secret, each)] or POINTS
    points = [chance.choice(chance.choice([POINTS, inside])) for _ in range(chance.randint(1, 7))]
    points = [tuple(None if chance.random() < 0.05 else value for value in each) for each in points]
    return [(each, covers(secret, each) != (chance.random() < noise)) for each in points]


def test_candidate_elimination_equals_brute_force():
    def plain(concepts):
        return sorted((each if each is None else tuple(map(each.get, DOMAINS)) for each in concepts), key=str)

    for seed in range(300):
        examples, space = random_examples(random.Random(seed)), ilp.VersionSpace(DOMAINS)
        for count, example in enumerate(examples, 1):
            step, left = space.add(*example), sorted(fitting(examples[:count]), key=str)
            assert plain(space) == left and step.size == len(left)
            assert plain(space.general) == [h for h in left if not any(g != h and covers(g, h) for g in left)]
            assert plain(space.specific) == [
                h for h in left if not any(s != h and covers(h, s) for s in left)
            ]
            if not left:
                clash = [examples[row - 1] for row in step.clash]
                assert not fitting(clash) and all(
                    fitting(clash[:at] + clash[at + 1 :]) for at in range(len(clash))
                )
                break
        votes = [sum(covers(each, point) for each in left) for point in POINTS]
        assert list(map(space.votes, POINTS)) == votes
        splits = [abs(2 * each - len(left)) for each in votes if 0 < each < len(left)]
        question = space.question()
        assert (question and abs(2 * space.votes(question) - len(left))) == min(splits, default=None)


@pytest.mark.parametrize("seed", range(12))
def test_the_model_votes_as_brute_force_does_in_every_prolog(seed, tmp_path):
    examples = random_examples(random.Random(seed))
    examples = examples if (left := fitting(examples)) else examples[:1]
    left = fitting(examples)
    rows = [(*point, "yes" if label else "no") for point, label in examples]
    columns = dict(zip([*DOMAINS, "y"], map(list, zip(*rows, strict=True)), strict=True))
    ilp.learn(columns, "version-space", types={**DOMAINS, "y": "nominal:no,yes"}).save(tmp_path / "m.pl")
    model, new = (
        ilp.load(tmp_path / "m.pl"),
        dict(zip(DOMAINS, map(list, zip(*POINTS, strict=True)), strict=True)),
    )
    shares = [sum(covers(each, point) for each in left) / len(left) for point in POINTS]
    assert model.probabilities(new)[:, 1].tolist() == pytest.approx(shares)
    expected = list(enumerate(["yes" if each > 0.5 else "no" for each in shares], 1))
    texts = [model.text, model.facts(new)]
    assert list(enumerate(model.predict(new), 1)) == engine_answers(texts, "y") == expected
    if shutil.which("swipl") and seed < 4:
        assert swipl_answers(texts, "y", ["no", "yes"], tmp_path) == expected


def test_a_boundary_past_its_limit_is_refused_and_a_huge_space_is_counted():
    wide = ilp.VersionSpace({f"x{n}": ["a", "b"] for n in range(80)}, max_boundary=100)
    wide.add(["a"] * 80, True)
    assert wide.size == 2**80
    with pytest.raises(ilp.IlpError, match="past 100 concepts"):
        for n in range(0, 80, 2):
            wide.add(["a"] * n + ["b", "b"] + ["a"] * (78 - n), False)


def test_the_command():
    done = run("learn", "kb:enjoy_sport", "-m", "version-space", "--trace")
    assert "drop <?, ?, ?, ?, ?, same> from G: it does not cover this positive example" in done.stderr
    assert "3 of the 6 concepts" in done.stderr and "enjoy_general(Row) :- sky(Row, sunny)." in done.stdout
    assert run("learn", WEATHER, "-m", "version-space").exit_code == 1
    model = ilp.learn(WEATHER, "version-space", skip_clashes=True, on_warning=print)
    assert "so this one is left out" in format_trace(model.trace)


@pytest.mark.parametrize("search", ["elimination", "specific-to-general", "general-to-specific"])
@pytest.mark.parametrize("seed", range(4))
def test_passing_over_settled_rows_changes_nothing(search, seed):
    chance = np.random.default_rng(seed)
    cells = chance.choice(["a", "b", "c", None], (5, 600), p=[0.9, 0.04, 0.03, 0.03])
    labels = ((cells[1] == "a") & (cells[3] == "a")) ^ (chance.random(600) < 0.004 * (seed % 2))
    columns = {f"c{n}": each for n, each in enumerate(cells)} | {"y": labels}
    options = {"search": search, "skip_clashes": True}
    quick, traced = (ilp.learn(columns, "version-space", trace=each, **options) for each in (False, True))
    assert str(quick) == str(traced) and len(traced.trace) >= 600
