import json
import os
import re
import subprocess
import sys

import pytest

import ilp
from ilp.syntax.writer import write_term
from tests.oracle import needs_swipl
from tests.tasks.support import ROOT, Family, run, swipl, texts, write

CONCEPTS = ["grandmother", "ancestor", "bachelor", "senior"]
FIRST, SECOND = Family("p", 1), Family("q", 2)
FAMILY = ROOT / "examples/family"
TASKS = {
    "grandparent": ([ROOT / "kb/family.pl"], "grandparent"),
    "daughter": ([ROOT / "kb/daughter.pl"], "daughter"),
    "reach": ([ROOT / "kb/reach.pl"], "reach"),
    "trains": ([ROOT / "kb/trains.pl"], None),
    "last": ([ROOT / "examples/last.d"], None),
    "all_even": ([ROOT / "examples/all_even"], None),
    **{
        name: ([ROOT / "kb/family.pl", FAMILY / f"{name}.pl"], name)
        for name in ("grandmother", "ancestor", "unmarried_man", "adult")
    },
}


def unambiguous(concept):
    """Return the second family's labels, apart from ages that fall between the first family's classes."""
    below = max(age for age in FIRST.age.values() if age < 65)
    above = min(age for age in FIRST.age.values() if age >= 65)
    doubtful = {f"senior({person})" for person, age in SECOND.age.items() if below < age < above}
    return {atom: label for atom, label in SECOND.labelled(concept).items() if atom not in doubtful}


@pytest.mark.parametrize("concept", CONCEPTS)
def test_the_command_learns_from_plain_facts_and_is_right_on_another_family(tmp_path, concept):
    model = tmp_path / "model.pl"
    learned = run(
        "learn", write(tmp_path, "first.pl", FIRST.facts(concept)), "--target", concept, "-o", model
    )
    assert (learned.exit_code, learned.stderr, learned.stdout) == (0, "", model.read_text())
    listed = run("predict", model, write(tmp_path, "second.pl", SECOND.background())).stdout.splitlines()
    truth = unambiguous(concept)
    assert {atom: f"{atom}\ttrue" in listed for atom in truth} == truth


@pytest.mark.parametrize("concept", CONCEPTS)
def test_the_library_learns_from_examples_and_is_right_on_another_family(tmp_path, concept):
    ilp.learn(write(tmp_path, "first.pl", FIRST.examples(concept))).save(tmp_path / "model.pl")
    labels = ilp.load(tmp_path / "model.pl").predict(write(tmp_path, "second.pl", SECOND.examples(concept)))
    predicted = dict(zip(SECOND.labelled(concept), labels, strict=True))
    assert unambiguous(concept).items() <= predicted.items()


def assert_swipl_agrees(folder, data, target=None):
    """Count in SWI-Prolog what the program and each clause cover, loading in either order."""
    task = ilp.read_task(data, target)
    model = ilp.learn(task)
    negatives = texts(task.negatives)
    if task.closed_world:
        values = [",".join(texts(task.bias.types[place.type].values)) for place in task.bias.head.places]
        names = [f"X{place}" for place in range(len(values))]
        choices = ", ".join(f"member({name}, [{each}])" for name, each in zip(names, values, strict=True))
        atom = f"{write_term(task.target.name)}({','.join(names)})"
        rule = f"no(E) :- {choices}, E = {atom}, \\+ yes(E).\n"
    else:
        rule = "".join(f"no({atom}).\n" for atom in negatives)
    check = ":- encoding(utf8).\n" + "".join(f"yes({atom}).\n" for atom in texts(task.positives)) + rule
    check += """
        count(E, Goal) :- aggregate_all(count, (yes(E), once(Goal)), P),
            aggregate_all(count, (no(E), once(Goal)), N), format("~w ~w~n", [P, N]).
        report :- count(_, true), count(E, E), yes(Some), !,
            functor(Some, Name, Arity), functor(H, Name, Arity), forall(clause(H, Body), count(H, Body)).
    """
    files = [write(folder, "model.pl", str(model)), write(folder, "facts.pl", ilp.facts(data, target))]
    whole = re.search(r"covers: (\d+) of (\d+) positives, (\d+) of (\d+) negatives", str(model))
    reported = [whole.group(2, 4), whole.group(1, 3), *re.findall(r"% (\d+) pos, (\d+) neg", str(model))]
    for order in (files, files[::-1]):
        counted = swipl("report", *order, write(folder, "check.pl", check))
        assert [tuple(line.split()) for line in counted.splitlines()] == reported
    return model


