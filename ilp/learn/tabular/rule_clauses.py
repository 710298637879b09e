"""A decision list and a voting set as clauses, and such clauses as rules again."""

from collections.abc import Sequence

from ilp.data.tables.values import EXACT, number_term
from ilp.data.tables.vocabulary import CLASS, ROW, Vocabulary
from ilp.learn.tabular.hypothesis import Hypothesis, Program
from ilp.learn.tabular.rules import DecisionList, Rule, VotingSet
from ilp.learn.tabular.spelling import Speller, Unrecognised, class_code, conditions_of, hierarchy_facts
from ilp.learn.tabular.templates import template
from ilp.logic.clauses import Clause
from ilp.logic.terms import Struct, Term, arguments, make_list, split_list

# The classes are tried in order, and a later one needs more votes to win.
_ELECTION = """
    target(Row, Class) :-
        row(Row), findall(Votes, rule(Row, Votes), Cast), classes(Classes),
        memberchk(otherwise(Default), Cast), elect(Classes, Cast, 0, Default, Winner), Class = Winner.
    elect([], _, _, Winner, Winner).
    elect([Class|Classes], Cast, Most, Leader, Winner) :-
        findall(N, (member(Votes, Cast), Votes = [_|_], member(Class-N, Votes)), Ns), sum_list(Ns, Sum),
        (Sum > Most -> elect(Classes, Cast, Sum, Class, Winner) ; elect(Classes, Cast, Most, Leader, Winner)).
"""


def list_program(rules: Sequence[Rule], words: Vocabulary) -> Program:
    """Write an ordered list. The class is bound after the cut, so asking for another class fails."""
    name, speller = words.helper("rule"), Speller(words)
    main = Clause(
        Struct(words.target_predicate, (ROW, CLASS)), (Struct("row", (ROW,)), Struct(name, (ROW, CLASS)))
    )
    clauses = [
        Clause(
            Struct(name, (ROW, CLASS)),
            (*speller.goals(rule.conditions), "!", Struct("=", (CLASS, words.label(rule.label)))),
        )
        for rule in rules[:-1]
    ]
    default = Clause(Struct(name, (ROW, words.label(rules[-1].label))))
    return Program([main], [*clauses, default], _hierarchies(rules, words))


def voting_program(rules: Sequence[Rule], words: Vocabulary) -> Program:
    """Write a set of rules, each with its votes, and the election that adds them up."""
    name, speller = words.helper("rule"), Speller(words)
    clauses = [
        Clause(Struct(name, (ROW, _ballot(rule, words))), tuple(speller.goals(rule.conditions)))
        for rule in rules[:-1]
    ]
    default = Clause(Struct(name, (ROW, Struct("otherwise", (words.label(rules[-1].label),)))))
    main, *election = template(_ELECTION, words, ("rule", "classes", "elect"))
    classes = Clause(
        Struct(words.helper("classes"), (make_list(map(words.label, range(len(words.target.values)))),))
    )
    return Program([main], [*clauses, default], [classes, *election, *_hierarchies(rules, words)])


def recognise(program: Program, words: Vocabulary) -> Hypothesis:
    """Guess the list or the voting set that a program stands for."""
    if not program.rules:
        raise Unrecognised
    *clauses, default = program.rules
    match arguments(default.head)[1]:
        case Struct("otherwise", (label,)):
            voters = [_voter(clause, words) for clause in clauses]
            return VotingSet((*voters, Rule((), class_code(label, words))))
        case label:
            rules = [_ordered(clause, words) for clause in clauses]
            return DecisionList((*rules, Rule((), class_code(label, words))))


def _ordered(clause: Clause, words: Vocabulary) -> Rule:
    match clause.body:
        case (*body, "!", Struct("=", (_, label))):
            return Rule(conditions_of(body, words), class_code(label, words))
    raise Unrecognised


def _voter(clause: Clause, words: Vocabulary) -> Rule:
    counts = [0.0] * len(words.target.values)
    for vote in split_list(arguments(clause.head)[1])[0]:
        match vote:
            case Struct("-", (label, int() | float() as count)) if 0 < count < EXACT / 1e6:
                counts[class_code(label, words)] = float(count)
            case _:
                raise Unrecognised
    return Rule(conditions_of(clause.body, words), counts.index(max(counts)), tuple(counts))


def _ballot(rule: Rule, words: Vocabulary) -> Term:
    votes = [(label, count) for label, count in enumerate(rule.counts) if count]
    return make_list(Struct("-", (words.label(label), number_term(count))) for label, count in votes)


def _hierarchies(rules: Sequence[Rule], words: Vocabulary) -> list[Clause]:
    return hierarchy_facts((condition for rule in rules for condition in rule.conditions), words)
