"""Checks for exercises, which say what is wrong without stopping a notebook."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import islice
from numbers import Real
from typing import Any

from ilp.api.knowledge_base import KnowledgeBase
from ilp.errors import IlpError

MOST_ANSWERS = 1000
_INFERENCES = 1_000_000  # for a goal, unless the knowledge base has a limit of its own


@dataclass(frozen=True)
class Verdict:
    """True if an answer is right; otherwise `fault` says why not."""

    fault: str | None = None

    def __bool__(self) -> bool:
        return self.fault is None

    def __repr__(self) -> str:
        return "Right." if self else f"Not yet: {self.fault}"


def check(answer: Any, expected: Any, hint: str = "", *, within: float = 0.005) -> Verdict:
    """Compare an answer with the right one, which is not given away; `...` stands for no answer.

    >>> check([0.333, "yes"], (1 / 3, "yes")), check(2, 3, "count again.")
    (Right., Not yet: count again.)
    """

    def same(given: Any, right: Any) -> bool:
        if isinstance(given, list | tuple) and isinstance(right, list | tuple):
            return len(given) == len(right) and all(map(same, given, right))
        if isinstance(given, Real) and isinstance(right, Real):
            return abs(float(given) - float(right)) <= within
        return bool(given == right)

    if answer is ... or (isinstance(answer, list | tuple) and any(each is ... for each in answer)):
        return Verdict("put your answer in the place of `...`.")
    return Verdict(None if same(answer, expected) else hint or "that is not it.")


def check_answers(kb: KnowledgeBase, expected: Mapping[str, bool | Collection[Any]]) -> Verdict:
    """Run each goal, which must be true, be false, or give these values, in any order and perhaps twice.

    The values of a goal with several variables are tuples. An error or a loop is a fault like any other.

    >>> check_answers(KnowledgeBase().add("p(1). p(2)."), {"p(3)": False, "p(X)": [1]})
    Not yet: p(X): wrong answer X = 2
    """
    reader = KnowledgeBase()  # has the standard operators, whatever the program declares
    for goal, right in expected.items():
        if fault := _fault(kb, reader.goal(goal), right):
            return Verdict(f"{goal}: {fault}")
    return Verdict()


def _fault(kb: KnowledgeBase, goal: Any, right: bool | Collection[Any]) -> str | None:
    try:
        with kb.query(goal, max_inferences=kb.limits.inferences or _INFERENCES) as answers:
            found = list(islice(answers, MOST_ANSWERS + 1))
    except IlpError as error:
        return str(error)
    if len(found) > MOST_ANSWERS:
        return f"over {MOST_ANSWERS:,} answers"
    if isinstance(right, bool):
        return None if bool(found) == right else f"it should {'succeed' if right else 'fail'}"
    values = [next(iter(each.values())) if len(each) == 1 else tuple(each.values()) for each in found]
    for answer, value in zip(found, values, strict=True):
        if value not in list(right):
            return "wrong answer " + ", ".join(f"{name} = {each}" for name, each in answer.items())
    return next((f"missing answer {each}" for each in right if each not in values), None)