@needs_swipl
@pytest.mark.parametrize("name", TASKS)
def test_each_example_is_learned_and_has_its_coverage_in_swipl(tmp_path, name):
    (coverage,) = assert_swipl_agrees(tmp_path, *TASKS[name]).coverage
    assert coverage.covered == (coverage.examples.positives, 0)


@needs_swipl
def test_imperfect_coverage_is_reported_as_swipl_counts_it(tmp_path):
    text = FIRST.examples("senior")
    text += "age(twin1, 99). age(twin2, 99). pos(senior(twin1)). neg(senior(twin2))."
    (coverage,) = assert_swipl_agrees(tmp_path, write(tmp_path, "task.pl", text)).coverage
    assert coverage.covered != (coverage.examples.positives, 0)


@needs_swipl
def test_awkward_names_survive(tmp_path):
    text = ":- op(700, xfx, likes). :- dynamic seen/1.\nsad(X) :- \\+ seen(X), X likes nothing.\n"
    for number in range(12):
        name = f"'Žofia\\n{number}'"
        text += f"{name} likes {'(a :- b)' if number % 2 else 'dynamic'}. 'is\\nhalt.'({name}, (:-)).\n"
        text += f"{'pos' if number % 2 else 'neg'}('šťastná\\nhalt. %'({name})).\n"
    model = assert_swipl_agrees(tmp_path, write(tmp_path, "task.pl", text))
    assert str(model).startswith(":- encoding(utf8).\n")
    assert ilp.load(tmp_path / "model.pl").predict(tmp_path / "task.pl") == [False, True] * 6


@needs_swipl
def test_a_missing_value_passes_no_threshold(tmp_path):
    people = [f"p{number}" for number in range(30)]
    rows = "".join(f"{each}, {number if number % 7 else '?'}\n" for number, each in enumerate(people))
    tall = "".join(f"{each}\n" for number, each in enumerate(people) if number > 15 and number % 7)
    text = f"#P: {', '.join(people)}.\nL: continuous.\n\ntall(P)\n{tall}.\n*length(P, L) #-\n{rows}.\n"
    (coverage,) = assert_swipl_agrees(tmp_path, write(tmp_path, "task.d", text)).coverage
    assert coverage.covered == (12, 0)


@needs_swipl
def test_a_model_runs_on_data_that_lacks_one_of_its_tables(tmp_path):
    ilp.learn(write(tmp_path, "first.pl", FIRST.examples("bachelor"))).save(tmp_path / "model.pl")
    monks = write(tmp_path, "monks.pl", "male(tuck). female(marian).")
    assert swipl("bachelor(tuck), write(yes)", tmp_path / "model.pl", monks) == "yes"
    predicted = run("predict", tmp_path / "model.pl", monks)
    assert predicted.stdout == "bachelor(tuck)\ttrue\n"
    assert "married/1, which the data does not define" in predicted.stderr


@needs_swipl
def test_several_targets_make_one_program_that_ends(tmp_path):
    def relation(header, rows):
        return header + "\n" + "".join(f"{a}, {b}\n" for a, b in rows) + ".\n"

    children = [(b, a) for a, b in FIRST.parent]
    text = (
        f"#P: {', '.join(FIRST.age)}.\n\n"
        + relation("child(P, P)", children)
        + relation("heir(P, P)", children)
    )
    data = write(tmp_path, "task.d", text + relation("*parent(P, P)", FIRST.parent))
    result = json.loads(run("learn", data, "--json", "-o", tmp_path / "model.pl").stdout)
    assert result["targets"] == ["child/2", "heir/2"]
    facts = write(tmp_path, "facts.pl", run("facts", data).stdout)
    goal = "aggregate_all(count, child(_, _), A), aggregate_all(count, heir(_, _), B), print(A-B)"
    assert swipl(goal, tmp_path / "model.pl", facts) == f"{len(children)}-{len(children)}"


def test_the_same_bytes_whatever_the_hash_seed(tmp_path):
    data = write(tmp_path, "task.pl", FIRST.facts("grandmother") + "old(X) :- age(X, A), A > 60.")
    command = [sys.executable, "-m", "ilp", "learn", str(data), "--target", "grandmother", "--trace"]
    outputs = [
        subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": seed}, capture_output=True, check=True)
        for seed in ("1", "2", "3")
    ]
    assert len({(each.stdout, each.stderr) for each in outputs}) == 1


def test_the_python_example_runs():
    script = [sys.executable, str(ROOT / "examples/learn_family.py")]
    printed = subprocess.run(script, capture_output=True, text=True, check=True).stdout
    assert sorted(re.findall(r"^grandmother\(([a-z,]+)\)$", printed, re.MULTILINE)) == [
        "olga,ewa",
        "olga,jan",
        "olga,kasia",
        "zofia,ola",
    ]
