"""The classic cases of explanation-based learning, its guards, and speed-up learning."""

import sys

import pytest

import ilp
from ilp.logic.terms import arguments
from ilp.logic.unification import is_variant, resolver
from ilp.syntax.reader import read_term
from ilp.syntax.writer import write_term
from tests.explain.theories import load
from tests.oracle import assert_agree, needs_swipl, run_swipl

both = pytest.mark.parametrize("method", ["regression", "structure"])
CUP = "cup(X) :- small(X), part(X, handle), part(X, W), concave(W), points_up(W)"
LIGHT_CUP = CUP.replace("small", "light")

THEORY = """
max(X, Y, X) :- X >= Y, !.
max(_, Y, Y).
sign(X, S) :- ( X > 0 -> S = pos ; X < 0 -> S = neg ; S = zero ).
f(X, Y) :- q(X, Z), !, r(Z, Y).
q(1, a). q(1, b). q(2, b). q(2, a).
r(a, Y) :- s(Y).
s(yes).
unmatched(X) :- \\+ q(X, Z), known(Z).
known(a) :- s(_).
pair(X, Y) :- kind(X), kind(Y).
kind(X) :- s(X).
retried(X) :- ( q(X, a), X > 5 ; q(X, b) ).
noun --> [N], { s(N) }.
sentence --> [the], noun.
parses(L) :- phrase(sentence, L).
many(X) :- findall(Y, q(X, Y), L), length(L, N), N > 1.
coloured(X) :- member(C, [a, z]), q(X, C).
applied(P, X) :- call(P, X).
typed(X) :- nonvar(X), known(X), \\+ number(X).
forked(X) :- once(( q(X, Z), s(Z) ; q(_, Z) )).
mem(X, [X|_]).
mem(X, [_|T]) :- mem(X, T).
:- op(700, xfx, likes).
X likes 'Café' :- kind(X).
"""
RULES = {
    "max(3, 2, M)": "max(X, Y, X) :- X >= Y",
    "max(1, 2, M)": r"max(X, Y, Y) :- \+ X >= Y",
    "max(1, 2, 2)": r"max(X, Y, Y) :- \+ (X = Y, X >= Y)",
    "sign(-2, S)": r"sign(X, neg) :- \+ X > 0, X < 0",
    "f(1, Y)": "f(X, Y) :- once(q(X, Z)), Z = a, s(Y)",
    "unmatched(3)": r"unmatched(X) :- \+ q(X, _), s(_)",
    "pair(yes, yes)": "pair(X, Y) :- s(X), s(Y)",
    "retried(X)": "retried(X) :- q(X, b)",
    "sentence([the, yes], [])": "sentence([the, N|Rest], Rest) :- s(N)",
    "parses([the, yes])": "parses([the, N]) :- s(N)",
    "many(1)": "many(X) :- findall(Y, q(X, Y), L), length(L, N), N > 1",
    "coloured(1)": "coloured(X) :- member(C, [a, z]), q(X, C)",
    "applied(kind, yes)": "applied(kind, X) :- s(X)",
    "typed(a)": r"typed(a) :- s(_), \+ number(a)",
    "forked(1)": "forked(X) :- once((q(X, Z), s(Z) ; q(_, Z)))",
    "mem(c, [a, b, c, d])": "mem(X, [_, _, X|_])",
    "member(c, [a, b, c, d])": "member(X, [_, _, X|_])",
    "yes likes X": "likes(X, 'Café') :- s(X)",
}


def assert_rules(learned, *expected):
    found = [clause.to_term() for clause in learned.clauses]
    assert len(found) == len(expected), learned
    assert all(is_variant(rule, read_term(text).term) for rule, text in zip(found, expected, strict=True)), (
        learned
    )


@both
@pytest.mark.parametrize(
    ("name", "goal", "operational", "expected"),
    [
        ("cup", "cup(obj1)", None, CUP),
        ("cup", "cup(obj1)", ["light/1"], LIGHT_CUP),
        (
            "safe_to_stack",
            "safe_to_stack(obj1, obj2)",
            None,
            "safe_to_stack(X, Y) :- volume(X, V), density(X, D), W is V * D, isa(Y, endtable), W < 5",
        ),
        ("praises", "praises(john, john)", None, "praises(X, X) :- vain(X), buys(X, C), trumpet(C)"),
        (
            "praises",
            "praises(john, john)",
            ["admires/2"],
            "praises(X, Y) :- admires(X, Y), buys(X, C), trumpet(C)",
        ),
    ],
)
def test_the_classic_cases(method, name, goal, operational, expected):
    assert_rules(ilp.generalize(ilp.example(name), goal, method=method, operational=operational), expected)


@both
@pytest.mark.parametrize("goal", RULES)
def test_arithmetic_negation_cuts_grammars_and_recursion(method, goal):
    assert_rules(ilp.generalize(load(THEORY), goal, method=method), RULES[goal])


