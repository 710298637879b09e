import pytest

import ilp
from ilp.logic.terms import Indicator
from tests.tasks.support import spelled, task_of, texts, write

FACTS = "parent(a, b). parent(b, c). parent(c, d).\n"


def test_examples_keep_their_order_and_come_once(tmp_path):
    task = task_of(
        tmp_path, FACTS + "pos(g(b,d)). neg(g(a,b)). pos(g(a,c)). pos(g(b,d)). pos(g(1,1)). neg(g(1,1.0))."
    )
    assert (texts(task.positives), texts(task.negatives)) == (
        ["g(b,d)", "g(a,c)", "g(1,1)"],
        ["g(a,b)", "g(1,1.0)"],
    )
    assert not task.closed_world


def test_positives_alone_leave_the_world_open_unless_it_is_closed(tmp_path):
    assert not task_of(tmp_path, FACTS + "pos(g(a,c)).").closed_world
    assert not task_of(tmp_path, FACTS + "pos(g(a,c)).", "g").closed_world
    assert task_of(tmp_path, FACTS + "pos(g(a,c)).", closed_world=True).closed_world


@pytest.mark.parametrize("name", ["g", "g/2", " g / 2 ", "'g'/2"])
def test_plain_facts_leave_the_background(tmp_path, name):
    task = task_of(tmp_path, FACTS + "g(a,c). g(b,d).", name)
    assert (texts(task.positives), task.closed_world) == (["g(a,c)", "g(b,d)"], True)
    assert list(task.background.clauses(Indicator("g", 2))) == []
    assert task.bias.types[task.bias.head.places[0].type].values == ("a", "b", "c", "d")


def test_facts_of_the_target_beside_examples_are_never_negatives(tmp_path):
    task = task_of(tmp_path, FACTS + "g(b,d). g(a,c). pos(g(a,c)).", closed_world=True)
    assert (texts(task.positives), texts(task.known_true)) == (["g(a,c)"], ["g(b,d)"])
    assert list(task.background.clauses(task.target)) == []


def test_facts_of_one_predicate_in_two_files_add_up(tmp_path):
    files = [
        write(tmp_path, "a.pl", "p(a). q(a). pos(t(a))."),
        write(tmp_path, "b.pl", "p(b). q(b). neg(t(b))."),
    ]
    assert ilp.facts(files).split() == ["p(a).", "p(b).", "q(a).", "q(b)."]


def test_rules_may_give_the_examples(tmp_path):
    rule = " :- parent(X, Y), parent(Y, Z)."
    assert texts(task_of(tmp_path, f"pos(g(X, Z)){rule}\n{FACTS}").positives) == ["g(a,c)", "g(b,d)"]
    assert texts(task_of(tmp_path, f"g(X, Z){rule}\n{FACTS}", "g").positives) == ["g(a,c)", "g(b,d)"]


def test_a_predicate_defined_through_the_target_is_left_out(tmp_path):
    task = task_of(tmp_path, FACTS + "g(a,c). h(X) :- \\+ g(X,_). k(X) :- h(X).", "g")
    assert [mode.name for mode in task.bias.body] == ["parent", "g"]
    assert "h/1, k/1" in task.warnings[0]


def test_modes(tmp_path):
    task = task_of(
        tmp_path,
        """:- modeh(1, good(+car)).
        :- modeb(*, load(+car, #shape, -int)), modeb(2, colour(+car, red)).
        modeb(near(+car, -car)).
        load(a, box, 1). colour(a, red). near(a, b). unused(a). car(a). car(b). car(c).
        pos(good(a)).""",
    )
    modes = [(spelled(mode), mode.recall) for mode in task.bias.body]
    assert modes == [("load(+car,#shape,-int)", None), ("colour(+car,#=red)", 2), ("near(+car,-car)", None)]
    assert task.bias.types["=red"].constants == ("red",)
    assert task.bias.types["car"].values == ("a", "b", "c")


