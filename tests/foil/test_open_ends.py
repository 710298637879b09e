"""Recursion round cycles, `#` arguments of the head, and queries with variables."""

import random
import subprocess
import sys

import networkx as nx
import pytest

import ilp
from tests.foil.support import atoms, learn, lines, task_of


def graph(seed, both_ways=False):
    chance = random.Random(seed)
    edges = {(f"n{chance.randrange(30)}", f"n{chance.randrange(30)}") for _ in range(16 if both_ways else 30)}
    edges |= {("n0", "n1"), ("n1", "n2"), ("n2", "n0")}
    edges = sorted(edges | {(b, a) for a, b in edges if both_ways})
    return atoms("link", edges), sorted(nx.transitive_closure(nx.DiGraph(edges)).edges)


def saved(folder, text, name="task.pl"):
    (folder / name).write_text(text)
    return folder / name


@pytest.mark.parametrize("both_ways", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_reachability_among_cycles_is_a_tabled_recursion(tmp_path, seed, both_ways):
    links, reach = graph(seed, both_ways)
    model = ilp.learn(saved(tmp_path, links + atoms("reach", reach)), target="reach/2")
    assert ":- table reach/2." in str(model) and model.coverage[0].covered == (len(reach), 0)
    model.save(tmp_path / "model.pl")
    links, reach = graph(seed + 10, both_ways)
    kb = ilp.KnowledgeBase(saved(tmp_path, links, "other.pl"), tmp_path / "model.pl")
    nodes = sorted({node for pair in reach for node in pair})
    assert [(a, b) for a in nodes for b in nodes if kb.ask("reach(X, Y)", X=a, Y=b)] == reach
    predicted = ilp.load(tmp_path / "model.pl").explain(tmp_path / "other.pl")
    assert sorted(each.example.args for each in predicted if each.label) == reach


def test_a_tabled_program_is_tabled_wherever_it_runs(tmp_path):
    links, reach = graph(1)
    path = saved(tmp_path, links + atoms("reach", reach))
    typed = "learn(reach/2).\nfindall(X-Y, reach(X, Y), _All), length(_All, N).\n"
    repl = [sys.executable, "-m", "ilp", "repl", path]
    said = subprocess.run(repl, input=typed, capture_output=True, text=True, timeout=60).stdout
    assert "reach(C, B)" in said and f"N = {len(reach)}" in said
    notes = []
    ilp.evaluate(path, "foil", target="reach/2", folds=2, on_warning=notes.append)
    ilp.learn(path, "foil", target="reach/2", ensemble="bagging", members=2, on_warning=notes.append)
    assert not [note for note in notes if "went wrong" in note]


@pytest.mark.parametrize("negatives", ["", "neg(class(cod, mammal)). neg(class(cod, bird))."])
def test_a_constant_of_the_head_is_a_constant_with_one_example_of_each(tmp_path, negatives):
    text = f"""
    :- modeh(1, class(+animal, #kind)), modeb(1, milk(+animal)), modeb(1, feathers(+animal)).
    milk(dog). feathers(hen).  pos(class(dog, mammal)). pos(class(hen, bird)). {negatives}
    """
    assert sorted(lines(learn(task_of(tmp_path, text)))) == [
        "class(A, bird) :- feathers(A).",
        "class(A, mammal) :- milk(A).",
    ]


@pytest.mark.parametrize("listed", [False, True])
@pytest.mark.parametrize(
    ("method", "goal"), [("foil", "leaf(X)"), ("tilde", "leaf(X)"), ("tilde", "role(X, Y)")]
)
def test_a_query_with_variables_gives_what_ground_queries_do(tmp_path, listed, method, goal):
    edges = [(f"n{child // 3}", f"n{child}") for child in range(1, 40)]
    nodes, inner = [f"n{node}" for node in range(40)], {parent for parent, _ in edges}
    background = atoms("parent", edges) + atoms("node", zip(nodes)) * listed
    if goal == "leaf(X)":
        true = [(node,) for node in nodes if node not in inner]
        examples = atoms("leaf", true, "pos({})") + atoms("leaf", zip(sorted(inner)), "neg({})")
    else:
        true = [(node, "inner" if node in inner else "outer") for node in nodes]
        examples = atoms("role", true, "pos({})")
    model = ilp.learn(saved(tmp_path, background + examples), method)
    model.save(tmp_path / "model.pl")
    assert len(ilp.load(tmp_path / "model.pl").clauses) == len(model.clauses)
    kb = ilp.KnowledgeBase(saved(tmp_path, background, "background.pl"), tmp_path / "model.pl")
    assert sorted(tuple(answer.values()) for answer in kb.query(goal)) == sorted(true)
