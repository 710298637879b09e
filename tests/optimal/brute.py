"""Small random tasks, and every program for them."""

from itertools import combinations, permutations, product

from hypothesis import settings
from hypothesis import strategies as st

from ilp.data.bias import Bias, Direction, Mode, Place
from ilp.data.task import Task
from ilp.engine.engine import Engine
from ilp.logic.terms import Indicator, Struct

VALUES = range(4)
ARITIES = {"p": 2, "q": 2, "r": 1, "s": 1}
SEEDS = st.integers(0, 10**6)
QUICK = settings(derandomize=True, max_examples=25, deadline=None, database=None)


def mode(name, arity, direction):
    return Mode(name, (Place("t", direction),) * arity)


def task_of(facts, positives, negatives, max_body, max_vars, switches=()):
    engine, arity = Engine(), len(positives[0])
    for name, rows in facts.items():
        engine.add_facts(name, ARITIES[name], [value for row in sorted(rows) for value in row])
    body = [mode(name, ARITIES[name], Direction.OUT) for name in facts]
    bias = Bias(mode("f", arity, Direction.IN), tuple(body), max_body=max_body, max_vars=max_vars)
    atoms = [tuple(Struct("f", row) for row in rows) for rows in (positives, negatives)]
    return Task(engine, Indicator("f", arity), *atoms, bias, False, settings=dict.fromkeys(switches, "true"))


def random_facts(chance):
    return {
        name: set(chance.sample(list(product(VALUES, repeat=arity)), chance.randint(arity, 3 * arity)))
        for name, arity in ARITIES.items()
    }


def bodies(arities, head, max_body, max_vars, datalog=True):
    """Every set of literals that has the head's variables, and is connected to them."""
    literals = [(name, args) for name, n in arities.items() for args in permutations(range(max_vars), n)]
    for length in range(max_body + 1):
        for body in combinations(literals, length):
            used, reached = {v for _, args in body for v in args}, set(range(head))
            for _ in body:
                reached |= {v for _, args in body if reached & {*args} for v in args}
            if used <= reached and (not datalog or used >= set(range(head))):
                yield body


def consequences(body, facts, head, max_vars):
    rows = list(product(VALUES, repeat=max_vars))
    for name, args in body:
        rows = [row for row in rows if tuple(row[v] for v in args) in facts[name]]
    return frozenset(row[:head] for row in rows)


def sizes_of_unions(facts, examples, max_body, max_vars, datalog=True, admits=lambda body: True):
    """The least size of a program for each set of the examples that one covers."""
    head, clauses = len(examples[0]), {}
    for body in filter(
        admits, bodies({name: ARITIES[name] for name in facts}, head, max_body, max_vars, datalog)
    ):
        clauses.setdefault(consequences(body, facts, head, max_vars) & {*examples}, 1 + len(body))
    sizes = {frozenset(): 0}
    for covered, size in clauses.items():
        for old, cost in list(sizes.items()):
            sizes[old | covered] = min(sizes.get(old | covered, 999), cost + size)
    return sizes


def outcome(task, result):
    """The size of a learned program, and the examples that the engine proves with it."""
    with task.background.scratch():
        task.background.declare_dynamic(task.target)
        for clause in result.clauses:
            task.background.add_clause(clause.to_term())
        atoms = [*task.positives, *task.negatives]
        proved = {atom.args for atom in atoms if task.background.once(atom) is not None}
    return sum(1 + len(clause.body) for clause in result.clauses), proved


def write_task(folder, facts, concepts, examples, bias):
    """Write a Popper task, with each target's positives among the examples."""
    spell = lambda name, row: f"{name}({','.join(map(str, row))})"  # noqa: E731
    (folder / "bk.pl").write_text(
        "".join(f"{spell(name, row)}.\n" for name in facts for row in sorted(facts[name]))
    )
    atoms = [(row in true, spell(name, row)) for name, true in concepts.items() for row in examples]
    (folder / "exs.pl").write_text(
        "".join(f"{'pos' if is_true else 'neg'}({atom}).\n" for is_true, atom in atoms)
    )
    arities = {name: ARITIES[name] for name in facts} | dict.fromkeys(concepts, len(examples[0]))
    lines = [
        f"{'head' if name in concepts else 'body'}_pred({name},{arity}). type({name},({'t,' * arity}))."
        for name, arity in arities.items()
    ]
    (folder / "bias.pl").write_text("\n".join([bias, *lines]))
    return folder
