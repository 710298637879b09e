"""The rules by which Aleph's tasks steer the search, and split variables."""

import pytest

import ilp
from ilp.syntax.writer import format_clause
from tests.foil.support import lines, task_of

TASK = """:- modeh(1, t(+x)).  :- modeb(1, a(+x)).  :- modeb(1, b(+x)).  :- modeb(1, c(+x)).  :- modeb(1, d(+x)).
:- set(i, 2).
pos(t(1)). pos(t(2)). pos(t(3)). neg(t(4)). neg(t(5)). neg(t(6)).
a(1). a(2). a(3).
b(1). b(2). b(3). b(4).
c(1). c(2). c(3). c(5).
d(1). d(2). d(3). d(4). d(5). d(6).
has(Goal, Goal).
has(Goal, (Left, Right)) :- has(Goal, Left) ; has(Goal, Right).
"""


def learned(folder, text, method="progol", **settings):
    warnings = []
    model = ilp.learn(task_of(folder, text), method, on_warning=warnings.append, **settings)
    return lines(model), warnings


@pytest.mark.parametrize(
    ("rules", "clause"),
    [
        ("", "t(A) :- a(A)."),
        ("prune((_ :- Body)) :- has(a(_), Body).", "t(A) :- b(A), c(A)."),
        ("prune((_ :- a(_))).", "t(A) :- b(A), c(A)."),
        ("false :- hypothesis(_, Body, _), has(a(_), Body).", "t(A) :- b(A), c(A)."),
        # A clause that breaks a constraint is still refined, even by a literal that keeps nothing out.
        ("aleph_false :- hypothesis(_, Body, _), \\+ has(d(_), Body).", "t(A) :- a(A), d(A)."),
        ("false :- hypothesis(_, _, [3, 0, L]), L < 3.", "t(A) :- a(A), b(A)."),
        ("a(7).\nfalse :- t(7).", "t(A) :- a(A), b(A)."),
        (":- set(evalfn, user).\ncost(_, [P, _, L], -P - L).", "t(A) :- a(A), b(A), c(A)."),
        (":- set(evalfn, user).\ncost((_ :- Body), _, 1) :- has(d(_), Body).", "t(A) :- a(A), d(A)."),
        ("cost(_, [_, _, L], C) :- C is -L.", "t(A) :- a(A)."),
        (
            ":- set(refine, user).\nrefine(false, t(_)).\nrefine(t(X), (t(X) :- X < 6)).\n"
            "refine((t(X) :- X < N), (t(X) :- X < M)) :- M is N - 1.",
            "t(A) :- A < 4.",
        ),
    ],
)
def test_a_tasks_rules_steer_the_search(tmp_path, rules, clause):
    assert learned(tmp_path, TASK.replace("a(1).", f"{rules}\na(1).")) == ([clause], [])


def test_an_error_in_such_a_rule_is_reported(tmp_path):
    clauses, warnings = learned(tmp_path, TASK + "prune(Clause) :- oops(Clause).")
    assert clauses == ["t(A) :- a(A)."]
    assert "prune/1" in warnings[0]
    assert "oops/1" in warnings[0]


def test_a_failure_names_the_constraint(tmp_path):
    with pytest.raises(ilp.NothingLearned, match="the task's aleph_false/0"):
        learned(tmp_path, TASK + "false :- a(1).")
    with pytest.raises(ilp.IlpError, match="cost/3"):
        learned(tmp_path, TASK, evalfn="user")


def test_other_methods_name_what_they_ignore(tmp_path):
    rules = "prune(_).\nfalse :- a(1).\n:- set(refine, user).\nrefine(_, _) :- fail."
    assert learned(tmp_path, TASK + rules, "foil") == (
        ["t(A) :- a(A)."],
        ["not honoured by foil: i, refine, prune/1, rules for false"],
    )


