"""On small random tasks, the search finds the size that brute force finds."""

import random
import re
from dataclasses import replace
from itertools import combinations, product

from hypothesis import given, settings
from hypothesis import strategies as st

import ilp
from ilp.data.bias import Direction, Mode, Place
from ilp.learn.relational.optimal import exact, learner, problem
from ilp.learn.relational.optimal.learner import optimal
from ilp.learn.relational.optimal.settings import OptimalSettings
from ilp.learn.watch import Watch
from tests.optimal.brute import (
    ARITIES,
    QUICK,
    SEEDS,
    VALUES,
    bodies,
    consequences,
    outcome,
    random_facts,
    sizes_of_unions,
    task_of,
    write_task,
)

PAIRS = list(product(VALUES, repeat=2))


@QUICK
@given(SEEDS, st.booleans(), st.booleans())
def test_an_exact_program_is_as_small_as_brute_force_finds(seed, datalog, narrow_windows):
    chance = random.Random(seed)
    facts, examples = random_facts(chance), chance.sample(list(product(VALUES, repeat=2)), 9)
    sizes = sizes_of_unions(facts, examples, 3, 3, datalog)
    positives = chance.choice([sorted(each) for each in sizes if each] + [examples[:3]] * 5)
    negatives = [each for each in examples if each not in positives]
    task = task_of(facts, positives, negatives, 3, 3, switches=() if datalog else ["non_datalog"])
    windows = exact.POSITIVES, exact.NEGATIVES, exact.MORE_POSITIVES
    try:
        if narrow_windows:
            exact.POSITIVES = exact.NEGATIVES = exact.MORE_POSITIVES = 1
        result = optimal(task, OptimalSettings(noisy=False), Watch())
    finally:
        exact.POSITIVES, exact.NEGATIVES, exact.MORE_POSITIVES = windows
    size, proved = outcome(task, result)
    if frozenset(positives) in sizes:
        assert (size, proved) == (sizes[frozenset(positives)], {*positives})
        assert result.optimality.startswith(f"size {size}, proved smallest")
    else:
        assert proved == frozenset().union(*(each for each in sizes if each <= {*positives}))
        assert result.optimality.startswith("no program")


@QUICK
@given(SEEDS)
def test_under_noise_the_description_is_as_short_as_brute_force_finds(seed):
    chance = random.Random(seed)
    facts, examples = random_facts(chance), list(product(VALUES, repeat=2))
    examples = chance.sample(examples, 12)
    sizes = sizes_of_unions(facts, examples, 2, 3)
    concept = chance.choice([each for each in sizes if len(each) > 4] or [frozenset(examples)])
    positives = sorted(concept ^ {*chance.sample(examples, 2)})
    task = task_of(facts, positives, [each for each in examples if each not in positives], 2, 3)
    result = optimal(task, OptimalSettings(noisy=True), Watch())
    size, proved = outcome(task, result)
    least = min(cost + len(covered ^ {*positives}) for covered, cost in sizes.items())
    assert size + len(proved ^ {*positives}) == least
    assert result.optimality.startswith(f"description length {least}, proved least")


def has_no_singleton(body, head):
    used = [*range(head), *(variable for _, args in body for variable in args)]
    return all(used.count(variable) > 1 for variable in used)


def flows(body):
    """Whether each literal's first argument can be bound before it, starting from the head's first."""
    bound = {0}
    for _ in body:
        bound |= {variable for _, args in body if args[0] in bound for variable in args}
    return all(args[0] in bound for _, args in body)


def least_model(program, facts):
    true = frozenset()
    while True:
        more = frozenset().union(*(consequences(body, {**facts, "f": true}, 2, 3) for body in program))
        if more == true:
            return true
        true = more


def unions(clauses, most):
    """The least size of at most so many (size, extension) clauses, for each extension that they can have."""
    sizes = {}
    for count in range(most + 1):
        for chosen in combinations(clauses, count):
            extension = frozenset().union(*(each for _, each in chosen))
            sizes[extension] = min(sizes.get(extension, 999), sum(size for size, _ in chosen))
    return sizes


def check(task, sizes, noisy, work=None):
    """Hold a result against the least size of a program for each set of examples."""
    positives = {atom.args for atom in task.positives}
    result = optimal(task, OptimalSettings(noisy=noisy, work=work), Watch())
    size, proved = outcome(task, result)
    if noisy:
        least = min(cost + len(covered ^ positives) for covered, cost in sizes.items())
        cost = size + len(proved ^ positives)
    else:
        least, cost = sizes.get(frozenset(positives)), size if proved == positives else None
    claim = re.match(r"(?:size|description length) (\d+), (not )?proved", result.optimality)
    assert (claim and int(claim[1])) == cost
    if work is None:
        assert cost == least and (claim is None or not claim[2])
    elif claim and not claim[2]:
        assert cost == least
    return result


def tripled(rows):
    """Three copies of some tuples over separate values, so that a clause can pay for its literals."""
    return frozenset(tuple(value + 10 * copy for value in row) for row in rows for copy in range(3))


def in_three_worlds(facts, positives, sizes, *limits, **options):
    examples = sorted(tripled(positives)), sorted(tripled(PAIRS) - tripled(positives))
    task = task_of({name: tripled(rows) for name, rows in facts.items()}, *examples, *limits, **options)
    return task, {tripled(covered): size for covered, size in sizes.items()}


def merged(*tables):
    sizes = {}
    for covered, size in (pair for table in tables for pair in table):
        sizes[covered] = min(sizes.get(covered, 999), size)
    return sizes


