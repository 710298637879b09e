"""First-order trees: the textbook's figures, and programs that say just what their trees do."""

import random
from itertools import product

import numpy as np
import pytest

import ilp
from ilp.learn.relational.tilde.learner import tilde
from ilp.learn.relational.tilde.settings import CutStep, SplitStep, TildeSettings, TreeStep
from ilp.learn.watch import Watch
from ilp.show.traces import as_data, format_trace, literals_text
from tests.foil.support import lines, task_of
from tests.oracle import assert_agree, needs_swipl

EAST = ["Lo Sc Lo So", "So So Sc", "So Sc Lc", "So Sod Sc So", "Sod Sc Sc"]
WEST = ["Lc So", "Sod So Lj", "Lc So", "So Lj So So", "So Lo"]
WORDS = {"S": "short", "L": "long", "c": "closed", "o": "open", "j": "jagged", "d": "double"}


def trains():
    text = ""
    for number, train in enumerate(EAST + WEST):
        text += f"{'pos' if number < 5 else 'neg'}(eastbound(t{number})).\n"
        for k, car in enumerate(train.split()):
            text += f"has_car(t{number}, c{number}{k}).\n"
            text += "".join(f"{WORDS[letter]}_car(c{number}{k}).\n" for letter in car)
    return text


def scenes(seed, count=60):
    """Return facts about random scenes of objects, and each scene's objects as (colour, size)."""
    chance = random.Random(seed)
    objects = {
        f"s{n}": [
            (chance.choice(["red", "blue", "green"]), chance.randrange(10))
            for _ in range(chance.randint(1, 3))
        ]
        for n in range(count)
    }
    parts = [(scene, f"{scene}_{k}", *each) for scene, own in objects.items() for k, each in enumerate(own)]
    facts = [f"part({scene}, {part}).\n" for scene, part, _, _ in parts]
    facts += [f"colour({part}, {colour}).\n" for _, part, colour, _ in parts]
    facts += [f"size({part}, {size}.5).\n" for _, part, _, size in parts]
    return "".join(facts), objects


def kind(objects):
    if any(colour == "red" and size > 4 for colour, size in objects):
        return "alarm"
    return "calm" if any(colour == "blue" for colour, _ in objects) else "dull"


def learn(folder, text, **options):
    task = task_of(folder, text, options.pop("target", None))
    return ilp.learn(task, "tilde", trace=True, **options)


def leaves(model):
    return [line for step in model.trace if isinstance(step, TreeStep) for line in step.lines if line.leaf]


def test_trains_have_the_textbook_gains(tmp_path):
    model = learn(tmp_path, trains())
    chosen = [step.candidates[0] for step in model.trace if isinstance(step, SplitStep)]
    assert [(literals_text(row.literals), round(row.gain, 4)) for row in chosen] == [
        ("has_car(A, B), closed_car(B)", 0.3958),
        ("short_car(B)", 0.8631),
    ]
    assert lines(model) == ["eastbound(A) :- has_car(A, B), closed_car(B), short_car(B)."]
    assert "yes: true  (5 true)" in format_trace(model.trace)
    assert as_data(model.trace)[0]["candidates"][0]["yes"] == 7


def test_trains_need_lookahead(tmp_path):
    with pytest.raises(ilp.NothingLearned, match="lookahead of 0"):
        learn(tmp_path, trains(), lookahead=0)


def test_classes_hold_on_fresh_scenes_and_each_scene_has_just_one(tmp_path):
    facts, objects = scenes(0, 200)
    model = learn(
        tmp_path, facts + "".join(f"kind({s}, {kind(o)}).\n" for s, o in objects.items()), target="kind"
    )
    facts, objects = scenes(1)
    kb = ilp.KnowledgeBase()
    kb.add(str(model) + facts)
    for scene, own in objects.items():
        assert [answer["K"] for answer in kb.query(f"kind({scene}, K)")] == [kind(own)]
        assert [each for each in ("alarm", "calm", "dull") if list(kb.query(f"kind({scene}, {each})"))] == [
            kind(own)
        ]
    (tmp_path / "new.pl").write_text(facts)
    listed = {each.example.args for each in model.explain(tmp_path / "new.pl")}
    assert listed == {(scene, kind(own)) for scene, own in objects.items()}


