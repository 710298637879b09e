"""Proof trees, SLD trees and why-not reports, on programs whose trees are known."""

import json
import re

import networkx as nx
import pytest

import ilp
from ilp.proof.proofs import Reason
from ilp.proof.sld import Status
from ilp.proof.why_not import Cause, End
from ilp.syntax.writer import write_term
from tests.explain.theories import load

PROGRAM = """\
q(1). q(2). q(3).
r(1).
first(X) :- q(X), \\+ r(X), !.
first(none).
sign(X, S) :- ( X > 0 -> S = pos ; S = other ).
either(X) :- ( r(X), X > 1 ; q(X) ).
safe(X, Y) :- catch(Y is 1 / X, _, Y = infinite).
greeting --> [hello], name.
name --> [world].
:- dynamic counter/1, empty/1.
counter(0).
next(N) :- retract(counter(M)), N is M + 1, assertz(counter(N)), write(N).
twice(A, B) :- next(A), next(B).
broken(X) :- q(X), X > _.
left(X) :- left(X).
left(1).
"""
GRAPH = "edge(a, b). edge(b, c). edge(c, a). edge(c, d). edge(b, a). edge(e, a).\n"


@pytest.fixture(scope="module")
def kb():
    return load(PROGRAM)


def shape(proof):
    """Write a proof as `goal@line[children]`."""
    line = f"@{proof.source.line}" if proof.source else ""
    children = f"[{' '.join(map(shape, proof.children))}]" if proof.children else ""
    return re.sub(r"_G\d+", "_", write_term(proof.goal)) + line + children


@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        ("first(X)", r"first(2)@3[q(2)@1 \+r(2) !]"),
        ("sign(0, S)", r"sign(0,other)@5[0>0->other=pos;other=other[\+0>0 other=other]]"),
        ("either(X)", "either(1)@6[r(1),1>1;q(1)[q(1)@1]]"),
        ("call(q, 2)", "call(q,2)[q(2)@1]"),
        ("phrase(name, L)", "phrase(name,[world])[name([world],[])@9[[world]=[world]]]"),
        ("findall(X, q(X), L)", "findall(X,q(X),[1,2,3])"),
        (r"\+ r(f(X)), X = 1", r"\+r(f(_)),1=1[\+r(f(_)) 1=1]"),
    ],
)
def test_a_proof_has_each_goal_with_its_line(kb, goal, expected):
    assert shape(kb.explain(goal).tree) == expected


def test_a_proof_goes_through_recoveries_and_maplist(kb):
    assert shape(kb.explain("safe(0, Y)").tree.children[0].children[0]) == "infinite=infinite"
    assert [
        node.source.line
        for node in kb.explain("maplist(q, [3, 1])").tree.nodes()
        if node.source and node.source.name.name == "q"
    ] == [1, 1]


def test_several_answers_each_have_a_proof(kb):
    explanation = kb.explain("q(X)", limit=5)
    assert explanation.answers == [{"X": 1}, {"X": 2}, {"X": 3}]
    assert [proof.source.number for proof in explanation.trees] == [1, 2, 3]


def test_explaining_changes_nothing_and_writes_nothing(kb, capsys):
    assert kb.explain("twice(A, B)").answers == [{"A": 1, "B": 2}]
    assert [write_term(each.goal) for each in kb.explain("twice(1, 3)").tree.failures()][-1] == "3 is 1+1"
    assert kb.explain("next(N), counter(M)").tree.children[1].source.number == 0
    assert kb.explain("counter(M), next(_)").tree.children[0].source.line == 11
    assert list(kb.query("counter(N)")) == [{"N": 0}]
    assert capsys.readouterr().out == ""


def test_an_error_names_its_clause_and_a_loop_its_predicate(kb):
    with pytest.raises(ilp.PrologError, match=r":14: in a clause of broken/1: .*instantiated"):
        kb.explain("broken(X)")
    with pytest.raises(ilp.BudgetExceeded, match="inferences"):
        kb.explain("left(X)", max_inferences=10_000)


@pytest.mark.parametrize(
    "recursion", ["path(X, Z), edge(Z, Y)", "edge(X, Z), path(Z, Y)", "path(X, Z), path(Z, Y)"]
)
def test_tabled_proofs_are_finite_and_well_founded(recursion):
    kb = load(f":- table path/2.\npath(X, Y) :- {recursion}.\npath(X, Y) :- edge(X, Y).\n{GRAPH}")
    explanation = kb.explain("path(X, Y)", limit=100)
    assert len(explanation.trees) == 16
    assert nx.is_directed_acyclic_graph(explanation.graph())
    for node in (node for proof in explanation.trees for node in proof.nodes()):
        assert node.reason is (Reason.RULE if node.goal.name == "path" else Reason.FACT)
        assert all(below.goal != node.goal for child in node.children for below in child.nodes())
        ends = [child.goal.args for child in node.children] or [node.goal.args]
        assert (ends[0][0], ends[-1][1]) == node.goal.args
    assert not kb.explain("path(a, e)")
    assert "edge(a, e)" in str(kb.explain("path(a, e)"))


def test_the_best_answer_of_a_table_has_a_proof():
    kb = load(
        f":- table far(_, _, min).\nfar(X, Y, N) :- far(X, Z, M), edge(Z, Y), N is M + 1.\nfar(X, Y, 1) :- edge(X, Y).\n{GRAPH}"
    )
    goals = [write_term(node.goal) for node in kb.explain("far(a, d, N)").tree.nodes()]
    assert goals[:3] == ["far(a,d,3)", "far(a,c,2)", "far(a,b,1)"]


