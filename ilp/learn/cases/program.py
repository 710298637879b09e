"""Nearest neighbours as clauses, and such clauses as nearest neighbours again."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, get_args

import numpy as np

from ilp.data.tables.table import MISSING, Attribute, Table
from ilp.data.tables.values import EXACT, number_term, value_term
from ilp.data.tables.vocabulary import ROW, Vocabulary
from ilp.learn.cases.adaptation import ADAPT, Adaptation
from ilp.learn.cases.cells import case_cells
from ilp.learn.cases.metric import HEAVIEST, LARGEST, Gauge, Metric, paths
from ilp.learn.cases.neighbours import Neighbours, Voting
from ilp.learn.tabular.hypothesis import Program
from ilp.learn.tabular.schema import with_values
from ilp.learn.tabular.spelling import Unrecognised, cell_number, class_code
from ilp.learn.tabular.templates import template
from ilp.logic.clauses import Clause
from ilp.logic.terms import Struct, Term, Var, arguments, indicator, make_list, split_list

_MAIN = """
    target(Row, Class) :-
        row(Row), findall(Cell, column(Row, Cell, _, _), Cells),
        findall(Weight*Type, column(Row, _, Type, Weight), Types),
        nearest(Types, Cells, Near), Near = [Least-_|_], settings(K, _, _),
        ballots(Near, K, Least, Cells, Ballots), winner(Ballots, Winner), Class = Winner.
"""
_FIXED = """
    nearest(Types, Cells, Near) :-
        findall(Sum-(case(Number, Weight, Theirs)-Class),
                (rule(case(Number, Weight, Theirs), Class), distance(Types, Cells, Theirs, 0.0, Sum)), All),
        keysort(All, Sorted), settings(K, _, _), length(Sorted, Count), Kept is min(K, Count),
        length(Near, Kept), append(Near, _, Sorted).
    distance([], [], [], Sum, Sum).
    distance([Weight*Type|Types], [A|As], [B|Bs], Before, Sum) :-
        (nonvar(A), nonvar(B), gap(Type, A, B, Gap) -> true ; Gap = 1.0),
        (settings(_, euclidean, _) -> After is Before + Weight * (Gap * Gap)
        ; After is Before + Weight * Gap),
        distance(Types, As, Bs, After, Sum).
    ballots([], _, _, _, []).
    ballots([Sum-Case|Near], Left, Least, Cells, [Class-Votes|Ballots]) :-
        Case = case(_, Weight, _)-_, reuse(Cells, Case, Class),
        Share is min(Weight, Left), Rest is Left - Share, pull(Sum, Least, Pull), Votes is Share * Pull,
        ballots(Near, Rest, Least, Cells, Ballots).
    pull(Sum, Least, Pull) :-
        settings(_, Metric, Voting),
        (   (Voting == uniform ; Sum =:= 0) -> Ratio = 1.0
        ;   Metric == euclidean -> Ratio is sqrt(Least) / sqrt(Sum)
        ;   Ratio is Least / Sum
        ),
        (Voting == squared -> Pull is Ratio * Ratio ; Pull = Ratio).
    winner(Ballots, Winner) :-
        classes(Classes),
        findall(Key-Class,
                (member(Class, Classes), findall(N, member(Class-N, Ballots), Ns), sum_list(Ns, Sum),
                 Key is 0.0 - Sum), Totals),
        keysort(Totals, [_-Winner|_]).
"""
_ADAPTED = """
    reuse(Cells, case(Number, _, Theirs)-Old, Class) :-
        problem(Cells, Problem), problem(Theirs, Solved), adapt(Problem, case(Number, Solved, Old), Class), !.
    reuse(_, _-Class, Class).
    problem(Cells, Problem) :-
        names(Names),
        findall(Name=Cell, (nth1(At, Cells, Cell), nonvar(Cell), nth1(At, Names, Name)), Problem).
