import json
import os
import pickle
import subprocess
import sys

import pytest

import ilp
from ilp.data.files import write_atomically
from tests.tasks.support import ROOT, Family, run, write

FAMILY = Family("p", 1)
MODEL = "g(X, Z) :- parent(X, Y), parent(Y, Z).\n"
FACTS = "parent(a, b). parent(b, c). parent(c, d).\n"


@pytest.fixture
def model(tmp_path):
    return write(tmp_path, "model.pl", MODEL)


def test_version_says_whether_it_is_compiled():
    assert run("--version").stdout.startswith(
        f"ilp {ilp.__version__} ({'' if ilp.version.is_compiled() else 'not '}compiled"
    )


def test_importing_the_package_or_asking_for_help_imports_nothing_heavy():
    script = """if True:
        import sys, ilp, ilp.cli.main, ilp.cli.learning, ilp.learn.watch
        assert not {"numpy", "rich", "networkx"} & set(sys.modules)
        assert ilp.learn.__name__ == "learn" and callable(ilp.learn)
    """
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_trace_shows_the_gains_and_leaves_the_program_alone():
    command = ["learn", ROOT / "kb/daughter.pl", "--target", "daughter", "--gain", "bindings"]
    traced = run(*command, "--trace")
    assert traced.stdout == run(*command).stdout
    assert ["parent(B,", "A)", "2", "2", "2", "5.2877"] in [
        line.split() for line in traced.stderr.splitlines()
    ]
    step = json.loads(run(*command, "--trace", "--json").stdout)["trace"][0]
    assert (step["negatives"], step["chosen"]) == (23, ["parent(B, A)"])


def test_the_library_has_the_trace_whenever_it_is_read():
    model = ilp.learn(ROOT / "kb/trains.pl")
    assert model.trace == ilp.learn(ROOT / "kb/trains.pl", trace=True).trace != ()
    assert pickle.loads(pickle.dumps(model)).trace == model.trace


def test_the_trace_shows_why_nothing_was_learned(tmp_path):
    result = run("learn", write(tmp_path, "task.pl", "p(a). p(b). pos(t(a)). neg(t(b))."), "--trace")
    assert (result.exit_code, result.stderr.split()[:3]) == (1, ["t(A)", ":-", "true."])


def test_a_background_neither_prints_nor_starts_its_script(tmp_path):
    script = ":- write(hello), nl.\n:- initialization(main).\nmain :- halt.\n"
    result = run("learn", write(tmp_path, "task.pl", script + FAMILY.examples("senior")))
    assert (result.exit_code, result.stdout[:5]) == (0, "% ilp")


def test_a_closed_world_with_nothing_false_is_pointed_out(tmp_path):
    assert "no negative example" in run("learn", write(tmp_path, "task.pl", "q(a). p(a)."), "-t", "p").stderr


def test_json_has_the_clauses_and_their_coverage():
    result = json.loads(run("learn", ROOT / "kb/trains.pl", "--json", "--seed", 7).stdout)
    assert [(each["positives"], each["negatives"]) for each in result["clauses"]] == [(5, 0)]
    assert (result["method"], result["settings"]["seed"], result["targets"]) == ("auto", 7, ["eastbound/1"])
    assert result["clauses"][0]["clause"] in result["program"]


def test_negation_and_constants_can_be_switched_off(tmp_path):
    bachelors = write(tmp_path, "bachelors.pl", FAMILY.examples("bachelor"))
    assert "\\+" in run("learn", bachelors).stdout
    assert "\\+" not in run("learn", bachelors, "--no-negation").stdout
    colours = ["red", "green", "blue"] * 4
    text = "".join(
        f"hue(o{n}, {c}). {'pos' if c == 'red' else 'neg'}(t(o{n})).\n" for n, c in enumerate(colours)
    )
    assert "red" in run("learn", write(tmp_path, "hues.pl", text)).stdout
    assert run("learn", tmp_path / "hues.pl", "--no-constants").exit_code == 1


