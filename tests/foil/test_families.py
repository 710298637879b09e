"""Concepts learned from one random family, with no bias, must hold in another."""

import os
import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from tests.foil.support import atoms, learn, lines, program, proved, task_of
from tests.tasks.support import Family

CONCEPTS = {
    "grandmother": "t(X, Y) :- parent(X, Z), parent(Z, Y), female(X).",
    "ancestor": "t(X, Y) :- parent(X, Y).\nt(X, Y) :- parent(X, Z), t(Z, Y).",
    "sister": "t(X, Y) :- parent(Z, X), parent(Z, Y), X \\= Y, female(X).",
    "uncle": "t(X, Y) :- parent(G, X), parent(G, P), parent(P, Y), X \\= P, male(X).",
    "cousin": "t(X, Y) :- parent(G, P), parent(G, Q), P \\= Q, parent(P, X), parent(Q, Y).",
    "older sibling": "t(X, Y) :- parent(Z, X), parent(Z, Y), age(X, A), age(Y, B), A > B.",
    "childless man": "t(X) :- male(X), \\+ parent(X, _).",
}


def truth(family, text, arity=2):
    return proved(family.background() + text, "t", [list(family.age)] * arity)


def family_with(concept, prefix, seed):
    """Return the first family from a seed on that has a fair number of instances, and those."""
    while True:
        family = Family(prefix, seed)
        rows = sorted(truth(family, concept, 2 if concept.startswith("t(X, ") else 1))
        if len(rows) >= 6 and len(family.age) > 20:
            return family, rows
        seed += 1


def assert_generalises(induction, concept):
    other, rows = family_with(concept, "b", 500)
    assert truth(other, program(induction), len(rows[0])) == set(rows), program(induction)


@pytest.mark.parametrize("seed", [100, 200])
@pytest.mark.parametrize("name", CONCEPTS)
def test_a_closed_world(tmp_path, name, seed):
    family, rows = family_with(CONCEPTS[name], "a", seed)
    induction = learn(task_of(tmp_path, family.background() + atoms("t", rows), "t"))
    assert_generalises(induction, CONCEPTS[name])
    assert len(induction.clauses) == CONCEPTS[name].count(":-")


@pytest.mark.parametrize("seed", [0, 100, 200])
@pytest.mark.parametrize("name", ["grandmother", "ancestor", "sister"])
def test_a_dozen_examples_with_near_misses(tmp_path, name, seed):
    family, rows = family_with(CONCEPTS[name], "a", seed)
    chance = random.Random(seed)
    positives = chance.sample(rows, 6)
    if name == "ancestor":
        short = truth(family, "t(X, Y) :- parent(X, Y) ; parent(X, Z), parent(Z, Y).")
        positives = [
            *chance.sample(sorted(set(rows) - short), 2),
            *chance.sample(family.parent, 2),
            *positives,
        ]
    misses = [
        "t(X, Y) :- parent(X, Z), parent(Z, Y), male(X).",
        "t(X, Y) :- parent(X, Y), female(X).",
        "t(X, Y) :- parent(Y, X).",
        "t(X, Y) :- parent(Z, X), parent(Z, Y), X \\= Y, male(X).",
        "t(X, X) :- parent(_, X), female(X).",
        "t(X, Y) :- parent(X, Z), parent(Z, _), female(X), parent(W, Y), parent(_, W).",
        "t(X, Y) :- parent(X, Z), parent(Y, Z), X \\= Y.",
    ]
    pools = [sorted(truth(family, miss) - set(rows)) for miss in misses]
    negatives = [chance.choice(pool) for pool in pools if pool]
    text = family.background() + atoms("t", positives, "pos({})") + atoms("t", negatives, "neg({})")
    assert_generalises(learn(task_of(tmp_path, text)), CONCEPTS[name])