"""
_AS_IT_IS = "reuse(_, _-Class, Class)."
_GAPS = {
    "nominal": "gap(nominal, A, B, Gap) :- (A == B -> Gap = 0.0 ; Gap = 1.0).",
    "number": """gap(number(Unit), A, B, Gap) :-
        Gap is min(abs(max(min(A, 1.0e150), -1.0e150) - max(min(B, 1.0e150), -1.0e150)) * (1.0 / Unit),
                   1.0e100).""",
    "ordinal": """gap(ordinal(Values), A, B, Gap) :-
        nth0(I, Values, A), nth0(J, Values, B), length(Values, N),
        Gap is abs(I - J) * (1.0 / max(N - 1, 1)).""",
    "hierarchy": """gap(hierarchy(Paths), A, B, Gap) :-
        memberchk([A|As], Paths), memberchk([B|Bs], Paths), intersection([A|As], [B|Bs], Shared),
        length(Shared, S), length([A|As], M), length([B|Bs], N), Gap is 1.0 - 2.0 * S / (M + N).""",
    # Years are counted from March, so that a leap day comes last.
    "date": """
        gap(date(Unit), A, B, Gap) :-
            days(A, X), days(B, Y), Gap is min(abs(X - Y) * (1.0 / Unit), 1.0e100).
        days(Date, Days) :-
            atom_concat(Date, 'T00:00:00', Text),
            findall(N, (member(At-Size, [0-4, 5-2, 8-2, 11-2, 14-2, 17-2]), sub_atom(Text, At, Size, _, Part),
                        atom_number(Part, N)), [Year, Month, Day, Hour, Minute, Second]),
            M is (Month + 9) mod 12, Y is Year - M // 10,
            Whole is 365 * Y + Y // 4 - Y // 100 + Y // 400 + (153 * M + 2) // 5 + Day - 719469,
            Days is (((Whole * 24 + Hour) * 60 + Minute) * 60 + Second) / 86400.0.""",
}
_ROLES = (
    "rule column settings classes names nearest distance gap days ballots pull winner reuse problem".split()
)
_CELL = Var("Cell")


def write_program(neighbours: Neighbours, words: Vocabulary) -> Program:
    """Write each case as `<target>_rule(case(Number, Weight, Cells), Class)`; `_` is a missing cell."""
    metric, cases = neighbours.metric, neighbours.cases
    labels, name = list(map(words.label, range(len(words.target.values)))), words.helper("rule")
    cells = case_cells(cases, [each.column for each in metric.gauges])
    rows = zip(cases.numbers.tolist(), cases.weights.tolist(), cells, cases.classes.tolist(), strict=True)
    rules = [
        Clause(Struct(name, (Struct("case", (number, number_term(weight), make_list(row))), labels[label])))
        for number, weight, row, label in rows
    ]
    return Program(template(_MAIN, words, _ROLES), rules, _support(neighbours, words))


def _support(neighbours: Neighbours, words: Vocabulary) -> list[Clause]:
    def fact(role: str, *parts: Term) -> Clause:
        return Clause(Struct(words.helper(role), parts))

    metric, adaptation = neighbours.metric, neighbours.adaptation
    types = [_type(metric.attributes[each.column], each.unit) for each in metric.gauges]
    used = {each.name if isinstance(each, Struct) else each for each in types} or {"nominal"}
    columns = [
        Clause(
            Struct(words.helper("column"), (ROW, _CELL, kind, number_term(gauge.weight))),
            (Struct("ignore", (words.cell(gauge.column, _CELL),)),),
        )
        for gauge, kind in zip(metric.gauges, types, strict=True)
    ] or [Clause(Struct(words.helper("column"), tuple(Var("_", n) for n in range(1, 5))), ("fail",))]
    clauses = [
        fact("settings", neighbours.k, "euclidean" if metric.squared else "manhattan", neighbours.voting),
        fact("classes", make_list(map(words.label, range(len(words.target.values))))),
        *columns,
        *(each for kind, text in _GAPS.items() if kind in used for each in template(text, words, _ROLES)),
        *template(_FIXED, words, _ROLES),
    ]
    if adaptation is None:
        return [*clauses, *template(_AS_IT_IS, words, _ROLES)]
    names = fact("names", make_list(words.attributes[each.column].name for each in metric.gauges))
    return [*clauses, names, *template(_ADAPTED, words, _ROLES), *adaptation.clauses]


def _type(attribute: Attribute, unit: float) -> Term:
    if attribute.kind == "ordinal":
        return Struct("ordinal", (make_list(map(value_term, attribute.values)),))
    if attribute.kind == "hierarchical":
        chains = (make_list(map(value_term, each)) for each in paths(attribute).values())
        return Struct("hierarchy", (make_list(chains),))
    if attribute.is_numeric:
        return Struct("date" if attribute.kind == "date" else "number", (number_term(unit),))
    return "nominal"


def reserved(words: Vocabulary) -> set[str]:
    """Return the names that a model has a use for, and adaptation rules must leave alone."""
    return {"row", words.target_predicate, *words.predicates, *map(words.helper, _ROLES)}


def recognise(program: Program, words: Vocabulary) -> Neighbours:
    """Guess the cases, the metric and the vote that a program stands for."""
    match program.support[0].head if program.support and program.rules else None:
        case Struct(name, (int() as k, metric, vote)) if name == words.helper("settings") and 1 <= k <= EXACT:
            voting: Voting = next((each for each in get_args(Voting) if each == vote), "uniform")
        case _:
            raise Unrecognised
    own = (words.helper("column"), 4)
    bodies = (each for each in program.support if indicator(each.head) == own and each.body != ("fail",))
    gauges = tuple(_gauge(each, words) for each in bodies)
    cases = _cases(program.rules, [each.column for each in gauges], words)
    taken = reserved(words)
    rules = [each for each in program.support if getattr(each.head, "name", each.head) not in taken]
    columns = tuple(each.column for each in gauges)
    adaptation = (
        Adaptation(tuple(rules), columns) if any(indicator(each.head) == ADAPT for each in rules) else None
    )
    if len(set(columns)) < len(columns):
        raise Unrecognised
    return Neighbours(
        cases, Metric(tuple(words.attributes), gauges, metric == "euclidean"), k, voting, adaptation
    )


def _gauge(clause: Clause, words: Vocabulary) -> Gauge:
    match (*arguments(clause.head), *clause.body):
        case (_, _, kind, int() | float() as weight, Struct(_, (Struct(name, _),))) if name in words.columns:
            attribute = words.attributes[column := words.columns[name]]
            unit = next(iter(arguments(kind)), None) if attribute.is_numeric else 1
            unit = max(len(attribute.values) - 1, 1) if attribute.kind == "ordinal" else unit
            if (
                0 < weight <= HEAVIEST
                and isinstance(unit, int | float)
                and 1 / LARGEST <= unit <= 2 * LARGEST
            ):
                return Gauge(column, float(weight), float(unit))
    raise Unrecognised


def _cases(rules: Sequence[Clause], columns: Sequence[int], words: Vocabulary) -> Table:
    numbers, weights, rows, labels = [], [], [], []
    for rule in rules:
        match arguments(rule.head):
            case (Struct("case", (int() as number, int() | float() as weight, cells)), label):
                rows.append(split_list(cells)[0])
                if not (abs(number) <= EXACT and 0 < weight <= EXACT and len(rows[-1]) == len(columns)):
                    raise Unrecognised
                numbers.append(number)
                weights.append(weight)
                labels.append(class_code(label, words))
            case _:
                raise Unrecognised
    attributes = list(words.attributes)
    found: list[Any] = [np.full(len(rows), np.nan if each.is_numeric else MISSING) for each in attributes]
    for column, terms in zip(columns, zip(*rows, strict=True), strict=True):
        attribute = attributes[column]
        if attribute.is_numeric:
            found[column] = [
                np.nan if isinstance(each, Var) else cell_number(each, attribute) for each in terms
            ]
        else:
            texts = [None if isinstance(each, Var) else str(each) for each in terms]
            attributes[column] = attribute = with_values(attribute, filter(None, texts))
            found[column] = [attribute.codes.get(each or "", MISSING) for each in texts]
    table = Table.of(attributes, found, words.target, labels, weights)
    return replace(table, numbers=np.array(numbers, np.int64))
