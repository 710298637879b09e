"""The first answers of a query, as a notebook shows them."""

from collections.abc import Iterable
from typing import Any

from ilp.api.answers import Answers
from ilp.api.toplevel import Solution, named
from ilp.api.values import to_python, to_term
from ilp.display import Displayed
from ilp.syntax.operators import Operators

SHOWN = 50  # answers, unless more are asked for


class Replies(Displayed, list[dict[str, Any]]):
    """A list of answers, each a dictionary of Python's values. `remark` says why there may be more."""

    def __init__(
        self, solutions: Iterable[Solution], operators: Operators, query: str = "", remark: str = ""
    ) -> None:
        self.solutions = list(solutions)
        self.operators = operators.copy()
        self.query = query
        self.remark = remark
        super().__init__(
            {name: to_python(value) for name, value in each.values.items()} for each in self.solutions
        )

    @staticmethod
    def previewing(answers: Answers) -> Replies:
        """Return the next answers of a query from Python, which still has them all."""
        found, error = answers.preview(SHOWN)
        remark = ""
        if error is not None:
            remark = f"error: {error}"
        elif len(found) == SHOWN:
            remark = f"These are {SHOWN} answers; iterating gives any more."
        elif answers.taken:
            remark = "Earlier answers have been taken." if found else "No answer is left."
        terms = ({name: to_term(value) for name, value in answer.items()} for answer in found)
        solutions = (named(Solution(values, [], False), {}) for values in terms)
        return Replies(solutions, answers.engine.syntax.operators, remark=remark)