def test_a_predicate_with_a_mode_is_knowledge_whatever_its_name(tmp_path):
    text = ":- modeh(1, t(+x)). :- modeb(1, prune(+x)). :- modeb(1, cost(+x, #y, #y)).\n"
    text += "pos(t(1)). pos(t(5)). neg(t(3)).\nprune(X) :- X < 2.\ncost(X, a, b) :- X > 4.\n"
    assert learned(tmp_path, text) == (["t(A) :- prune(A).", "t(A) :- cost(A, a, b)."], [])


def test_split_variables_get_past_a_coincidence_in_the_seed(tmp_path):
    text = ":- modeh(1, t(+x, +x)). :- modeb(*, e(+x, -x)). :- set(i, 2).\ne(1, 1). e(2, 3). e(3, 4). e(5, 6). e(6, 7).\n"
    text += "pos(t(1, 1)). pos(t(2, 4)). pos(t(5, 7)). neg(t(2, 3)). neg(t(2, 2)). neg(t(3, 7)).\n"
    assert learned(tmp_path, text, minpos=3, splitvars=True)[0] == ["t(A, B) :- e(A, C), e(C, B)."]
    for extra, first in ((":- set(splitvars, true).", "e(A, C), e(C, B)"), ("", "e(A, A)")):
        warnings = []
        model = ilp.learn(task_of(tmp_path, text + extra), "progol", trace=True, on_warning=warnings.append)
        assert first in format_clause(model.trace[1].clause, one_line=True)
        assert not warnings


@pytest.mark.parametrize("first", [":- modeh(1, t(+x, #y)).", "modeb(*,\n  q(+x, #y))."])
def test_a_task_whose_first_mode_has_a_constant_can_be_queried(tmp_path, first):
    (tmp_path / "task.pl").write_text(f"{first}\nq(1, a).\n")
    assert [answer["Y"] for answer in ilp.KnowledgeBase(tmp_path / "task.pl").query("q(1, Y)")] == ["a"]
    assert not [*ilp.KnowledgeBase().add("mode(fast). % #1").query("current_op(_, _, #)")]


ONE_FILE = """:- use_module(library(aleph)).
:- aleph.
:- modeh(1, t(+x)).  :- modeb(1, q(+x, #y)).  :- determination(t/1, q/2).  :- commutative(q/2).
:- begin_bg.
q(1, a). q(2, a). q(3, b).
:- end_bg.
:- begin_in_pos.
t(1).
t(X) :- X is 1 + 1.
:- end_in_pos.
:- begin_in_neg.
t(3).
:- end_in_neg.
r(1).
"""


def test_a_task_in_one_file_is_consulted_with_its_examples_apart(tmp_path):
    (tmp_path / "task.pl").write_text(ONE_FILE)
    kb = ilp.KnowledgeBase(tmp_path / "task.pl")
    found = {goal: [each["X"] for each in kb.query(goal)] for goal in ("pos(t(X))", "neg(t(X))", "r(X)")}
    assert list(found.values()) == [[1, 2], [3], [1]]
    assert not [*kb.query("current_predicate(t/1)")]


def test_rules_may_call_alephs_helpers(tmp_path):
    rules = "prune(Clause) :- clause_to_list(Clause, [_|Goals]), aleph_delete(a(_), Goals, _)."
    assert learned(tmp_path, TASK + rules) == (["t(A) :- b(A), c(A)."], [])


def test_a_background_that_draws_numbers_gives_the_same_program_again(tmp_path):
    text = (
        ":- modeh(1, t(+x)). :- modeb(1, above(+x, #y)). :- lazy_evaluate(above/2).\npos(t(2)). neg(t(-1)).\n"
    )
    text += "above(X, Y) :- ( var(Y) -> aleph_random(Y) ; X > Y ).\n"
    first = learned(tmp_path, text)
    assert first[0][0].startswith("t(A) :- above(A, 0.")
    assert learned(tmp_path, text) == first
