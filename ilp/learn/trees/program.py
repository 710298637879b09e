"""A tree as clauses, and such clauses as a tree again.

Each leaf is a rule. A row that no rule covers has a missing or an unforeseen value, and goes down a copy of
the tree, `<target>_node(Node, Row, Verdict, HasValue, [Child-Share-Test, ...])`, as `DecisionTree` sends it.
"""

import math
from collections.abc import Sequence

import numpy as np

from ilp.data.tables.vocabulary import ROW, Vocabulary
from ilp.learn.tabular.conditions import Condition, Interval, NoneOf, OneOf, Within, codes_of
from ilp.learn.tabular.hypothesis import Program
from ilp.learn.tabular.spelling import Speller, Unrecognised, conditions_of, hierarchy_facts
from ilp.learn.tabular.templates import template
from ilp.learn.trees.hypothesis import DecisionTree
from ilp.learn.trees.paths import paths
from ilp.learn.trees.questions import Branch, Question, is_ordered
from ilp.logic.clauses import Clause, conjunction, conjuncts
from ilp.logic.terms import Struct, Term, Var, arguments, make_list, split_list

_MAIN = "target(Row, Class) :- row(Row), rule(Row, Class)."
_MAIN_WITH_VOTE = "target(Row, Class) :- row(Row), (rule(Row, Found) -> Class = Found ; vote(Row, Class))."
_REACH = """
    reach(Node, Row, Part, End) :-
        node(Node, Row, Verdict, HasValue, Branches),
        (   member(Child-_-Test, Branches), Test -> reach(Child, Row, Part, End)
        ;   HasValue -> End = Part-Verdict
        ;   member(Child-Share-_, Branches), Share > 0, Less is Part * Share, reach(Child, Row, Less, End)
        ).
"""
_VOTE = """
    vote(Row, Class) :-
        findall(End, reach(0, Row, 1.0, End), Ends), classes(Classes),
        findall(Against-Each, (member(Each, Classes), against(Each, Ends, Against)), Ranks),
        keysort(Ranks, [_-Class|_]).
    against(Class, Ends, Against) :-
        findall(Vote,
                (member(Part-Shares, Ends), memberchk(Class-Share, Shares), Vote is Part * Share), Votes),
        sum_list(Votes, Sum), Against is 0.0 - Sum.
"""
_AVERAGE = """
    vote(Row, Class) :-
        findall(End, reach(0, Row, 1.0, End), Ends),
        findall(Vote, (member(Part-Mean, Ends), Vote is Part * Mean), Votes), sum_list(Votes, Sum),
        findall(Part, member(Part-_, Ends), Parts), sum_list(Parts, Whole), Class is Sum / Whole.
"""
_ROLES = ("rule", "vote", "reach", "node", "classes", "against")


def program_of(tree: DecisionTree, words: Vocabulary) -> Program:
    """Write a tree. Its rules exclude each other, so they need no cuts."""
    numeric, outcomes, speller = tree.target.is_numeric, tree.outcomes.tolist(), Speller(words)
    name = words.helper("rule")
    rules = [
        Clause(
            Struct(name, (ROW, outcomes[leaf] if numeric else words.label(outcomes[leaf]))),
            tuple(speller.goals(path)),
        )
        for leaf, path in paths(tree)
    ]
    if len(tree.links) == 1:
        return Program(template(_MAIN, words, _ROLES), rules)
    main, *support = template(_MAIN_WITH_VOTE + (_AVERAGE if numeric else _VOTE) + _REACH, words, _ROLES)
    if not numeric:
        labels = make_list(map(words.label, range(len(tree.target.values))))
        support.append(Clause(Struct(words.helper("classes"), (labels,))))
    tested = (condition for _, condition in tree.conditions())
    return Program([main], rules, [*support, *_node_facts(tree, words), *hierarchy_facts(tested, words)])


def _node_facts(tree: DecisionTree, words: Vocabulary) -> list[Clause]:
    branches: list[list[Term]] = [[] for _ in range(len(tree.links))]
    speller = Speller(words)
    for child, (parent, condition) in enumerate(tree.conditions(), 1):
        way = Struct("-", (child, tree.shares.item(child)))
        branches[parent].append(Struct("-", (way, conjunction(speller.goals([condition])))))
    facts, name = [], words.helper("node")
    labels = [words.label(label) for label in range(len(tree.target.values))]
    for node, question in enumerate(tree.links[:, 2].tolist()):
        shares = tree.verdicts[node].tolist()
        pairs = (Struct("-", pair) for pair in zip(labels, shares, strict=True) if pair[1])
        verdict = make_list(pairs) if labels else shares[0]
        has_value = "true" if question < 0 else words.cell(tree.questions[question].column, Var("Value"))
        facts.append(Clause(Struct(name, (node, ROW, verdict, has_value, make_list(branches[node])))))
    return facts


