"""The predicates that stand for a table's columns."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ilp.data.names import is_reserved
from ilp.data.tables.table import Attribute
from ilp.data.tables.values import number_term, value_term
from ilp.engine.engine import Engine
from ilp.logic.terms import Indicator, Struct, Term, Var

ROW, CLASS = Var("Row"), Var("Class")

# SWI-Prolog has these built in and we do not, or it calls them when they are defined.
_FOREIGN = frozenset(
    """message_property message_queue_create message_queue_property mutex_create mutex_property
    prolog_file_type prolog_list_goal prolog_load_file resource thread_get_message thread_peek_message
    thread_property thread_send_message thread_signal with_mutex""".split()
)


@dataclass(frozen=True)
class Vocabulary:
    """A table's attributes and target, with the name of the predicate of each."""

    attributes: Sequence[Attribute]
    predicates: Sequence[str]
    target: Attribute
    target_predicate: str

    @staticmethod
    def of(attributes: Sequence[Attribute], target: Attribute) -> Vocabulary:
        """Apply the renaming rule: a name that Prolog or a model has a use for gets underscores until free.

        >>> Vocabulary.of(list(map(Attribute, ["length", "row", "age"])), Attribute("is")).predicates
        ('length_', 'row_', 'age')
        """
        engine = Engine()
        given = {target.name, *(each.name for each in attributes)}
        taken = {"row"}

        def free(own: str) -> str:
            name = own
            while name in taken or (name != own and name in given) or _is_special(name, engine):
                name += "_"
            taken.add(name)
            return name

        target_predicate = free(target.name)
        taken.add(f"{target_predicate}_rule")
        return Vocabulary(attributes, tuple(free(each.name) for each in attributes), target, target_predicate)

    @cached_property
    def columns(self) -> dict[str, int]:
        """The column that each predicate stands for."""
        return {name: column for column, name in enumerate(self.predicates)}

    def helper(self, role: str) -> str:
        """Return the name of one of a model's own predicates, such as `play_rule`; no column has it."""
        name = f"{self.target_predicate}_{role}"
        while name in self.columns:
            name += "_"
        return name

    def cell(self, column: int, value: Term) -> Struct:
        """Return the goal `column(Row, value)`."""
        return Struct(self.predicates[column], (ROW, value))

    def value(self, column: int, cell: float) -> Term:
        """Return the term for a cell of a column: a number, or the index of a discrete value."""
        attribute = self.attributes[column]
        if attribute.is_numeric:
            return number_term(cell, attribute.kind)
        return value_term(attribute.values[int(cell)])

    def label(self, code: int) -> Term:
        """Return the term for a class."""
        return value_term(self.target.values[code])


def _is_special(name: str, engine: Engine) -> bool:
    if not any(each.isalnum() or each == "_" for each in name):
        return True  # such as `.`, `{}` or `:=`
    predicate = Indicator(name, 2)
    return name in _FOREIGN or engine.is_builtin(predicate) or is_reserved(predicate, engine)
