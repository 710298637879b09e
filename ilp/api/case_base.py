"""Case-based reasoning over a Prolog file: retrieve, reuse, revise and retain."""

import math
import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import Any

from ilp.api.values import to_python, to_term
from ilp.data.files import locked, write_atomically
from ilp.errors import IlpError, InputError
from ilp.learn.cases.adaptation import ADAPT, first_answer, problem_term
from ilp.learn.cases.shelves import Case, Problem, as_table, open_shelf
from ilp.logic.terms import Indicator, Term, is_ground, key
from ilp.syntax.source import read_text

_REVISE = Indicator("revise", 3)


@dataclass(frozen=True)
class Match:
    """A stored case, and how like a problem it is, from 0 to 1: in all, and on each attribute."""

    id: Any
    problem: dict[str, Any]
    solution: Any
    similarity: float
    similarities: dict[str, float]
    case: Case = field(repr=False, compare=False)


class CaseBase:
    """A file of cases and rules, or a model of `knn`, `ibl` or `cbr`. The first `retain` makes a new file.

    >>> from ilp import example
    >>> flats = CaseBase(example("flats"))
    >>> wanted = {"area": 60, "rooms": 2, "district": "old_town"}
    >>> flats.retrieve(wanted)[0].solution, flats.reuse(wanted)
    (1100, 1200)
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path).absolute()
        self._shelf = open_shelf(self.path, self._read())
        self._saved = self._shelf.text

    def __len__(self) -> int:
        return len(self._shelf.cases)

    def __repr__(self) -> str:
        return f"<CaseBase of {len(self)} cases in {self.path.name}>"

    def retrieve(self, problem: Mapping[str, Any], k: int = 1) -> list[Match]:
        """Return the k cases most like a problem, best first, by the attributes that the problem has."""
        if not (isinstance(k, int) and k >= 1):
            raise IlpError(f"k must be a whole number, 1 or more, not {k!r}")
        if not self._shelf.cases:
            if not self.path.exists():
                raise InputError("no such file", str(self.path))
            return []
        given, neighbours = self._problem(problem), self._shelf.measured()
        names = [each.name for each in neighbours.cases.attributes]
        if unknown := [name for name in given if name not in names]:
            raise IlpError(f"no case has the attribute {unknown[0]}; they have {', '.join(names)}")
        gauges = tuple(each for each in neighbours.metric.gauges if names[each.column] in given)
        metric, query = (
            replace(neighbours.metric, gauges=gauges),
            as_table([given], neighbours.cases.attributes),
        )
        places, distances = replace(neighbours, metric=metric).nearest(query, k)
        ruler, (own,) = metric.ruler(), metric.points(query).tolist()
        points, whole = metric.points(neighbours.cases.take(places[0])), sum(each.weight for each in gauges)
        matches = []
        for place, distance, point in zip(places[0], distances[0].tolist(), points.tolist(), strict=True):
            case, mean = self._shelf.cases[place], distance / (whole or 1)
            gaps = map(ruler.gap, range(len(gauges)), own, point)
            matches.append(
                Match(
                    to_python(case.id),
                    {name: to_python(value) for name, value in case.problem.items()},
                    to_python(case.solution),
                    max(1 - (math.sqrt(mean) if metric.squared else mean), 0.0),
                    {names[each.column]: max(1 - gap, 0.0) for each, gap in zip(gauges, gaps, strict=True)},
                    case,
                )
            )
        return matches

    def reuse(self, problem: Mapping[str, Any], match: Match | None = None) -> Any:
        """Return the solution of a case, by default the best, as the first `adapt/3` rule to apply has it."""
        match = match or next(iter(self.retrieve(problem)), None)
        if match is None:
            raise InputError("there is no case to reuse", str(self.path))
        return self._ask(ADAPT, problem, match.case.term(), match.case.solution)

    def revise(self, problem: Mapping[str, Any], solution: Any, correction: Any = None) -> Any:
        """Return the correction if there is one, and else the solution as the `revise/3` rules repair it."""
        if correction is not None:
            return correction
        return self._ask(_REVISE, problem, proposed := _ground(solution), proposed)

    def retain(self, problem: Mapping[str, Any], solution: Any) -> Any:
        """Add a case, save the file atomically, and return the case's id; it wins ties from now on."""
        with locked(self.path):
            return self._retain(problem, solution)

    def _retain(self, problem: Mapping[str, Any], solution: Any) -> Any:
        if (text := self._read()) != self._saved:  # keep what someone else has written meanwhile
            self._shelf, self._saved = open_shelf(self.path, text), text
        given, answer, cases = self._problem(problem), _ground(solution), self._shelf.cases
        twin = next((each for each in cases if each.problem == given), None)
        if twin is not None and key(twin.solution) == key(answer):
            return to_python(twin.id)
        number = 1 + max((each.id for each in cases if isinstance(each.id, int)), default=0)
        self._shelf.add(Case(number, given, answer))
        try:
            write_atomically(self.path, self._shelf.text)
        except IlpError:
            self._shelf = open_shelf(self.path, text)
            raise
        self._saved = self._shelf.text
        return number

    def _read(self) -> str:
        return read_text(self.path) if self.path.exists() else ""

    def _problem(self, problem: Mapping[str, Any]) -> Problem:
        if not hasattr(problem, "items"):
            raise IlpError(f"a problem maps names to values, unlike this {type(problem).__name__}")
        known = {name: value for name, value in problem.items() if value is not None and not _is_nan(value)}
        return self._shelf.normal({str(name): _ground(value) for name, value in known.items()})

    def _ask(self, rules: Indicator, problem: Mapping[str, Any], about: Term, otherwise: Term) -> Any:
        given = problem_term(self._problem(problem).items())
        answer = first_answer(self._shelf.engine, rules, [given, about])
        return to_python(otherwise if answer is None else answer)


def _is_nan(value: Any) -> bool:
    return isinstance(value, float) and math.isnan(value)


def _ground(value: Any) -> Term:
    term = value.isoformat() if isinstance(value, date) else to_term(value)
    if not is_ground(term) or (isinstance(term, float) and not math.isfinite(term)):
        raise IlpError(f"a case cannot hold {value!r}")
    return term