ALEPH = """:- modeh(1, t(+x)).  :- modeb(1, p(+x)).  :- modeb(1, q(+x)).  :- modeb(1, +x = [-y|-x]).
:- determination(t/1, p/1).  :- aleph_set(clauselength, 3).  :- set(noise, 2).  :- set(verbose, 0).
"""


def test_alephs_two_forms_agree(tmp_path):
    write(tmp_path, "bk.pl", "p(a). q(b).")
    write(tmp_path, "task.f", "t(a).")
    write(tmp_path, "task.n", "t(b).\nt(c).")
    write(tmp_path, "task.b", ALEPH + ":- [bk].")
    single = f""":- use_module(library(aleph)).
        :- if(current_predicate(use_rendering/1)). :- use_rendering(prolog). :- endif.
        :- aleph. {ALEPH}
        :- begin_bg. p(a). q(b). :- end_bg.
        :- begin_in_pos. t(a). :- end_in_pos. :- begin_in_neg. t(b). t(c). :- end_in_neg."""
    for task in (
        ilp.read_task(tmp_path / "task.b"),
        ilp.read_task(tmp_path / "task"),
        task_of(tmp_path, single),
    ):
        assert (texts(task.positives), texts(task.negatives)) == (["t(a)"], ["t(b)", "t(c)"])
        assert (list(map(spelled, task.bias.body)), task.bias.max_body) == (["p(+x)"], 2)
        assert task.settings == {"clauselength": 3, "noise": 2}
        assert not task.warnings


def test_contradictions_can_be_dropped(tmp_path):
    task = task_of(tmp_path, "pos(t(a)). pos(t(b)). neg(t(b)). neg(t(c)).", drop_contradictions=True)
    assert (texts(task.positives), texts(task.negatives)) == (["t(a)"], ["t(c)"])


@pytest.mark.parametrize(
    ("text", "target", "cause"),
    [
        ("pos(t(a)).\np(a b).", None, "task.pl:2:5: syntax error"),
        (FACTS, None, "no positive examples"),
        ("", None, "no positive examples"),
        ("neg(t(a)).", None, "no positive examples of t/1"),
        ("pos(tweety).", None, "pos(bird(tweety))"),
        (
            "pos(t(a)).\n\nneg(t(a)).",
            None,
            "task.pl:3: contradictory examples: t(a) is both positive and negative",
        ),
        ("\npos(t(Ann)).", None, "task.pl:2: the example t(Ann) is not ground"),
        ("t(a).\nt(X).", "t", "task.pl:2: the examples of t/1 cannot be listed"),
        ("pos(t(a)).\nneg(u(a)).", None, "task.pl:2: the examples are of several predicates (t/1, u/1)"),
        (
            FACTS,
            "parnet",
            "unknown target parnet: there are no facts or examples of it; did you mean parent/2?",
        ),
        (FACTS, "parent/3", "did you mean parent/2?"),
        (FACTS + "parent(a).", "parent", "give its arity"),
        ("pos(length([], 0)).", None, "length/2 is built in"),
        (":- modeb(0, p(+a)).", None, "task.pl:1: a mode's recall"),
        ("rain.", "rain", "has no arguments"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, target, cause):
    with pytest.raises(ilp.IlpError) as raised:
        task_of(tmp_path, text, target)
    assert cause in str(raised.value)


def test_a_background_cannot_write_a_file(tmp_path):
    marker = tmp_path / "written"
    with pytest.raises(ilp.IlpError):
        task_of(tmp_path, f":- open('{marker.as_posix()}', write, S), close(S).\npos(t(a)).")
    assert not marker.exists()


@pytest.mark.parametrize("given", [["T.B"], ["T"], ["."], ["T.B", "T.F", "T.N"]])
def test_alephs_suffixes_may_be_in_capitals(tmp_path, given):
    for name, text in {"T.B": ":- modeh(1, t(+x)).\nq(a).", "T.F": "t(a).", "T.N": "t(b)."}.items():
        (tmp_path / name).write_text(text)
    task = ilp.read_task([tmp_path / name for name in given])
    assert [[atom.args for atom in atoms] for atoms in (task.positives, task.negatives)] == [
        [("a",)],
        [("b",)],
    ]