def recognise(program: Program, words: Vocabulary) -> DecisionTree:
    """Guess the tree that a program stands for. It has no record of its training rows."""
    name = words.helper("node")
    facts = [
        each.head.args for each in program.support if isinstance(each.head, Struct) and each.head.name == name
    ]
    if not facts or any(len(each) != 5 for each in facts):
        raise Unrecognised
    questions: dict[Question, int] = {}
    links: list[tuple[int, int, int]] = []
    thresholds, shares = [], []
    pending: list[tuple[Term, int, int, float]] = [(0, -1, 0, 1.0)]
    while pending:
        node, parent, branch, share = pending.pop()
        number = len(links)
        if node != number or number == len(facts):
            raise Unrecognised
        question, threshold = -1, 0.0
        if ways := [_way(each, words) for each in split_list(facts[number][4])[0]]:
            children, parts, conditions = zip(*ways, strict=True)
            if not max(parts) > 0:
                raise Unrecognised
            asked, threshold, numbers = _question(conditions, words)
            question = questions.setdefault(asked, len(questions))
            pending += reversed(list(zip(children, [number] * len(ways), numbers, parts, strict=True)))
        links.append((parent, branch, question))
        thresholds.append(threshold)
        shares.append(share)
    verdicts = np.array([_verdict(each[2], words) for each in facts[: len(links)]])
    unknown = np.full(len(links), math.nan)
    arrays = np.array(links), np.array(thresholds), np.array(shares), verdicts, unknown, unknown
    return DecisionTree(tuple(words.attributes), words.target, tuple(questions), *arrays)


def _way(term: Term, words: Vocabulary) -> tuple[Term, float, Condition]:
    match term:
        case Struct("-", (Struct("-", (child, float() as share)), test)) if 0 <= share <= 1:
            if len(conditions := conditions_of(conjuncts(test), words)) == 1:
                return child, share, conditions[0]
    raise Unrecognised


def _question(conditions: Sequence[Condition], words: Vocabulary) -> tuple[Question, float, list[int]]:
    """Return the question that some branches answer, its threshold, and the branches' numbers."""
    first, column = conditions[0], conditions[0].column
    attribute = words.attributes[column]
    if attribute.is_numeric:
        sides = [int(each.low > -math.inf) for each in conditions if isinstance(each, Interval)]
        if (
            not isinstance(first, Interval)
            or sides not in ([0], [1], [0, 1])
            or len(sides) != len(conditions)
        ):
            raise Unrecognised
        return Question(column), first.low if sides[0] else first.high, sides
    branches: list[Branch] = []
    taken: list[int] = []
    for place, each in enumerate(conditions, 1):
        if isinstance(each, NoneOf) and place == len(conditions) and each.codes == set(taken):
            branches.append(each)
        elif isinstance(each, OneOf | Within | Interval) and each.column == column:
            branches.append(each if isinstance(each, Within) else OneOf(column, codes_of(each, attribute)))
            taken += codes_of(each, attribute)
        else:
            raise Unrecognised
    if len(set(taken)) < len(taken):
        raise Unrecognised
    by_value = all(isinstance(each, OneOf) and len(each.codes) == 1 for each in branches)
    if by_value and taken == sorted(taken) and not is_ordered(attribute):
        return Question(column), 0.0, taken
    return Question(column, tuple(branches)), 0.0, list(range(len(branches)))


def _verdict(term: Term, words: Vocabulary) -> list[float]:
    if words.target.is_numeric:
        if isinstance(term, float) and math.isfinite(term):
            return [term]
        raise Unrecognised
    shares = [0.0] * len(words.target.values)
    for pair in split_list(term)[0]:
        match arguments(pair):
            case (label, float() as share) if str(label) in words.target.codes and 0 < share <= 1:
                shares[words.target.codes[str(label)]] = share
    if not any(shares):
        raise Unrecognised
    return shares
