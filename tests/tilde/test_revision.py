"""The revision of an inexact program, against the engine and against the concept behind noisy labels."""

import random

import pytest

import ilp
from ilp.learn.relational.auto import auto, size
from ilp.learn.relational.foil import foil
from ilp.learn.relational.induction import ClauseStep
from ilp.learn.relational.settings import FoilSettings
from ilp.learn.watch import Watch
from tests.foil.support import task_of


def world(seed, count=400, noise=0.1, extra=""):
    """Return a task's text with some labels flipped, and each thing's true label."""
    chance, lines, truth = random.Random(seed), [extra], {}
    for number in range(count):
        name, weight = f"x{number}", chance.randrange(100)
        colours = [chance.choice(["red", "green", "blue", "grey"]) for _ in range(chance.randint(1, 3))]
        flags = [flag for flag in "abcdef" if chance.random() < 0.5]
        lines += [f"weight({name}, {weight}).", *(f"{flag}({name})." for flag in flags)]
        lines += [f"part({name}, {name}_{k}). colour({name}_{k}, {c})." for k, c in enumerate(colours)]
        truth[f"t({name})"] = (30 < weight <= 70 and "a" in flags) or ("red" in colours and "b" not in flags)
        lines.append(f"{'pos' if truth[f't({name})'] != (chance.random() < noise) else 'neg'}(t({name})).")
    return "\n".join(lines), truth


@pytest.mark.parametrize("seed", range(4))
def test_noisy_labels_give_a_shorter_program_near_the_concept(tmp_path, seed):
    text, truth = world(seed)
    task = task_of(tmp_path, text)
    model, induction = ilp.learn(task), auto(task, FoilSettings(), Watch())
    right = [a == b for a, b in zip(model.predict(task, examples=[*truth]), truth.values(), strict=True)]
    assert sum(right) >= 0.94 * len(right)  # the labels themselves are 90% right
    assert size(induction.clauses) < size(foil(task, FoilSettings(), Watch()).clauses)
    covered = model.coverage[0].covered  # as the engine counts it
    assert induction.errors == len(task.positives) - covered.positives + covered.negatives
    assert all(str(clause).count("weight") <= 1 for clause in model.clauses)


def test_the_limits_of_the_bias_and_the_settings_hold(tmp_path):
    task = task_of(tmp_path, world(0, extra=":- set(clauselength, 3).")[0])
    model = ilp.learn(task, negation=False, on_warning=lambda _: None)
    assert max(len(clause.body) for clause in model.clauses) == 2
    assert "\\+" not in str(model)


def test_the_trace_ends_with_the_clauses_that_stand(tmp_path):
    induction = auto(task_of(tmp_path, world(1)[0]), FoilSettings(trace=True), Watch())
    fates = {step.clause: step.kept for step in induction.steps if isinstance(step, ClauseStep)}
    assert {clause for clause, kept in fates.items() if kept} == set(induction.clauses)
    assert not all(fates.values())


def test_thresholds_that_fit_the_noise_exactly_are_revised(tmp_path):
    chance = random.Random(0)
    rows = [[round(chance.random(), 4) for _ in range(8)] for _ in range(200)]
    text = "".join(f"a{k}(e{n}, {value}).\n" for n, row in enumerate(rows) for k, value in enumerate(row))
    for n, row in enumerate(rows):
        text += f"{'pos' if row[0] > 0.5 and chance.random() >= 0.1 else 'neg'}(t(e{n})).\n"
    task = task_of(tmp_path, text)
    first, last = (learner(task, FoilSettings(), Watch()) for learner in (foil, auto))
    assert first.errors == 0 < last.errors
    assert size(last.clauses) < size(first.clauses)