@needs_swipl
def test_what_is_printed_loads_in_swi_prolog_and_answers_alike():
    goals = [goal for goal in RULES if not goal.startswith(("max(1", "member"))]
    program = ilp.generalize(load(THEORY), goals).trace + "q(1, a). q(1, b). q(2, b). q(2, a). s(yes).\n"
    assert run_swipl(program, "true") == ("", "")
    assert_agree([*(goal for goal in goals if "likes" not in goal), "f(2, Y)", "likes(X, Y)"], program)


def test_each_kind_of_criterion():
    theory = ilp.example("cup").read_text()
    for declaration in (
        "operational(light(_)).",
        "operational(light/1).",
        "operational(G) :- functor(G, light, _).",
    ):
        assert_rules(ilp.generalize(load(theory + declaration), "cup(obj1)"), LIGHT_CUP)
    assert_rules(ilp.generalize(load(theory + "operational(light(obj2))."), "cup(obj1)"), CUP)
    for operational in (lambda goal: goal.name == "light", "light/1, small/1", ["light"]):
        assert_rules(ilp.generalize(load(theory), "cup(obj1)", operational=operational), LIGHT_CUP)
    with pytest.raises(ilp.IlpError, match="no such predicate"):
        ilp.generalize(load(theory), "cup(obj1)", operational=["light/2"])


def test_the_target_concept_and_the_examples_facts_may_be_given():
    kb = load(
        "heavy(X, Y) :- weight(X, V), weight(Y, W), V > W.\nweight(feather, 0).\nweight(X, W) :- X = lead, W = 9."
    )
    learned = ilp.generalize(kb, "heavy(brick, feather)", facts="weight(brick, 3). colour(brick, red).")
    assert_rules(learned, "heavy(X, feather) :- weight(X, V), V > 0")
    assert [str(fact) for fact in learned.unused] == ["colour(brick,red)"]
    assert not kb.ask("current_predicate(colour/2)")
    assert_rules(
        ilp.generalize(load(THEORY), "pair(yes, yes)", target="pair(X, X)"), "pair(X, X) :- s(X), s(X)"
    )
    with pytest.raises(ilp.IlpError, match="not an example"):
        ilp.generalize(load(THEORY), "pair(yes, yes)", target="pair(no, _)")


def test_the_working_of_each_method():
    kb = ilp.KnowledgeBase(ilp.example("praises"))
    rows = list(ilp.generalize(kb, "praises(john, john)").rules[0].working.table())
    assert [row.goal.name for row in rows] == ["praises", "admires", "possesses", "instrument"]
    assert is_variant(
        rows[1].frontier.to_term(), read_term("praises(X, X) :- vain(X), possesses(X, C), instrument(C)").term
    )
    structure = ilp.generalize(kb, "praises(john, john)", method="structure").rules[0].working
    steps = structure.explanation.steps
    assert [resolver(structure.specific)(step.goal) for step in steps] == [step.instance for step in steps]
    assert not any(
        isinstance(value, str)
        for step in steps
        for value in arguments(resolver(structure.general)(step.goal))
    )


def test_all_proofs_and_several_examples_lose_the_subsumed_rules():
    kb = load("p(X) :- a(X), b(X).\np(X) :- a(X).\np(X) :- c(X).\na(1). b(1). c(2). c(3). d(1).")
    learned = ilp.generalize(kb, ["p(1)", "p(2)", "p(3)"], proofs="all")
    assert_rules(learned, "p(X) :- a(X)", "p(X) :- c(X)")
    assert len(learned.result.subsumed) == 2
    assert [str(fact) for fact in learned.unused] == ["d(1)"]


def test_a_rule_with_a_negation_does_not_subsume_its_instance():
    kb = load("p(X) :- \\+ q(X, _).\np(X) :- \\+ q(X, a).\nq(2, b).")
    assert len(ilp.generalize(kb, ["p(1)", "p(2)"]).clauses) == 2


def test_unused_facts():
    assert [str(fact) for fact in ilp.generalize(ilp.example("cup"), "cup(obj1)").unused] == [
        "color(obj1,red)",
        "owns(bob,obj1)",
        "part(obj1,bottom)",
    ]
    assert [str(fact) for fact in ilp.generalize(load(THEORY), "many(1)").unused] == ["s(yes)"]


def test_a_table_of_best_answers_is_not_unfolded():
    kb = load(":- table best(min).\nbest(X) :- q(X).\nq(2). q(1).\ncheap(X) :- best(X).")
    assert_rules(ilp.generalize(kb, "cheap(X)"), "cheap(X) :- best(X)")
    with pytest.raises(ilp.NothingLearned):
        ilp.generalize(kb, "best(X)")


