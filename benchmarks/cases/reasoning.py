"""Questions to a case base and to a Bayesian network."""

from benchmarks.cases import checks
from benchmarks.suite.case import Case, require
from benchmarks.suite.contenders import command, library

PGMPY = """from pgmpy.factors.discrete import TabularCPD
from pgmpy.inference import VariableElimination
from pgmpy.models import DiscreteBayesianNetwork
steps = {steps}
net = DiscreteBayesianNetwork([(f'n{{n}}', f'n{{n + 1}}') for n in range(len(steps))])
net.add_cpds(TabularCPD('n0', 2, [[0.5], [0.5]]))
for n, (a, b) in enumerate(steps):
    net.add_cpds(TabularCPD(f'n{{n + 1}}', 2, [[a, b], [1 - a, 1 - b]], [f'n{{n}}'], [2]))
"""


def retrieval(bench):
    """The nearest case to a problem that is one of the cases."""
    rows, wanted = bench.chance.normal(50, 20, (bench.size, 4)).round(3), bench.chance.integers(bench.size)
    cases = [
        f"case({n}, [a = {a}, b = {b}, c = {c}, d = {d}], s{n}).\n"
        for n, (a, b, c, d) in enumerate(rows.tolist())
    ]
    bench.write("cases.pl", "case_base_format(1).\n" + "".join(cases))
    problem, check = dict(zip("abcd", rows[wanted].tolist(), strict=True)), checks.is_just(f"s{wanted}")
    yield command("cases cases.pl " + " ".join(f"{name}={value}" for name, value in problem.items()), check)
    yield library("", f"ilp.CaseBase('cases.pl').retrieve({problem})[0].solution", check)
    distance = " + ".join(f"abs({name.upper()} - ({value}))" for name, value in problem.items())
    nearest = f"min(Sum, Id), (case(_, [a=A, b=B, c=C, d=D], Id), Sum is {distance}), min(_, Best)"
    yield bench.peers.swipl("true", f"consult(cases), aggregate_all({nearest})", check, "print(Best)")


def inference(bench):
    """The probability at the end of a chain of nodes, given the first."""
    steps = bench.chance.uniform([0.9, 0], [1, 0.1], (bench.size, 2)).round(3).tolist()
    facts, belief = ["node(n0, [t, f], []).", "cpt(n0, [], [0.5, 0.5])."], 1.0
    for n, (a, b) in enumerate(steps, 1):
        facts.append(f"node(n{n}, [t, f], [n{n - 1}]).")
        facts += [f"cpt(n{n}, [{value}], [{p}, {1 - p:.3f}])." for value, p in (("t", a), ("f", b))]
        belief = belief * a + (1 - belief) * b
    bench.write("net.pl", "\n".join(sorted(facts, key=lambda fact: fact[0])) + "\n")

    def check(output):
        require(abs(float(output) - belief) < 1e-9, f"expected {belief}, found {output}")

    last = f"n{bench.size}"
    yield library("net = ilp.BayesNet('net.pl')", f"net.query({last!r}, n0='t')['t']", check)
    job = f"VariableElimination(net).query([{last!r}], dict(n0=0), None, 'MinFill', True, False).values[0]"
    yield bench.peers.python("pgmpy", "pgmpy", PGMPY.format(steps=steps), job, check)


CASES = [
    Case("reason/case-base", 1000, "cases", retrieval),
    Case("reason/bayes-net", 20, "nodes", inference),
]
