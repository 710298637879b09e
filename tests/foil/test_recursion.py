"""Recursive programs must be right beyond their examples, and must end."""

from functools import cache
from itertools import permutations, product
from math import comb

import pytest

from ilp.learn.relational.problem import Problem
from ilp.learn.relational.relations import Database
from ilp.learn.relational.settings import FoilSettings
from ilp.learn.watch import Watch
from ilp.logic.clauses import Clause
from ilp.syntax.reader import read_term
from tests.foil.support import atoms, learn, lines, program, proved, task_of
from tests.oracle import needs_swipl, run_swipl


@cache
def ackermann(m, n):
    return n + 1 if m == 0 else ackermann(m - 1, 1 if n == 0 else ackermann(m, n - 1))


def relation(header, rows):
    return header + "\n" + "".join(",".join(map(str, row)) + "\n" for row in rows) + ".\n"


def numbers(top):
    return "*N: *0, *1, " + ", ".join(map(str, range(2, top + 1))) + ".\n\n"


def ackermann_task(folder):
    inputs = [*product(range(3), range(21)), (3, 0), (3, 1), (4, 0)]
    rows = [(m, n, ackermann(m, n)) for m, n in inputs if ackermann(m, n) <= 20]
    text = relation("ack(N,N,N) ##-", rows) + relation("*next(N,N)", [(k, k + 1) for k in range(20)])
    return task_of(folder, numbers(20) + text, name="ack.d")


def test_ackermann_holds_past_its_examples(tmp_path):
    learned = program(learn(ackermann_task(tmp_path))) + atoms("next", [(k, k + 1) for k in range(70)])
    assert proved(learned, "ack", [[2, 3], [3], range(70)]) == {(2, 3, 9), (3, 3, 61)}


@needs_swipl
def test_ackermann_computes_in_swipl(tmp_path):
    learned = program(learn(ackermann_task(tmp_path))) + atoms("next", [(k, k + 1) for k in range(70)])
    assert run_swipl(learned, "findall(X, ack(3, 3, X), Xs), print(Xs)") == ("[61]", "")


def test_binomial_coefficients(tmp_path):
    rows = [(n, m, comb(n, m)) for n in range(7) for m in range(n + 1)]
    wrong = [(n, m, k) for n, m, right in rows for k in range(1, 21) if k != right]

    def products(top):
        return [(a, b, a * b) for a in range(8) for b in range(top)]

    text = relation("choose(N,N,N) ##-", [*rows, (";",), *wrong]) + relation(
        "*times(N,N,N) ##-", products(21)
    )
    text += relation("*less1(N,N) #-", [(k + 1, k) for k in range(20)])
    learned = program(learn(task_of(tmp_path, numbers(140) + text, name="choose.d")))
    learned += atoms("times", products(40)) + atoms("less1", [(k + 1, k) for k in range(40)])
    assert proved(learned, "choose", [[7], range(8), range(40)]) == {(7, m, comb(7, m)) for m in range(8)}


LIST_RULES = """
parts([H|T], H, T).
join([], L, L).
join([H|T], L, [H|R]) :- join(T, L, R).
split(_, [], [], []).
split(P, [H|T], [H|L], R) :- H < P, split(P, T, L, R).
split(P, [H|T], L, [H|R]) :- H > P, split(P, T, L, R).
"""


def test_quicksort_from_tables_sorts_longer_lists_with_rules(tmp_path):
    lists = [list(each) for size in range(5) for each in permutations(range(4), size)]

    def name(items):
        return "[" + "".join(map(str, items)) + "]"

    def table(header, rows):
        return relation(header, [[name(x) if isinstance(x, list) else x for x in row] for row in rows])

    text = "*E: 0, 1, 2, 3.\n*L: *" + ", ".join(map(name, lists)) + ".\n\n"
    text += table("order(L,L) #-", [(each, sorted(each)) for each in lists])
    text += table("*parts(L,E,L) #--/-##", [(each, each[0], each[1:]) for each in lists[1:]])
    text += table("*join(L,L,L) ##-", [(a, b, a + b) for a, b in product(lists, repeat=2) if a + b in lists])
    splits = [
        (p, xs, [x for x in xs if x < p], [x for x in xs if x > p]) for p, xs in product(range(4), lists)
    ]
    text += table("*split(E,L,L,L) ##--", [row for row in splits if row[0] not in row[1]])
    task = task_of(tmp_path, text, name="sort.d")
    check = "check(L) :- findall(S, order([5, 9, 1, 7, 3, 8, 2], S), [L]), L == [1, 2, 3, 5, 7, 8, 9]."
    assert proved(program(learn(task)) + LIST_RULES + check + "\nok(yes) :- check(_).", "ok", [["yes"]])