def test_a_modules_goals_have_their_own_names(tmp_path):
    (tmp_path / "m.pl").write_text(
        ":- module(m, [top/1]).\ntop(X) :- inner(X), \\+ other(X), member(X, [1]).\ninner(1).\nother(2).\n"
    )
    kb = ilp.KnowledgeBase(tmp_path / "m.pl")
    assert shape(kb.explain("top(X)").tree) == r"top(1)@2[m:inner(1)@3 \+m:other(1) member(1,[1])]"
    assert "\N{RATIO}" not in str(kb.explain("top(2)")) + str(kb.explain("top(X)", sld=True))
    assert "m:inner(A),\n    \\+ m:other(A)" in str(ilp.generalize(kb, "top(X)"))


def test_an_sld_tree_has_resolvents_unifiers_failures_and_cut_branches(kb):
    tree = kb.explain("first(X)", sld=True).tree
    leaves = [
        (node.status, node.source and (node.source.name.name, node.source.number))
        for node in tree.root.nodes()
        if not node.children
    ]
    assert leaves == [
        (Status.FAILURE, None),
        (Status.CUT, None),
        (Status.FAILURE, None),
        (Status.SUCCESS, None),
        (Status.CUT, ("q", 3)),
        (Status.CUT, ("first", 2)),
    ]
    step = tree.root.children[0].children[1]
    assert [write_term(goal) for goal in step.goals] == ["\\+r(2)", "!"]
    assert [(name.name, value) for name, value in step.unifier] == [("X", 2)]


@pytest.mark.parametrize(
    ("goal", "lost"),
    [("between(1, 3, X), !", 1), ("between(1, 2, X), X > 1, !", 0), ("once(q(X)), r(X)", 2), ("q(X)", 0)],
)
def test_a_cut_loses_only_what_was_left(kb, goal, lost):
    assert [node.status for node in kb.explain(goal, sld=True).tree.root.nodes()].count(Status.CUT) == lost


def test_many_clauses_that_are_cut_off_share_a_branch():
    tree = load("").add_facts("n", [(n,) for n in range(50)]).explain("n(X), !", sld=True).tree
    assert [node.source and node.source.number for node in tree.root.children[1:]] == [*range(2, 12), None]


def test_an_infinite_search_is_bounded(kb):
    deep = kb.explain("left(X)", sld=True, depth=5)
    assert len(deep.answers) == 5 and "depth 5" in deep.tree.stopped
    assert "10 nodes" in kb.explain("repeat, fail", sld=True, size=10).tree.stopped
    # Whether the else branch is taken depends on the part that was not explored.
    for arrow in ("->", "*->"):
        assert not kb.explain(f"( left(2) {arrow} fail ; true )", sld=True, depth=5).answers


def test_an_sld_tree_ends_at_an_error(kb):
    tree = kb.explain("broken(X)", sld=True).tree
    assert isinstance(tree.error, ilp.PrologError)
    assert [node.status for node in tree.root.nodes()][2:] == [
        Status.ERROR,
        Status.UNEXPLORED,
        Status.UNEXPLORED,
    ]


def test_why_not_says_where_each_clause_stopped(kb):
    first, second = kb.explain("first(1)").tree.attempts
    assert (first.end, first.stop.cause, shape(first.stop.witness)) == (End.BODY, Cause.NEGATION, "r(1)@2")
    assert second.end is End.HEAD
    cut = load("p(X) :- X > 0, !, fail.\np(_).\n").explain("p(1)").tree
    assert [attempt.end for attempt in cut.attempts] == [End.BODY, End.CUT]
    assert [kb.explain(goal).tree.cause for goal in ("q(4)", "empty(_)", "1 > 2")] == [
        Cause.NO_FACT,
        Cause.NO_CLAUSE,
        Cause.BUILT_IN,
    ]


def test_why_not_reports_the_furthest_goal_and_its_other_tries(kb):
    stop = kb.explain("q(X), X > 1, r(X)").tree.attempts[0].stop
    assert [write_term(goal) for goal in (stop.goal, *stop.retries)] == ["r(2)", "r(3)"]


@pytest.mark.parametrize(
    "options", [{"goal": "first(X)"}, {"goal": "either(7)"}, {"goal": "first(X)", "sld": True}]
)
def test_the_forms_of_a_tree_agree(kb, options):
    explanation = kb.explain(options.pop("goal"), **options)
    graph, nodes = explanation.graph(), json.loads(json.dumps(explanation.to_json()))["nodes"]
    assert nx.is_arborescence(graph) and len(graph) > 3
    assert sorted(graph.edges) == sorted((node["id"], child) for node in nodes for child in node["children"])
    assert sorted(graph.edges) == sorted(
        (int(a), int(b)) for a, b in re.findall(r"^  n(\d+) -> n(\d+)", explanation.to_dot(), re.M)
    )
    assert all(node["label"] in str(explanation) for node in nodes)


def test_names_stay_text_in_dot():
    dot = load("p('\"]; evil [label=\"\\\\N &lt; <b>\\n').").explain("p(X)").to_dot()
    assert "evil" in dot and "&lt;" not in dot
    assert re.sub(r'"(\\.|[^"\\])*"', "TEXT", dot).splitlines()[5:] == [
        "  n0 [label=TEXT, color=TEXT, fillcolor=TEXT];",
        "}",
    ]


def test_a_large_tree_folds_and_loses_no_count():
    explanation = load("t(0). t(N) :- N > 0, M is N - 1, t(M), t(M).").explain("t(8)")
    lines = explanation.text(30, answers=False).splitlines()
    hidden = [
        int(count.replace(",", "")) for line in lines for count in re.findall(r"\.\.\. ([\d,]+) more", line)
    ]
    assert len(lines) - len(hidden) == 30
    assert 30 + sum(hidden) == len(list(explanation.tree.nodes()))
