"""What a tree may ask about a row of a table."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ilp.data.tables.table import MISSING, Attribute, Column, Table
from ilp.errors import IlpError
from ilp.learn.tabular.conditions import Condition, Interval, NoneOf, OneOf, Within, codes_of, equals
from ilp.learn.trees.kernels.nodes import Feature

Branch = OneOf | NoneOf | Within


class Question(NamedTuple):
    """A family of tests of one column.

    Without `branches`, an ordered column is cut at a threshold, and any other has a branch for each value.
    """

    column: int
    branches: tuple[Branch, ...] = ()

    def condition(self, attribute: Attribute, threshold: float, branch: int) -> Condition:
        """Return what holds of the rows on a branch."""
        if self.branches:
            return self.branches[branch]
        if not is_ordered(attribute):
            return equals(self.column, branch)
        return Interval(self.column, low=threshold) if branch else Interval(self.column, high=threshold)


def is_ordered(attribute: Attribute) -> bool:
    """Tell whether an attribute is tested against a threshold."""
    return attribute.is_numeric or attribute.kind == "ordinal"


def is_cut_whole(attribute: Attribute) -> bool:
    """Tell whether an attribute's thresholds are whole; those of integers lie midway, as in the books."""
    return attribute.kind in ("date", "ordinal")


def questions_about(table: Table, binary: bool) -> list[Question]:
    """List the questions in the order that breaks ties: by column, and the coarser first."""
    questions = []
    for column, attribute in enumerate(table.attributes):
        if is_ordered(attribute):
            questions.append(Question(column))
            continue
        nodes = sorted(attribute.nodes, key=lambda node: -len(attribute.nodes[node]))
        sides: list[Within | OneOf] = [Within(column, node) for node in nodes]
        if one_at_a_time := binary and len(attribute.values) > 2:
            sides += [equals(column, code) for code in np.unique(table.columns[column]).tolist() if code >= 0]
        questions += [Question(column, (side, NoneOf(column, codes_of(side, attribute)))) for side in sides]
        if not one_at_a_time:
            questions.append(Question(column))
    return questions


def features_of(
    questions: Sequence[Question], table: Table, learned_from: Sequence[Attribute] | None = None
) -> list[Feature]:
    """Prepare a table's columns for the kernels: to learn from, or for a tree that has been learned."""
    no_codes, no_numbers = np.empty(0, np.int32), np.empty(0)
    features = []
    for index, question in enumerate(questions):
        attribute, cells = table.attributes[question.column], table.columns[question.column]
        if attribute.is_numeric:
            features.append(Feature(index, no_codes if learned_from else _ranks(cells), cells, no_codes))
        elif is_ordered(attribute) and not question.branches:
            numbers = np.where(cells == MISSING, np.nan, cells)
            numbers[cells >= len((learned_from or table.attributes)[question.column].values)] = np.inf
            features.append(Feature(index, cells, numbers, no_codes))
        else:
            features.append(
                Feature(index, checked(cells, attribute), no_numbers, _groups(question, attribute))
            )
    return features


def checked(codes: Column, attribute: Attribute, lowest: int = MISSING) -> Column:
    """Refuse a discrete column that would make the kernels read outside their arrays."""
    if len(codes) and not lowest <= codes.min() <= codes.max() < len(attribute.values):
        raise IlpError(f"the column {attribute.name} has a cell that is none of its values")
    return codes


def _ranks(numbers: Column) -> Column:
    """Number the cells in their order; small whole numbers need no sorting for that."""
    if numbers.max() / 2 - (low := numbers.min()) / 2 < 64 and (numbers == np.floor(numbers)).all():
        return np.asarray(numbers - low, np.int32)
    known = ~np.isnan(numbers)
    ranks = np.full(len(numbers), MISSING, np.int32)
    ranks[known] = np.unique(numbers[known], return_inverse=True)[1]
    return ranks


def _groups(question: Question, attribute: Attribute) -> Column:
    """Return the branch of each code from -1 up; a value that fits none gets one past the last."""
    if not question.branches:
        return np.arange(MISSING, len(attribute.values), dtype=np.int32)
    has_rest = isinstance(question.branches[-1], NoneOf)
    groups = np.full(len(attribute.values) + 1, len(question.branches) - has_rest, np.int32)
    groups[0] = MISSING
    for number, branch in enumerate(question.branches):
        if not isinstance(branch, NoneOf):
            groups[1:][list(codes_of(branch, attribute))] = number
    return groups
