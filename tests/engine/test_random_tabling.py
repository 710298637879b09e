"""Random tabled programs, against their least model computed bottom up."""

from itertools import product
from random import Random

import pytest

from ilp.syntax.reader import read_term
from tests.oracle import engine_with

NODES = range(4)
NAMES = "pqrs"
# Ways to write a call that all mean the same, and that tabling treats differently.
CALLS = [
    *["{name}({x}, {y})"] * 4,
    "through_{name}({x}, {y})",
    "call({name}, {x}, {y})",
    "( fail ; {name}({x}, {y}) )",
    "( true -> {name}({x}, {y}) ; fail )",
    "( true -> {name}({x}, {y}) )",
    "( {name}({x}, {y}) *-> true ; fail )",
    "catch({name}({x}, {y}), none, fail)",
]
SHAPES = [["XY"], ["YX"], ["XZ", "ZY"], ["ZY", "XZ"], ["XY", "YZ"], ["XZ", "ZW", "WY"], ["XX", "ZY"]]


def random_rules(chance):
    return [
        (name, [(chance.choice(NAMES + "ee"), *pair) for pair in chance.choice(SHAPES)])
        for name in NAMES
        for _ in range(chance.randint(1, 3))
    ]


def least_model(rules, edges):
    """Return each true atom with the least cost of a proof, which is that of its edges."""
    costs, changed = {("e", x, y): cost for (x, y), cost in edges.items()}, True
    while changed:
        changed = False
        for (name, body), values in product(rules, product(NODES, repeat=4)):
            value = dict(zip("XYZW", values, strict=True))
            atoms = [(called, value[x], value[y]) for called, x, y in body]
            if all(atom in costs for atom in atoms):
                head, cost = (name, value["X"], value["Y"]), sum(costs[atom] for atom in atoms)
                if head not in costs or cost < costs[head]:
                    costs[head], changed = cost, True
    return costs


def program(chance, rules, edges, with_costs):
    def clause(name, body):
        goals = [
            chance.choice(CALLS).format(name=called, x=x, y=y + f", C{n}" * with_costs)
            for n, (called, x, y) in enumerate(body)
        ]
        goals += [f"C is {' + '.join(f'C{n}' for n in range(len(body)))}"] * with_costs
        return f"{name}(X, Y{more}) :- {', '.join(goals)}."

    more, arity = ", C" * with_costs, 2 + with_costs
    lines = [f":- module(m, [{', '.join(f'{name}/{arity}' for name in NAMES)}])."] * chance.randint(0, 1)
    lines += [":- style_check(-singleton).", f":- dynamic e/{arity}."]
    lines += [f":- table {name}{'(_, _, min)' if with_costs else '/2'}." for name in NAMES]
    lines += [clause(*rule) for rule in rules]
    lines += [f"through_{name}(X, Y{more}) :- {name}(X, Y{more})." for name in NAMES + "e"]
    lines += [f"e({x}, {y}{f', {cost}' * with_costs})." for (x, y), cost in edges.items()]
    return "\n".join(lines)


@pytest.mark.parametrize("with_costs", [False, True])
def test_answers_are_those_of_the_least_model(with_costs):
    for seed in range(40):
        chance = Random(seed)
        edges = {(chance.choice(NODES), chance.choice(NODES)): chance.randint(1, 9) for _ in range(6)}
        rules = random_rules(chance)
        text, model = program(chance, rules, edges, with_costs), least_model(rules, edges)
        engine = engine_with(text, compiled=seed % 2 == 0)
        for _ in range(8):
            name, x, y = chance.choice(NAMES), *(chance.choice([*NODES, None, None, None]) for _ in "xy")
            given = "".join(f"{v} = {n}, " for v, n in (("X", x), ("Y", y)) if n is not None)
            goal = read_term(f"_ = X-Y, {given}{name}(X, Y{', C' * with_costs})").term
            found = [
                tuple(value for variable, value in each.items() if variable.name != "_")
                for each in engine.solve(goal)
            ]
            expected = [
                (a, b, cost)[: 2 + with_costs]
                for (called, a, b), cost in model.items()
                if called == name and x in (None, a) and y in (None, b)
            ]
            assert sorted(found) == sorted(expected), f"{name}({x}, {y}) of\n{text}"
