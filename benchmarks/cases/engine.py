"""Loading and running Prolog, beside SWI-Prolog."""

import shlex
from functools import partial

from benchmarks.cases import checks
from benchmarks.suite.case import Case
from benchmarks.suite.contenders import command, library, repl

REVERSE = """app([], L, L).
app([H|T], L, [H|R]) :- app(T, L, R).
nrev([], []).
nrev([H|T], R) :- nrev(T, S), app(S, [H], R).
"""
CLOSURE = ":- table path/2.\npath(X, Y) :- edge(X, Y).\npath(X, Y) :- path(X, Z), edge(Z, Y).\n"


def running(bench, program, is_loading=False):
    """A program's goal binds N. If it `is_loading`, the job includes consulting the program."""
    text, goal, expected = program(bench.chance, bench.size)
    bench.write("program.pl", text)
    check, load = checks.is_just(expected), "ilp.KnowledgeBase('program.pl')"
    yield command(f"query program.pl -g {shlex.quote(goal)}", check)
    yield repl("program.pl", f"{goal}.", check)
    if is_loading:
        yield library("", f"{load}.once({goal!r})", check)
        yield bench.peers.swipl("true", f"consult(program), {goal}", check, "print(N)")
    else:
        yield library(f"kb = {load}", f"kb.once({goal!r})", check)
        yield bench.peers.swipl("consult(program)", goal, check, "print(N)")


def facts(chance, size):
    numbers = chance.integers(0, 10_000, size).tolist()
    text = "".join(f"fact(item{n}, kind{value % 100}, {value}).\n" for n, value in enumerate(numbers))
    return text, f"once(fact(item{size - 1}, _, N))", numbers[-1]


def terms(chance, size):
    numbers = chance.integers(0, 10_000, size).tolist()
    text = "".join(f"ring(d{n}, at(x, {value}), [a, b, {value}]).\n" for n, value in enumerate(numbers))
    return text, f"once(ring(d{size - 1}, at(_, N), _))", numbers[-1]


def rules(chance, size):
    numbers = chance.integers(0, 10_000, size).tolist()
    text = "".join(
        f"p({n}, [H|_], Y) :- q(H, Z), \\+ Z = a, Y is Z + {value}.\n" for n, value in enumerate(numbers)
    )
    return f"q(x, 0).\n{text}", f"once(p({size - 1}, [x], N))", numbers[-1]


def reversal(chance, size):
    items = chance.integers(0, 100, 30).tolist()
    loop = f"forall(between(1, {size}, _), nrev({items}, _))"
    return REVERSE, f"{loop}, once(nrev({items}, [N|_]))", items[-1]


def join(chance, size):
    """Paths of three steps in a graph where each node has four edges."""
    ends = [(n, (n + step) % size) for n in range(size) for step in chance.integers(1, 1000, 4).tolist()]
    text = "".join(f"edge(n{start}, n{end}).\n" for start, end in ends)
    return text, "aggregate_all(count, (edge(_, _A), edge(_A, _B), edge(_B, _)), N)", size * 4**3


def closure(chance, size):
    """Chains of 40 nodes, which have 780 paths each."""
    chains = chance.permutation(40 * size).reshape(size, 40).tolist()
    text = "".join(f"edge({chain[n]}, {chain[n + 1]}).\n" for chain in chains for n in range(39))
    return CLOSURE + text, "aggregate_all(count, path(_, _), N)", 780 * size


def updates(chance, size):
    start = chance.integers(1000)
    goal = f"forall(between({start + 1}, {start + size}, _I), assertz(seen(_I, a)))"
    return ":- dynamic seen/2.\n", f"{goal}, aggregate_all(count, retract(seen(_, _)), N)", size


def writing(chance, size):
    text = f"term(N, f(N, 'A b', [x, {chance.integers(1000)}|_], 1 + 2 * y)).\n"
    goal = f"aggregate_all(count, (between(1, {size}, _I), term(_I, _T), writeq(_T), nl), N)"
    return text, goal, size


CASES = [
    Case("engine/start", 10, "facts", partial(running, program=facts, is_loading=True)),
    Case("read/prolog:facts", 10_000, "facts", partial(running, program=facts, is_loading=True)),
    Case("read/prolog:terms", 3000, "facts", partial(running, program=terms, is_loading=True)),
    Case("read/prolog:rules", 1000, "rules", partial(running, program=rules, is_loading=True)),
    Case("engine/recursion", 3000, "reversals", partial(running, program=reversal)),
    Case("engine/join", 2000, "nodes", partial(running, program=join)),
    Case("engine/tabling", 30, "chains", partial(running, program=closure)),
    Case("engine/updates", 30_000, "facts", partial(running, program=updates)),
    Case("export/terms", 2000, "terms", partial(running, program=writing)),
]
