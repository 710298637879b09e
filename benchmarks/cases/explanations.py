"""Proofs, searches and generalization, beside the textbook's meta-interpreters in SWI-Prolog."""

from functools import partial

from benchmarks.cases import checks
from benchmarks.suite.case import Case, require
from benchmarks.suite.contenders import SOURCES, baseline, command, library, repl

THEORY = """sound(leaf(X)) :- part(X), tested(X).
sound(both(A, B)) :- sound(A), sound(B).
"""
LOAD = "kb = ilp.KnowledgeBase('theory.pl')"
GOAL = "whole(it)"


def write_theory(bench, is_sound=True):
    """Write a theory about an assembly of so many parts, and return the name of the last."""
    names = [f"p{n}" for n in bench.chance.permutation(bench.size)]

    def assembly(parts):
        half = len(parts) // 2
        return f"both({assembly(parts[:half])}, {assembly(parts[half:])})" if half else f"leaf({parts[0]})"

    facts = [f"part({each}).\n" for each in names] + [
        f"tested({each}).\n" for each in names[: None if is_sound else -1]
    ]
    bench.write("theory.pl", f"whole(it) :- sound({assembly(names)}).\n{THEORY}{''.join(facts)}")
    return names[-1]


def textbook(bench, goal, check):
    """Return SWI-Prolog's run of a goal of `peers/explain.pl`."""
    setup = f"consult(['{SOURCES / 'explain.pl'}', theory])"
    return baseline(bench.peers.swipl(setup, goal, check, name="a meta-interpreter in SWI-Prolog"))


def proof(bench):
    check = checks.prints(f"tested({write_theory(bench)})")
    yield command(f"explain theory.pl -g '{GOAL}' --nodes {5 * bench.size}", check)
    yield repl("theory.pl", f"explain({GOAL}).", checks.prints("sound(both("))
    yield library(LOAD, f"kb.explain({GOAL!r}).text(None)", check)
    yield textbook(bench, f"prove({GOAL}, Proof), show(Proof, 0)", check)


def why_not(bench):
    check = checks.prints(f"tested({write_theory(bench, is_sound=False)})")
    yield command(f"explain theory.pl -g '{GOAL}'", check, status=1)
    yield repl("theory.pl", f"explain({GOAL}).", check)
    yield library(LOAD, f"str(kb.explain({GOAL!r}))", check)
    yield textbook(bench, f"why_not({GOAL})", check)


def search(bench):
    """A wide search, in which only the last branch succeeds."""
    names = [f"p{n}" for n in bench.chance.permutation(bench.size)]
    facts = "".join(f"part({each}).\n" for each in names)
    bench.write("theory.pl", f"whole(it) :- part(X), tested(X).\n{facts}tested({names[-1]}).\n")
    check, nodes = checks.prints(f"tested({names[-1]})"), 3 * bench.size + 10
    yield command(f"explain theory.pl -g '{GOAL}' --sld --nodes {nodes}", check)
    yield repl("theory.pl", f"sld({GOAL}, [size({nodes})]).", checks.prints("tested("))
    yield library(LOAD, f"kb.explain({GOAL!r}, sld=True, size={nodes}).text(None)", check)
    yield textbook(bench, f"forall(search([{GOAL}], 0), true)", check)


def generalization(bench, method):
    write_theory(bench)

    def check(output):
        require(output.count("tested(") == bench.size, "the rule does not test every part")

    yield command(f"generalize theory.pl -g '{GOAL}' --method {method}", check)
    yield repl("theory.pl", f"generalize({GOAL}, [method({method})]).", check)
    yield library(LOAD, f"str(ilp.generalize(kb, {GOAL!r}, method={method!r}))", check)
    yield textbook(bench, f"generalize({GOAL}, whole(X), Body, []), print(whole(X) :- Body)", check)


CASES = [
    Case("explain/proof", 100, "parts", proof),
    Case("explain/why-not", 100, "parts", why_not),
    Case("explain/sld", 300, "branches", search),
    Case("explain/regression", 100, "parts", partial(generalization, method="regression")),
    Case("explain/structure", 100, "parts", partial(generalization, method="structure")),
]
