"""Tabled predicates, against a closure computed by brute force and against SWI-Prolog."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ilp.engine.errors import BudgetExceeded, PrologError
from ilp.engine.limits import Limits
from ilp.logic.terms import Var
from ilp.syntax.reader import read_term
from ilp.syntax.writer import write_term
from tests.oracle import assert_agree, engine_with, needs_swipl

CLOSURES = [
    "p(X, Y) :- p(X, Z), e(Z, Y). p(X, Y) :- e(X, Y).",
    "p(X, Y) :- e(X, Y). p(X, Y) :- e(X, Z), p(Z, Y).",
    "p(X, Y) :- ( p(X, Z), p(Z, Y) ; e(X, Y) ).",
    "p(X, Y) :- step(X, Z), p(Z, Y). p(X, Y) :- e(X, Y). step(X, Y) :- p(X, Y).",
    "p(X, Y) :- p(X, Z), step(Z, Y). p(X, Y) :- e(X, Y). step(X, Y) :- p(X, Y).",
    ":- table q/2. p(X, Y) :- q(X, Y). q(X, Y) :- p(X, Z), e(Z, Y). q(X, Y) :- e(X, Y).",
    "p(X, _) :- X == none, !, fail. p(X, Y) :- true, !, ( e(X, Y) ; e(X, Z), p(Z, Y) ).",
    "p(X, Y) :- findall(Z, p(X, Z), Zs), nonvar(X), member(Z, Zs), e(Z, Y). p(X, Y) :- e(X, Y).",
]
NODES = st.integers(0, 5)


def answers(engine, goal, key=None):
    return sorted((tuple(found.values()) for found in engine.solve(read_term(goal).term)), key=key)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.sets(st.tuples(NODES, NODES), max_size=10), st.sampled_from(CLOSURES), st.booleans())
def test_closure_equals_brute_force(edges, rules, compiled):
    closure = set(edges)
    for middle in range(6):
        closure |= {(x, y) for x, z in closure for w, y in closure if z == w == middle}
    facts = "".join(f"e({x}, {y}).\n" for x, y in sorted(edges))
    engine = engine_with(f":- dynamic e/2.\n:- table p/2.\n{rules}\n{facts}", compiled=compiled)
    for start in range(6):
        assert answers(engine, f"p({start}, Y)") == sorted((y,) for x, y in closure if x == start)
    if "findall" not in rules:
        assert answers(engine, "p(X, Y)") == sorted(closure)


def test_a_call_from_further_in_sees_late_answers_after_its_clause_was_suspended():
    program = """
        :- table p/1, q/1.
        p(start).
        p(got(Y)) :- p(X), X == start, peek(Y).
        p(late) :- p(X), X == got(first).
        peek(Y) :- q(Y).
        q(first).
        q(second) :- p(X), X == late.
    """
    found = {write_term(each) for (each,) in answers(engine_with(program), "p(X)", key=repr)}
    assert found == {"start", "got(first)", "late", "got(second)"}


@needs_swipl
def test_modes_negation_and_errors():
    program = r"""
        :- table fib/2, short(_, _, min), best(_, lattice(longer/3)), even/1, odd/1, risky/1, s//0.
        fib(0, 1) :- !.
        fib(1, 1) :- !.
        fib(N, F) :- A is N - 1, B is N - 2, fib(A, X), fib(B, Y), F is X + Y.
        road(a, b, 5). road(b, c, 1). road(a, c, 9). road(c, a, 1).
        short(X, Y, D) :- road(X, Y, D).
        short(X, Y, D) :- short(X, Z, A), road(Z, Y, B), D is A + B.
        best(k, L) :- member(L, [[a], [a, b, c], [a, b]]).
        longer(A, B, C) :- length(A, M), length(B, N), ( M >= N -> C = A ; C = B ).
        even(0).
        even(N) :- odd(M), M < 9, N is M + 1.
        odd(N) :- even(M), N is M + 1.
        :- dynamic safe/0.
        risky(1).
        risky(2) :- risky(_), ( safe -> true ; throw(oops) ).
        s --> s, [a].
        s --> [].
    """
    goals = r"""
        fib(100, F)
        setof(Y-D, short(a, Y, D), L)
        best(k, L)
        setof(N, (between(0, 12, N), \+ even(N)), L)
        findall(X, risky(X), L)
        assertz(safe), setof(X, risky(X), L)
        abolish_all_tables, aggregate_all(count, odd(_), N)
        s([a, a, a], [])
    """
    assert_agree(goals, program)


def test_tables_follow_the_program_and_survive_a_spent_budget():
    engine = engine_with(":- table n/1.\nn(0).\nn(X) :- n(Y), top(T), Y < T, X is Y + 1.\ntop(500).")
    with pytest.raises(BudgetExceeded):
        engine.once(read_term("n(_)").term, Limits(inferences=200))
    assert len(answers(engine, "n(X)")) == 501
    engine.consult_text("n(-1).")
    assert min(found[Var("X")] for found in engine.solve(read_term("n(X)").term)) == -1


def test_a_loop_through_tnot_is_refused_and_not_answered_wrongly():
    rules = ":- table win/1.\nwin(X) :- move(X, Y), tnot(win(Y)).\n"
    assert answers(engine_with(rules + "move(1, 2). move(2, 3). move(3, 4)."), "win(X)") == [(1,), (3,)]
    engine = engine_with(rules + "move(a, b). move(b, a). move(b, c).")
    with pytest.raises(PrologError, match=r"win\(a\).*depends on its own negation"):
        answers(engine, "win(a)")
    assert answers(engine, "win(c)") == []


@needs_swipl
def test_incremental_tables_follow_assert_and_retract():
    program = """
        :- table reach/1 as incremental.
        :- dynamic edge/2 as incremental.
        reach(a).
        reach(Y) :- reach(X), edge(X, Y).
        edge(a, b).
    """
    goals = """
        setof(X, reach(X), L)
        assertz(edge(b, c)), setof(X, reach(X), L)
        reach(c), retract(edge(a, b)), setof(X, reach(X), L)
        assertz(edge(a, c)), reach(c), retractall(edge(_, _)), \\+ reach(c)
    """
    assert_agree(goals, program)