@pytest.mark.parametrize("seed", range(8))
def test_the_program_says_what_the_tree_does(tmp_path, seed):
    """Random labels make deep trees. The tree counts by joins, and the model by running on the engine."""
    facts, objects = scenes(seed)
    chance = random.Random(seed)
    atoms = [*objects] if seed % 2 else [f"{a}, {b}" for a, b in product([*objects][:9], repeat=2)]
    model = learn(
        tmp_path,
        facts + "".join(f"{chance.choice(['pos', 'neg'])}(t({a})).\n" for a in atoms),
        prune=False,
        label=0,
    )
    counts = {"true": 0, "false": 0}
    for leaf in leaves(model):
        for part in leaf.leaf.split(", ") if leaf.literals == ("true",) else ():
            counts[part.split()[1]] += int(part.split()[0])
    assert len(leaves(model)) > 4
    assert model.coverage[0].covered == (counts["true"], counts["false"])

    model = learn(
        tmp_path,
        facts + "".join(f"t({s}, {chance.choice('xyz')}).\n" for s in objects),
        target="t",
        prune=False,
    )
    right = [max(int(part.split()[0]) for part in leaf.leaf.split(", ")) for leaf in leaves(model)]
    assert [counts.positives for counts in model.coverage[0].clauses] == right


@needs_swipl
def test_swi_prolog_gives_the_same_answers(tmp_path):
    facts, objects = scenes(3)
    chance = random.Random(3)
    classes = learn(
        tmp_path,
        facts + "".join(f"t({s}, {chance.choice('xyz')}).\n" for s in objects),
        target="t",
        prune=False,
    )
    truths = learn(
        tmp_path, facts + "".join(f"{chance.choice(['pos', 'neg'])}(u({s})).\n" for s in objects), prune=False
    )
    goals = [goal for scene in objects for goal in (f"t({scene}, X)", f"t({scene}, y)", f"once(u({scene}))")]
    assert_agree(goals, str(classes) + str(truths) + facts)


def test_pruning_takes_noise_away(tmp_path):
    facts, objects = scenes(2, 300)
    truth = {s: (kind(o) == "alarm") != (n % 25 == 0) for n, (s, o) in enumerate(objects.items())}
    text = facts + "".join(f"{'pos' if label else 'neg'}(t({s})).\n" for s, label in truth.items())
    pruned, whole = learn(tmp_path, text), learn(tmp_path, text, prune=False)
    assert len(leaves(pruned)) < len(leaves(whole))
    assert any(isinstance(step, CutStep) for step in pruned.trace)


def test_regression_finds_the_means(tmp_path):
    facts, objects = scenes(4, 200)
    chance, means = random.Random(4), {"alarm": 10.0, "calm": 5.0, "dull": 0.0}
    values = {s: round(means[kind(o)] + chance.gauss(0, 0.3), 3) for s, o in objects.items()}
    model = learn(tmp_path, facts + "".join(f"price({s}, {v}).\n" for s, v in values.items()), target="price")
    model.save(tmp_path / "model.pl")
    predicted = np.array(ilp.load(tmp_path / "model.pl").predict(tmp_path / "task.pl"))
    assert predicted == pytest.approx([means[kind(each)] for each in objects.values()], abs=0.2)
    actual = np.array([*values.values()])
    assert model.coverage[0].error == pytest.approx(np.sqrt(np.mean((predicted - actual) ** 2)))
    assert sum(counts.positives for counts in model.coverage[0].clauses) == 200
    first = model.trace[0].candidates[0]
    kb = ilp.KnowledgeBase()
    kb.add(facts)
    passes = np.array([bool([*kb.query(literals_text(first.literals), A=scene)]) for scene in objects])
    left = sum(actual[side].var() * side.sum() for side in (passes, ~passes)) / 200
    assert (first.yes, first.gain) == (passes.sum(), pytest.approx(1 - left / actual.var(), abs=1e-5))


