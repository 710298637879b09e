import numpy as np
import pytest

import ilp
from ilp.exercises import check, check_answers


@pytest.mark.parametrize(
    ("answer", "expected", "right"),
    [
        (0.795, np.float64(0.7954), True),
        (0.78, 0.7954, False),
        (float("nan"), 1, False),
        ("2", 2, False),
        ([1, 2], (1, 2), True),
        ([1], [1, 2], False),
        (..., ..., False),
        (None, 0, False),
    ],
)
def test_check(answer, expected, right):
    assert bool(check(answer, expected)) is right


@pytest.mark.parametrize(
    ("goal", "expected", "fault"),
    [
        ("p(X)", [2, 1], None),
        ("p(X)", [1, 2, 3], "missing answer 3"),
        ("p(X)", [], "wrong answer X = 1"),
        ("p(X), p(Y), X < Y", [(1, 2)], None),
        ("p(3)", True, "it should succeed"),
        ("p(_)", False, "it should fail"),
        ("repeat", True, "over 1,000 answers"),
        ("loop", False, "the limit of 1,000,000 inferences was reached"),
        ("q(1)", False, "unknown procedure q/1"),
    ],
)
def test_check_answers(goal, expected, fault):
    kb = ilp.KnowledgeBase().add("p(1). p(2). p(1). loop :- loop.")
    assert check_answers(kb, {goal: expected}).fault == (fault and f"{goal}: {fault}")
