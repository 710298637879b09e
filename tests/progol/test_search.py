"""The search against brute force, with the engine as the judge of what a clause covers."""

import random
from itertools import combinations

import pytest

from ilp.engine.limits import Limits
from ilp.learn.relational.progol.learner import progol, saturated
from ilp.learn.relational.progol.scores import Scores
from ilp.learn.relational.progol.settings import ProgolSettings
from ilp.learn.relational.progol.steps import SeedStep
from ilp.learn.watch import Watch
from ilp.logic.clauses import conjunction
from ilp.logic.substitution import substitute
from ilp.logic.terms import variables
from ilp.logic.unification import match
from tests.foil.support import task_of

MODES = """:- modeh(1, t(+x)).  :- modeb(*, edge(+x, -x)).  :- modeb(1, red(+x)).
:- modeb(1, size(+x, #n)).  :- modeb(*, back(+x, -x)).  :- modeb(1, not(red(+x))).
back(X, Y) :- edge(Y, X), red(Y).
"""
EVALUATIONS = ["compression", "coverage", "accuracy", "laplace", "mestimate", "auto_m", "wracc"]


def random_task(folder, chance, nodes):
    lines = [
        f"edge(n{k}, n{chance.randrange(nodes)})." for k in range(nodes) for _ in range(chance.randrange(3))
    ]
    lines += [f"red(n{k})." for k in range(nodes) if k == 1 or chance.random() < 0.5]
    lines += [f"size(n{k}, {chance.randrange(3)})." for k in range(nodes)]
    lines += [
        f"{'pos' if k == 0 or (k > 1 and chance.random() < 0.5) else 'neg'}(t(n{k}))." for k in range(nodes)
    ]
    return task_of(folder, MODES + "\n".join(lines))


def count(task, head, body, atoms):
    goals = [substitute(conjunction(body), match(head, atom)) for atom in atoms]
    return sum(bool(task.background.attempt(goal, Limits(100_000)).rows) for goal in goals)


def follows_modes(head, body):
    bound = set(variables(head))
    for goal in body:
        if variables(goal)[0] not in bound:
            return False
        bound.update(variables(goal))
    return True


@pytest.mark.parametrize("seed", range(42))
def test_the_search_finds_the_score_that_brute_force_finds(tmp_path, seed):
    chance = random.Random(seed)
    task = random_task(tmp_path, chance, chance.choice([12, 20, 70]))
    evalfn, noise, minpos = EVALUATIONS[seed % 7], chance.choice([0, 1, 4]), chance.choice([1, 2])
    settings = ProgolSettings(
        evalfn=evalfn,
        noise=noise,
        minpos=minpos,
        search=chance.choice(["bf", "heuristic"]),
        i=2,
        clauselength=4,
        samplesize=0,
        trace=True,
    )
    (bottom,), _, _ = saturated(task, settings, task.positives[0])
    score, scores = getattr(Scores(len(task.positives), len(task.negatives)), evalfn), []
    for body in (each for size in range(4) for each in combinations(bottom.body, size)):
        if follows_modes(bottom.head, body):
            p, n = (count(task, bottom.head, body, atoms) for atoms in (task.positives, task.negatives))
            assert p >= 1  # every part of a bottom clause covers its seed
            scores += [score(p, n, len(body) + 1)] * (p >= minpos and n <= noise and p > n)
    steps = [step for step in progol(task, settings, Watch()).steps if isinstance(step, SeedStep)]
    assert steps[0].is_complete
    assert [each.score for each in steps[0].improvements[-1:]] == sorted(scores)[-1:]
    for each in [each for step in steps for each in (*step.improvements, *step.barred)]:
        assert each.negatives == count(task, each.clause.head, each.clause.body, task.negatives)
        p, n = each.positives, each.negatives
        limit = "minpos" if p < minpos else "noise" if n > noise else "minacc" if p <= n else ""
        assert limit in each.barred and bool(limit) == bool(each.barred)