@pytest.mark.parametrize("name", ["grandmother", "ancestor", "cousin"])
def test_positives_only(tmp_path, name):
    family, rows = family_with(CONCEPTS[name], "a", 0)
    shown = random.Random(0).sample(rows, len(rows) * 3 // 4)
    induction = learn(task_of(tmp_path, family.background() + atoms("t", shown, "pos({})")))
    assert_generalises(induction, CONCEPTS[name])
    assert induction.negatives == ()


def population(size):
    """Return five generations of couples as text, with each person's parents; odd numbers are women."""
    chance, cohort = random.Random(size), size // 5
    couples = {k: (k // cohort - 1) * cohort + 2 * chance.randrange(cohort // 2) for k in range(cohort, size)}
    parents = {k: [couples[k], couples[k] + 1] if k in couples else [] for k in range(size)}
    text = atoms("parent", [(f"p{parent}", f"p{k}") for k in parents for parent in parents[k]])
    return text + atoms("female", [(f"p{k}",) for k in range(1, size, 2)]), parents


def large_task(folder, relatives):
    text, parents = population(3000)
    rows = sorted({(f"p{other}", f"p{k}") for k in parents for other in relatives(parents, k)})
    return task_of(folder, text + atoms("t", rows), "t")


def grandmothers(parents, k):
    return [each for parent in parents[k] for each in parents[parent] if each % 2]


def ancestors(parents, k):
    return [each for parent in parents[k] for each in (parent, *ancestors(parents, parent))]


@pytest.mark.parametrize(("name", "relatives"), [("grandmother", grandmothers), ("ancestor", ancestors)])
def test_a_large_world_is_sampled_where_clauses_go_wrong(tmp_path, name, relatives):
    induction = learn(large_task(tmp_path, relatives))
    assert_generalises(induction, CONCEPTS[name])
    assert induction.sampled
    assert len(induction.negatives) < 10_000


def test_a_held_out_positive_is_never_a_negative(tmp_path):
    task = large_task(tmp_path, grandmothers)
    induction = learn(replace(task, positives=task.positives[::2], known_true=task.positives[1::2]))
    assert not set(induction.negatives) & set(task.positives)
    assert_generalises(induction, CONCEPTS["grandmother"])


def test_little_memory_gives_a_right_program_too(tmp_path):
    assert_generalises(learn(large_task(tmp_path, grandmothers), memory=1 << 20), CONCEPTS["grandmother"])


def test_a_trace_changes_nothing(tmp_path):
    family, rows = family_with(CONCEPTS["uncle"], "a", 0)
    task = task_of(tmp_path, family.background() + atoms("t", rows[1:]), "t")
    assert lines(learn(task, trace=True)) == lines(learn(task))


def test_the_same_program_and_trace_uncompiled_and_with_any_hash_seed(tmp_path):
    family = Family("a", 3)
    (tmp_path / "task.pl").write_text(family.facts("ancestor"))
    outputs = set()
    for seed, runner in enumerate([[], [], ["tests.uncompiled"]]):
        command = [*runner, "ilp", "learn", str(tmp_path / "task.pl"), "--target", "ancestor", "--trace"]
        done = subprocess.run(
            [sys.executable, "-m", *command, "--method", "foil", "--gain", "bindings"],
            cwd=Path(__file__).parents[2],
            env={**os.environ, "PYTHONHASHSEED": str(seed)},
            capture_output=True,
            text=True,
            check=True,
        )
        outputs.add((done.stdout, tuple(line for line in done.stderr.splitlines() if "compil" not in line)))
    assert len(outputs) == 1


def by_sex(family):
    """Return a family's background with `mother/2` and `father/2`, which hide `parent/2`."""
    lines = (f"{'mother' if a in family.female else 'father'}({a}, {b}).\n" for a, b in family.parent)
    return "".join(sorted(lines)) + atoms("female", [(each,) for each in sorted(family.female)])


@pytest.mark.parametrize("seed", [0, 100, 200])
def test_a_few_positives_are_not_fitted_by_a_clause_that_relates_nothing(tmp_path, seed):
    family, rows = family_with(CONCEPTS["grandmother"], "a", seed)
    shown = random.Random(seed).sample(rows, 5)
    induction = learn(task_of(tmp_path, by_sex(family) + atoms("t", shown, "pos({})")))
    other, true = family_with(CONCEPTS["grandmother"], "b", 500)
    answers = proved(by_sex(other) + program(induction), "t", [list(other.age)] * 2)
    assert answers
    assert answers <= set(true), program(induction)
