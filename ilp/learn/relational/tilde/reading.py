"""A decision list as the tree that it was written from; the inverse of `program.decision_list`."""

from collections.abc import Sequence
from typing import NamedTuple

from ilp.learn.relational.tilde.settings import Line, TreeStep
from ilp.logic.clauses import Clause, conjunction
from ilp.logic.substitution import substitute
from ilp.logic.terms import Struct, Term, Var, arguments, indicator, is_ground, variables
from ilp.syntax.term_writer import variable_name


class _Leaf(NamedTuple):
    head: Term
    tests: tuple[Term, ...]
    label: Term


def tree_of(clauses: Sequence[Clause], notes: Sequence[str]) -> TreeStep | None:
    """Return the tree that answers as some clauses do, if they are such a list; each leaf gets its note."""
    match clauses[0].body[-1:]:
        case (Struct("=", (Var() as answer, _)),) if answer in arguments(clauses[0].head):
            place = arguments(clauses[0].head).index(answer)
        case _:
            return None
    found = [_leaf(each, place, each is clauses[-1]) for each in clauses]
    leaves = [each for each in found if each and found[0] and each.head == found[0].head]
    if len(leaves) < len(clauses):
        return None
    lines = []
    # A subtree is a run of leaves that share so many tests, the last of which has no more.
    pending = [(0, len(leaves) - 1, 0, 0, "")]
    while pending:
        first, last, shared, depth, branch = pending.pop()
        if first == last or len(leaves[first].tests) == shared:
            lines.append(Line(depth, branch, (leaves[first].label,), notes[first]))
            continue
        end = _end_of_yes(leaves, first, last, shared)
        lines.append(Line(depth, branch, leaves[end].tests[shared:], ""))
        pending.append((end + 1, last, shared, depth + 1, "no"))
        pending.append((first, end, len(leaves[end].tests), depth + 1, "yes"))
    return TreeStep(leaves[0].head, tuple(lines))


def _end_of_yes(leaves: Sequence[_Leaf], first: int, last: int, shared: int) -> int:
    """Return the last leaf whose tests go beyond those shared, and start all the leaves before it."""
    end, common = first, leaves[first].tests
    for number in range(first + 1, last):
        tests = leaves[number].tests
        while common != tests[: len(common)]:
            common = common[:-1]
        if len(common) <= shared:
            break
        end = number if common == tests else end
    return end


def _leaf(clause: Clause, place: int, is_last: bool) -> _Leaf | None:
    """Take a clause apart, and letter its variables in order, so that equal beginnings are equal."""
    head, body = clause.head, clause.body
    if not isinstance(head, Struct) or place >= len(head.args):
        return None
    label, subject = head.args[place], (*head.args[:place], *head.args[place + 1 :])
    if not is_last:
        if body[-2:-1] != ("!",) or indicator(body[-1]) != ("=", 2) or arguments(body[-1])[0] != label:
            return None
        label, body = arguments(body[-1])[1], body[:-2]
    if not is_ground(label) or (is_last and body) or "!" in body:
        return None
    order = dict.fromkeys(variables(conjunction([*subject, *body])))
    letters: dict[Var, Term] = {each: Var(variable_name(number)) for number, each in enumerate(order)}
    shown = Struct(head.name, (*subject[:place], Var("Label"), *subject[place:]))
    return _Leaf(substitute(shown, letters), tuple(substitute(each, letters) for each in body), label)