def test_an_example_that_is_not_proved_has_a_report():
    with pytest.raises(ilp.NotProved) as raised:
        ilp.generalize(ilp.example("cup"), "cup(bowl)")
    assert "small(bowl)" in str(raised.value.why_not)


def test_what_the_example_says_nothing_of_does_not_hold():
    warnings = []
    kb = ilp.KnowledgeBase(on_warning=warnings.append).add(
        ilp.example("cup").read_text().replace(":- dynamic", "%")
    )
    with pytest.raises(ilp.NotProved):
        ilp.generalize(kb, "cup(bowl)")
    assert len(warnings) == 1 and "made_of/2" in warnings[0]
    assert not kb.ask("current_predicate(made_of/2)")
    with pytest.raises(ilp.PrologError, match="unknown procedure mug/1"):
        ilp.generalize(kb, "mug(obj1)")


def test_learned_rules_speed_up_integration():
    kb = ilp.KnowledgeBase(ilp.example("integration"))
    unseen = ["integral(5*x^4, F)", "integral(sin(x) + 2*x^7, F)", "integral(cos(x) + 1, F)"]
    before = [kb.once(goal) for goal in unseen]
    speed = ilp.generalize(kb, ["integral(3*x^2, _)", "integral(sin(x) + 4*x^3, _)"]).speed_up(unseen)
    assert len(speed.kept) == 2 and speed.after < speed.before / 2
    assert [kb.once(goal) for goal in unseen] == before
    assert sum(kb.engine.attempt(kb.goal(goal), kb.limits).inferences for goal in unseen) == speed.after


def test_a_rule_that_costs_more_than_it_saves_is_dropped():
    kb = ilp.KnowledgeBase(ilp.example("robot"))
    learned = ilp.generalize(kb, ["plan(hall, study, _)", "plan(hall, attic, _)"])
    short, long = learned.speed_up(
        ["plan(hall, study, _)", "plan(kitchen, shed, _)", "plan(hall, stairs, _)"]
    ).utilities
    assert short.kept and short.including < short.without
    assert not long.kept and long.including > long.without
    assert learned.rules == [short.rule]


def test_an_added_rule_changes_no_answer_in_another_mode():
    kb = load("p(X) :- \\+ q(X), r(X), r(X), r(X).\nr(a) :- s.\ns :- t.\nt :- true, true.\nq(b).")
    assert ilp.generalize(kb, "p(a)").speed_up(["p(a)"]).kept
    assert kb.ask("p(a)") and not kb.ask("p(X)")


@both
@pytest.mark.parametrize(
    ("program", "goal"),
    [
        ("r(0, z). r(N, s(X)) :- N > 0, M is N - 1, r(M, X).", "r({}, _)"),
        ("r(0, A, A) :- !. r(N, A, R) :- M is N - 1, r(M, [_|A], R).", "r({}, [], _)"),
        ("r(0, _). r(N, A) :- \\+ A = x, M is N - 1, r(M, [N|A]).", "r({}, [])"),
    ],
)
def test_the_work_is_linear_in_the_proof(method, program, goal):
    def calls(steps):
        count = 0

        def note(*_):
            nonlocal count
            count += 1

        sys.setprofile(note)
        try:
            ilp.generalize(kb, goal.format(steps), method=method)
        finally:
            sys.setprofile(None)
        return count

    kb = load(program)
    ilp.generalize(kb, goal.format(50))
    assert calls(300) < 4.5 * calls(75)


def test_a_proof_of_100_000_steps():
    learned = ilp.generalize(load("r(0, z). r(N, s(X)) :- N > 0, M is N - 1, r(M, X)."), "r(33333, _)")
    assert len(learned.rules[0].explanation.steps) == 100_000
    assert len(learned.clause.body) == 66_666
    assert write_term(learned.clause.head).count("s(") == 33_333


@pytest.mark.parametrize("method", ["regression", "structure"])
@pytest.mark.parametrize("example", ["p(a)", "q(X, f(X))"])
def test_a_cyclic_term_anywhere_in_the_proof_is_refused(method, example):
    kb = ilp.KnowledgeBase().add("p(X) :- r(X), Z = f(Z). q(X, Y) :- X = Y. r(a).")
    with pytest.raises(ilp.IlpError, match="contains itself"):
        ilp.generalize(kb, example, method=method)


def test_the_rules_are_not_saved_over_an_included_file(tmp_path):
    (tmp_path / "theory.pl").write_text(":- include(facts).\np(X) :- q(X).\n")
    (tmp_path / "facts.pl").write_text("q(a).\n")
    with pytest.raises(ilp.IlpError, match="part of the theory"):
        ilp.generalize(tmp_path / "theory.pl", "p(a)").save(tmp_path / "facts.pl")
    assert (tmp_path / "facts.pl").read_text() == "q(a).\n"