def test_a_sampled_world_is_learned_again_with_counterexamples(tmp_path):
    parents = [(n // 2, n) for n in range(2, 400)]
    text = "".join(f"parent(p{a}, p{b}).\n" for a, b in parents)
    text += "".join(f"female(p{n}).\n" for n in range(1, 400) if n % 3)
    text += "".join(f"gran(p{n // 4}, p{n}).\n" for n in range(4, 400) if n // 4 % 3)
    covered = learn(tmp_path, text, target="gran").coverage[0]
    assert covered.covered == (covered.examples.positives, 0)


def test_positives_only_is_not_answered_with_everything(tmp_path):
    facts, objects = scenes(5, 100)
    red = [s for s, own in objects.items() if any(colour == "red" for colour, _ in own)]
    model = learn(tmp_path, facts + "".join(f"pos(t({s})).\n" for s in red))
    assert model.predict(tmp_path / "task.pl", examples=[f"t({s})" for s in objects]) == [
        s in red for s in objects
    ]


def test_a_test_that_raises_errors_is_not_used(tmp_path):
    text = "".join(f"{'pos' if n < 6 else 'neg'}(t({n})).\n" for n in range(12))
    text += ":- modeh(1, t(+n)).\n:- modeb(1, odd(+n)).\nodd(N) :- N > 5, 1 / (N - 7) =\\= 0.\n"
    induction = tilde(task_of(tmp_path, text), TildeSettings(constants=False), Watch())
    assert not induction.clauses
    assert [fault.errors for fault in induction.faults] == [1]


def test_the_time_limit_and_bad_settings(tmp_path):
    task = task_of(tmp_path, trains())
    assert tilde(task, TildeSettings(), Watch(1e-9)).stopped == "timeout"
    for settings in ({"label": 1}, {"min_leaf": 0}, {"confidence": 1}, {"lookahead": None}):
        with pytest.raises(ilp.IlpError, match=next(iter(settings))):
            ilp.learn(task, "tilde", **settings)


def test_the_trace_has_a_better_test_that_is_barred(tmp_path):
    facts = "rare(a). half(a). half(b). half(c). pos(p(a)). " + " ".join(f"neg(p({x}))." for x in "bcdef")
    (tmp_path / "task.pl").write_text(facts)
    with pytest.raises(ilp.NothingLearned) as nothing:
        ilp.learn(tmp_path / "task.pl", "tilde", trace=True, constants=False, negation=False)
    step = nothing.value.trace[0]
    rows = [(literals_text(row.literals), row.yes, row.barred) for row in step.candidates]
    assert rows == [("half(A)", 3, ""), ("rare(A)", 1, "a leaf needs 2 examples")]
    assert "a leaf needs 2 examples" in format_trace([step])


def test_alephs_settings_for_trees_are_honoured_unless_overridden(tmp_path):
    text = ":- set(dependent, 1). :- set(prune_tree, false). :- set(lookahead, 3). :- set(confidence, 0.1).\n"
    text += ":- set(evalfn, entropy). :- set(mingain, 0.2). :- modeh(1, t(-class, +x)). :- modeb(1, a(+x)).\n"
    text += "a(1). a(2). pos(t(p, 1)). pos(t(p, 2)). pos(t(q, 3)). pos(t(q, 4))."
    warnings = []
    model = ilp.learn(task_of(tmp_path, text), "tilde", confidence=0.3, on_warning=warnings.append)
    assert [model.settings[name] for name in ("label", "prune", "lookahead", "confidence")] == [
        1,
        False,
        2,
        0.3,
    ]
    assert warnings == ["not honoured by tilde: mingain"]


@pytest.mark.parametrize("is_noise", [True, False])
def test_growth_ends_in_noise_but_not_before_a_parity(tmp_path, is_noise):
    chance, rows = random.Random(0), [f"{n:012b}" for n in random.Random(1).sample(range(4096), 1500)]
    text = "".join(f"b{k}(e{row}).\n" for k in range(12 if is_noise else 4) for row in rows if row[k] == "1")
    for row in rows:
        is_true = chance.random() < 0.5 if is_noise else row[:4].count("1") % 2
        text += f"{'pos' if is_true else 'neg'}(t(e{row})).\n"
    task = task_of(tmp_path, text)
    induction = tilde(task, TildeSettings(trace=True), Watch())
    splits = sum(isinstance(step, SplitStep) for step in induction.steps)
    assert splits < 50 if is_noise else len(induction.clauses) == 8