def test_positives_alone_do_not_give_everything(tmp_path):
    text = FAMILY.background() + "".join(f"pos({atom}).\n" for atom in FAMILY.true("grandmother"))
    labels = FAMILY.labelled("grandmother")
    data = write(tmp_path, "task.pl", text)
    assert ilp.learn(data).predict(data, examples=labels) == list(labels.values())


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("pos(t(a)). neg(t(b)).", "there is no background predicate"),
        (
            "p(a). p(b). p(c). p(d). pos(t(a)). neg(t(b)). pos(t(c)). neg(t(d)).",
            "fits its 2 positive and 2 negative examples, using p/1",
        ),
        (
            ":- modeh(t(+x)). :- modeb(p(+y)). p(a). pos(t(a)). neg(t(b)).",
            "no background predicate takes the arguments",
        ),
    ],
)
def test_nothing_learned_is_status_1_with_a_reason(tmp_path, text, reason):
    result = run("learn", write(tmp_path, "task.pl", text), "-o", tmp_path / "model.pl")
    assert (result.exit_code, result.stdout, (tmp_path / "model.pl").exists()) == (1, "", False)
    assert reason in result.stderr


def test_a_missing_file_is_status_2(tmp_path):
    for command in (["learn"], ["facts"], ["predict", tmp_path / "gone.pl"]):
        result = run(*command, tmp_path / "gone.pl")
        assert (result.exit_code, result.stdout) == (2, "")
        assert "gone.pl: no such file" in result.stderr


def test_faults_in_the_background_are_reported_and_not_fatal(tmp_path):
    rules = "odd(X) :- nonvar(X), ( X == p1 -> throw(oops) ; X == p2 -> odd(X) ; female(X) )."
    result = run("learn", write(tmp_path, "task.pl", FAMILY.examples("senior") + rules))
    assert result.exit_code == 0
    assert "odd/1: 1 call raised an error and 1 call ran out of budget" in result.stderr


def test_an_interrupt_gives_the_program_so_far():
    def interrupt(progress):
        if progress.clauses:
            raise KeyboardInterrupt

    with pytest.warns(ilp.IlpWarning, match="interrupted"):
        model = ilp.learn(ROOT / "kb/reach.pl", target="reach", on_progress=interrupt)
    assert (model.summary()["stopped"], model.coverage[0].covered) == ("interrupt", (10, 0))


def test_a_timeout_before_the_first_clause_says_so():
    result = run("learn", ROOT / "kb/trains.pl", "--timeout", "1e-9")
    assert result.exit_code == 1
    assert "before the time limit" in result.stderr


@pytest.mark.parametrize(
    "options", [{"method": "magic"}, {"negatoin": False}, {"timeout": -1}, {"seed": "x"}]
)
def test_a_wrong_option_is_named(options):
    with pytest.raises(ilp.IlpError, match=next(iter(options))):
        ilp.learn(ROOT / "kb/trains.pl", **options)


def test_a_task_can_be_used_again():
    task = ilp.read_task(ROOT / "kb/trains.pl")
    model = ilp.learn(task)
    assert model.predict(task) == [True] * 5 + [False] * 5
    assert str(ilp.learn(task)) == str(model)


def test_output_never_replaces_an_input(tmp_path):
    data = write(tmp_path, "task.pl", FAMILY.examples("senior"))
    for command in ("learn", "facts"):
        assert run(command, data, "-o", data).exit_code == 2
    assert data.read_text() == FAMILY.examples("senior")


def test_a_failed_write_leaves_the_old_file(tmp_path, model, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ilp.InputError, match="No space"):
        write_atomically(model, "new.")
    assert (model.read_text(), list(tmp_path.iterdir())) == (MODEL, [model])


def test_predict_keeps_the_examples_order_and_explains(tmp_path, model):
    data = write(tmp_path, "data.pl", FACTS + "neg(g(a,b)). pos(g(a,c)). example(g(b,d)). pos(g(a,d)).")
    result = run("predict", model, data, "--explain")
    rule = "g(A, B) :- parent(A, C), parent(C, B)."
    assert [line.split("\t") for line in result.stdout.splitlines()] == [
        ["g(a,b)", "false", "no clause proves it"],
        ["g(a,c)", "true", rule],
        ["g(b,d)", "true", rule],
        ["g(a,d)", "false", "no clause proves it"],
    ]
    assert result.stderr == "2 of 3 right (66.67%)\n"
    assert (
        run("predict", model, data, "-e", "g(b, d)", "-e", "g(d, b)").stdout
        == "g(b,d)\ttrue\ng(d,b)\tfalse\n"
    )