@settings(QUICK, max_examples=20)
@given(SEEDS, st.booleans(), st.sampled_from([2, 3]), st.booleans())
def test_a_recursive_program_is_as_small_as_brute_force_finds(seed, noisy, most_clauses, has_room):
    # Every literal leads to a greater value, so each program ends, and proves just its least model.
    chance, rising = random.Random(seed), [(a, b) for a, b in PAIRS if a < b]
    facts = {
        "p": {(0, 1), (1, 2), (2, 3)},
        "q": {*chance.sample(rising, 2)},
        "r": {(chance.choice(VALUES),), (3,)},
    }
    legal = [body for body in bodies({"p": 2, "q": 2, "r": 1, "f": 2}, 2, 3, 3) if flows(body)]
    calls = {body: [args for name, args in body if name == "f"] for body in legal}
    plain = merged((consequences(body, facts, 2, 3), 1 + len(body)) for body in legal if not calls[body])
    tidy = [body for body in legal if has_no_singleton(body, 2)]
    bases = {consequences(body, facts, 2, 3): body for body in reversed(tidy) if not calls[body]}.values()
    steps = [body for body in tidy if len(calls[body]) == 1 and calls[body][0][0] and 2 in calls[body][0]]
    programs = [(base, step) for base in bases for step in steps]
    if most_clauses == 3:
        short = [body for body in [*bases, *steps] if len(body) < 3]
        programs = [*programs, *((*two, third) for two in programs if len(two[1]) < 3 for third in short)]
    recursive = merged((least_model(each, facts), sum(map(len, each)) + len(each)) for each in programs)
    sizes = merged(recursive.items(), unions([(size, each) for each, size in plain.items()], 3).items())
    concept = chance.choice(sorted(map(sorted, sorted(recursive, key=len)[-6:])))
    positives = sorted({*concept} ^ {*chance.sample(rising, noisy)})
    task, sizes = in_three_worlds(facts, positives, sizes, 3, 3)
    places = (Place("t", Direction.IN), Place("t", Direction.OUT))
    modes = [Mode(name, places[: ARITIES.get(name, 2)]) for name in "pqrf"]
    task = replace(task, bias=replace(task.bias, head=modes[-1], body=tuple(modes), max_clauses=most_clauses))
    try:
        learner.ROOM = problem.ROOM if has_room else 5
        check(task, sizes, noisy)
    finally:
        learner.ROOM = problem.ROOM


@settings(QUICK, max_examples=12)
@given(SEEDS, st.booleans())
def test_with_invention_a_program_is_as_small_as_brute_force_finds(seed, noisy):
    chance = random.Random(seed)
    facts = {name: {*chance.sample(PAIRS, 3)} for name in "pq"}
    legal = [body for body in bodies({"p": 2, "q": 2, "i": 2}, 2, 2, 3) if has_no_singleton(body, 2)]
    calling = [body for body in legal if "i" in dict(body)]
    bases = merged((consequences(body, facts, 2, 3), 1 + len(body)) for body in legal if body not in calling)
    bases = [(size, extension) for extension, size in bases.items()]
    inventing = []
    for count in (1, 2):
        for invented, size in unions(bases, count).items():
            uses = [(1 + len(body), consequences(body, {**facts, "i": invented}, 2, 3)) for body in calling]
            targets = unions([*dict.fromkeys(uses + bases)], 3 - count)
            inventing += [(covered, size + cost) for covered, cost in targets.items()]
    plain = sizes_of_unions(facts, PAIRS, 2, 3)
    sizes = merged(plain.items(), inventing)
    gains = [each for each in sizes if sizes[each] < plain.get(each, 999)]
    positives = chance.choice(sorted(map(sorted, gains or [each for each in plain if each])))
    check(*in_three_worlds(facts, positives, sizes, 2, 3, switches=["enable_pi"]), noisy)


@QUICK
@given(SEEDS, st.booleans(), st.integers(2, 6))
def test_a_search_that_is_cut_short_claims_a_proof_only_if_it_is_right(seed, noisy, digits):
    chance = random.Random(seed)
    facts, examples = random_facts(chance), chance.sample(PAIRS, 10)
    sizes = sizes_of_unions(facts, examples, 2, 3)
    positives = chance.choice(sorted(sorted(each) for each in sizes if each) or [examples[:1]])
    task = task_of(facts, positives, [each for each in examples if each not in positives], 2, 3)
    check(task, sizes, noisy, work=chance.randint(1, 9) * 10**digits)


@settings(QUICK, max_examples=10)
@given(SEEDS)
def test_each_of_several_targets_is_as_small_as_brute_force_finds(tmp_path_factory, seed):
    chance = random.Random(seed)
    facts, examples = random_facts(chance), chance.sample(PAIRS, 9)
    sizes = sizes_of_unions(facts, examples, 2, 3)
    concepts = {name: chance.choice(sorted((each for each in sizes if each), key=sorted)) for name in "fg"}
    folder = write_task(
        tmp_path_factory.mktemp("task"), facts, concepts, examples, "max_body(2). max_vars(3)."
    )
    model = ilp.learn(folder, "optimal", noisy=False, on_warning=print)
    for name, verdict in zip(concepts, model.header.get("optimality"), strict=True):
        size = sum(1 + len(clause.body) for clause in model.clauses if clause.head.name == name)
        assert size == sizes[concepts[name]]
        assert verdict.startswith(f"size {size}, proved smallest")
    assert all(each.label == each.expected for each in model.explain(folder))