def test_lists_through_rules_from_sparse_examples(tmp_path):
    text = """
        :- modeh(1, has(+list, +item)).  :- modeb(1, has(+list, +item)).
        :- modeb(1, first(+list, -item)).  :- modeb(1, rest(+list, -list)).
        first([H|_], H).  rest([_|T], T).
        pos(has([a, b], a)).  pos(has([c], c)).  pos(has([d, e, f], d)).  pos(has([g, h], h)).
        pos(has([i, j, k], j)).  pos(has([l, m, n], n)).  pos(has([o, p, q, r, s], s)).
        neg(has([a, b], c)).  neg(has([], a)).  neg(has([d, e, f], g)).  neg(has([o, p, q, r, s], a)).
    """
    assert lines(learn(task_of(tmp_path, text))) == [
        "has(A, B) :- first(A, B).",
        "has(A, B) :- rest(A, C), has(C, B).",
    ]


def test_without_tabling_no_recursion_goes_round_a_cycle(tmp_path):
    links = [(0, 1), (1, 2), (2, 3), (3, 0), (3, 4), (4, 5), (6, 0), (7, 8)]
    reach = set(links)
    for _ in links:
        reach |= {(a, d) for a, b in reach for c, d in links if b == c}
    named = [[f"n{node}" for node in row] for row in (*links, *sorted(reach))]
    background = atoms("link", named[: len(links)])
    induction = learn(
        task_of(tmp_path, background + atoms("reach", named[len(links) :]), "reach"), tabling=False
    )
    assert induction.clauses
    assert not any("reach" in line.partition(":-")[2] for line in lines(induction))


ORDERS = """
:- modeh(1, f(+n, +n)).  :- modeb(1, f(+n, +n)).
:- modeb(1, down(+n, -n)).  :- modeb(1, up(+n, -n)).  :- modeb(1, at_most(+n, -n)).
:- modeb(1, minus(+n, -n)).  :- modeb(1, halve(+n, -n)).
down(2, 1). down(1, 0).  up(0, 1). up(1, 2).  at_most(1, 1). at_most(1, 0).
minus(N, M) :- M is N - 1.
halve(N, M) :- N > 0, M is N // 2.
pos(f(2, 1)). neg(f(1, 1)).
"""


@pytest.mark.parametrize(
    ("clauses", "ends"),
    [
        (["down(A, C), f(C, B)"], True),
        (["f(A, B)"], False),
        (["f(B, A)"], False),
        (["f(C, B), down(A, C)"], False),
        (["down(A, C), f(B, C)"], False),
        (["down(A, C), up(C, D), f(D, B)"], False),
        (["down(A, C), f(C, B)", "up(A, C), f(C, B)"], False),
        (["down(A, C), up(B, D), f(C, D)", "down(B, D), f(A, D)"], True),
        (["down(A, C), up(B, D), f(C, D)", "up(A, C), down(B, D), f(C, D)"], False),
        (["at_most(A, C), f(C, B)"], False),
        (["down(A, C), at_most(C, D), f(D, B)"], True),
        (["minus(A, C), f(C, B)"], False),
        (["halve(A, C), f(C, B)"], True),
    ],
)
def test_which_recursions_end(tmp_path, clauses, ends):
    task = task_of(tmp_path, ORDERS)
    problem = Problem(task, Database(task.background, Watch()), FoilSettings())
    written = [Clause.from_term(read_term(f"f(A, B) :- {body}").term) for body in clauses]
    assert problem.termination.ends(written) == ends