def test_predict_does_not_see_the_targets_own_facts(tmp_path, model):
    result = json.loads(
        run("predict", model, write(tmp_path, "data.pl", FACTS + "g(d,a). g(a,c)."), "--json").stdout
    )
    rows = [tuple(each.values()) for each in result["predictions"]]
    assert rows == [("g(d,a)", False, True), ("g(a,c)", True, True), ("g(b,d)", True, False)]


def test_predict_lists_rightly_where_negation_comes_first(tmp_path):
    model = ilp.load(write(tmp_path, "model.pl", "leaf(X) :- \\+ parent(X, _)."))
    assert [each.example.args for each in model.explain(write(tmp_path, "data.pl", FACTS))] == [("d",)]


def test_predict_lists_a_recursive_concept_over_many_individuals(tmp_path):
    model = ilp.load(write(tmp_path, "model.pl", "a(X, Y) :- p(X, Y).\na(X, Y) :- p(X, Z), a(Z, Y)."))
    data = write(tmp_path, "data.pl", "".join(f"p(a{n}, b{n}). p(b{n}, c{n}).\n" for n in range(1000)))
    assert model.predict(data) == [True] * 3000


def test_predict_takes_the_test_cases_of_a_foil_file():
    assert ilp.learn(ROOT / "examples/last.d").predict(ROOT / "examples/last.d") == [True, False, False]


def test_predict_refuses_examples_of_another_predicate(tmp_path, model):
    result = run("predict", model, write(tmp_path, "data.pl", FACTS + "pos(h(a))."))
    assert (result.exit_code, result.stderr) == (
        2,
        "error: the model predicts g/2, but the examples are of h/1\n",
    )


def test_a_proof_that_goes_wrong_proves_nothing_even_under_negation(tmp_path):
    model = ilp.load(write(tmp_path, "model.pl", "t(X) :- \\+ bad(X)."))
    data = write(
        tmp_path, "data.pl", "bad(1) :- throw(oops). bad(2) :- bad(2). pos(t(1)). pos(t(2)). pos(t(3))."
    )
    with pytest.warns(ilp.IlpWarning, match="2 of 3 examples"):
        assert model.predict(data) == [False, False, True]


@pytest.mark.parametrize("program", [":- {goal}.\n" + MODEL, "g(_, _) :- {goal}.\n"])
def test_a_model_runs_in_the_sandbox(tmp_path, program):
    marker = tmp_path / "written"
    goal = f"catch((open('{marker.as_posix()}', write, S), close(S)), _, true), halt(3)"
    model = write(tmp_path, "model.pl", program.format(goal=goal))
    result = run("predict", model, write(tmp_path, "data.pl", FACTS + "pos(g(a,c))."))
    assert "sandbox" in result.stderr
    assert not marker.exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("% ilp relational model, format 2\nwho knows", "has format 2, and this ilp reads format 1"),
        ("% ilp quantum model, format 1\n", "does not know quantum models"),
        ("% nothing here\n", "has no clause"),
        ("g(X :- a.", "syntax error"),
    ],
)
def test_a_file_that_is_no_model_is_refused(tmp_path, text, cause):
    with pytest.raises(ilp.IlpError, match=cause):
        ilp.load(write(tmp_path, "model.pl", text))


def test_facts_leave_out_the_target_and_group_the_rest(tmp_path, model):
    data = write(tmp_path, "data.pl", ":- dynamic none/1.\np(a). g(a, b). q(X) :- p(X). p('B').")
    expected = ":- dynamic none/1.\n\np(a).\np('B').\n\nq(A) :-\n    p(A).\n"
    assert (
        run("facts", data, "--target", "g").stdout == run("facts", data, "--model", model).stdout == expected
    )
    assert json.loads(run("facts", data, "--target", "g", "--json").stdout) == {"program": expected}


@pytest.mark.parametrize("command", ["learn", "facts", "bias"])
@pytest.mark.parametrize("directive", ["[more]", "include(more)", "ensure_loaded(more)"])
def test_a_file_that_the_background_loads_is_not_written_over(tmp_path, command, directive):
    more = write(tmp_path, "more.pl", FACTS)
    task = write(tmp_path, "task.pl", f":- {directive}.\npos(g(a, c)).\npos(g(b, d)).\nneg(g(a, b)).\n")
    assert "one of the input files" in run(command, task, "-o", more).stderr
    assert more.read_text() == FACTS
