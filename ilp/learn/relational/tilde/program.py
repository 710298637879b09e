"""A first-order tree as clauses: a leaf's query, given that no leaf to its left has taken the example."""

from collections.abc import Callable, Iterator, Sequence

from ilp.learn.relational.draft import Feature, assemble, negation
from ilp.learn.relational.parts import independent
from ilp.learn.relational.search import Search
from ilp.learn.relational.tilde.splitter import Node
from ilp.learn.trees.grower import top_down
from ilp.logic.clauses import Clause, conjunction
from ilp.logic.substitution import lettered, substitute
from ilp.logic.terms import Struct, Term, Var, arguments, variables


def decision_list(
    search: Search, root: Node, label: Callable[[Node], Term], name: str, place: int
) -> Iterator[Clause]:
    """Yield a clause for each leaf, from left to right.

    The label is bound after the cut, or a query for another label would fall through to a later clause.
    """
    leaves = [node for node in top_down(root) if not node.children]
    for leaf in leaves:
        query, answer = _query(search, leaf.query), search.variable("label")
        given, is_last = arguments(query.head), leaf is leaves[-1]
        head = Struct(name, (*given[:place], label(leaf) if is_last else answer, *given[place:]))
        yield lettered(
            Clause(head, () if is_last else (*query.body, "!", Struct("=", (answer, label(leaf)))))
        )


def definition(search: Search, root: Node, is_true: Callable[[Node], bool]) -> Iterator[Clause]:
    """Yield a clause for each true leaf, which denies the tests that lead to false leaves before it.

    This is the decision list without its cuts, so that a query with variables gets every answer.
    """
    pending: list[tuple[Node, tuple[Node, ...]]] = [(root, ())]
    while pending:
        node, failed = pending.pop()
        if node.children:
            yes, no = node.children
            matters = search.settings.negation and (bool(yes.children) or not is_true(yes))
            pending += [(no, (*failed, node) if matters else failed), (yes, failed)]
        elif is_true(node):
            query = _query(search, node.query)
            denials = (_denial(search, each, query.head) for each in failed)
            yield lettered(Clause(query.head, (*query.body, *denials)))


def _denial(search: Search, node: Node, head: Term) -> Term:
    """Say that a node's test fails for every binding of its query, and not merely for one."""
    assert node.test is not None
    own, wanted = set(search.variables), _variables(node.test) & node.known
    context: list[Feature] = []
    while linked := [each for each in node.query if each not in context and _variables(each) & wanted - own]:
        context += linked
        wanted = wanted.union(*map(_variables, linked))
    query = _query(search, [*filter(context.__contains__, node.query), node.test])
    pairs = zip(search.variables, arguments(query.head), strict=True)
    goals = [*(Struct("=", pair) for pair in pairs if pair[0] != pair[1]), *query.body]
    names: dict[Var, Term] = {each: search.variable(each.name) for each in variables(conjunction(goals))}
    names |= zip(search.variables, arguments(head), strict=True)
    return negation([goal for each in goals if isinstance(goal := substitute(each, names), Struct)])


def _variables(feature: Feature) -> set[Var]:
    return set(variables(conjunction(feature.goals)))


def _query(search: Search, features: Sequence[Feature]) -> Clause:
    """Write some tests out. Of many parts that share no variable, the inner ones are proved just once.

    Otherwise, when the last part failed, Prolog would try it again for every combination of the others.
    """
    clause, own = assemble(search, features), set(search.variables)
    several = set[Var]().union(*(_variables(each) for each in features if each.opens)) - own
    parts = independent(clause.body, own)
    inner = [part for part in parts if any(several.intersection(variables(clause.body[k])) for k in part)][
        1:-1
    ]
    body = dict(enumerate(clause.body))
    for numbers in inner if not search.outputs else ():
        proved = conjunction([body.pop(number) for number in numbers])
        body[numbers[-1]] = Struct("\\+", (Struct("\\+", (proved,)),))
    return Clause(clause.head, tuple(body[number] for number in sorted(body)))
