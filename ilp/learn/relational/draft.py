"""A clause in the making is a list of features. This module turns one into a clause that Prolog runs well."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ilp.data.bias import Direction
from ilp.data.task import MISSING
from ilp.learn.relational.coverage import COMPARISONS, EQUALITIES
from ilp.learn.relational.relations import Facts
from ilp.learn.relational.search import CONSTANT, EQUALITY, IN_HEAD, LITERAL, NEGATION, THRESHOLD, Search
from ilp.logic.clauses import Clause, conjunction, conjuncts
from ilp.logic.terms import Indicator, Struct, Term, Var, arguments, indicator, key, variables

_DENIALS = (Indicator("\\+", 1), Indicator("\\=", 2))


class Feature(NamedTuple):
    """What one step adds: a test, after the literals that define its variables, or the negation of it all."""

    goals: tuple[Struct, ...]
    negated: bool = False
    opens: bool = False  # whether it gives a row several bindings, which later features may use
    examples: int | None = None  # the examples that pass, where that does not depend on other features


def flat_variables(goal: Term) -> list[Var]:
    """Return the arguments of a literal that are variables."""
    return [term for term in arguments(goal) if isinstance(term, Var)]


def positive_goals(features: Iterable[Feature]) -> list[Struct]:
    """Return the literals of the features that are not negated, each once."""
    return list(
        {id(goal): goal for feature in features if not feature.negated for goal in feature.goals}.values()
    )


def added_goals(features: Sequence[Feature]) -> list[list[Struct]]:
    """Return, for each feature, the literals that the ones before it have not brought already."""
    present: set[int] = set()
    added = []
    for feature in features:
        added.append([goal for goal in feature.goals if id(goal) not in present])
        if not feature.negated:
            present.update(map(id, feature.goals))
    return added


def is_linked(clause: Clause) -> bool:
    """Tell whether a chain of literals joins all the variables of a clause's head. Denials join nothing."""
    groups = [{*found} for argument in arguments(clause.head) if (found := variables(argument))]
    joined = groups[0] if groups else set()
    links = [*groups, *({*variables(goal)} for goal in clause.body if indicator(goal) not in _DENIALS)]
    for _ in links:
        joined = joined.union(*(link for link in links if link & joined))
    return all(group <= joined for group in groups)


def length(search: Search, features: Sequence[Feature]) -> int:
    """Return the length of a clause, in tenths of a literal."""
    goals = [goal for goals in added_goals(features) for goal in goals]
    return sum(_length(goal, len(search.variables)) for goal in goals) + NEGATION * sum(
        feature.negated for feature in features
    )


def _length(goal: Struct, arity: int) -> int:
    if goal.name == "=":
        if all(variable.serial <= arity for variable in flat_variables(goal)):
            return IN_HEAD
        return EQUALITY if isinstance(goal.args[1], Var) else CONSTANT
    return THRESHOLD if goal.name in COMPARISONS and not isinstance(goal.args[1], Var) else LITERAL


def is_test(goal: Struct) -> bool:
    """Tell whether a goal is a negation or a comparison, which binds nothing."""
    return goal.name == "\\+" or (
        len(goal.args) == 2 and (goal.name in COMPARISONS or goal.name in EQUALITIES)
    )


def assemble(search: Search, features: Sequence[Feature]) -> Clause:
    """Write a clause: equalities become shared variables, and tests wait for their variables."""
    positives = positive_goals(features)
    same = _solve(positives, {}, set())
    head = _replace(search.head, same)
    outer = {variable.serial for goal in (search.head, *positives) for variable in flat_variables(goal)}
    present = set(map(id, positives))
    body: dict[object, Struct] = {}
    for feature in features:
        if feature.negated:
            inner = [goal for goal in feature.goals if id(goal) not in present]
            goals = [_negation(search, inner, same, outer)]
        else:
            goals = [_replace(goal, same) for goal in feature.goals if goal.name != "="]
        for goal in goals:
            body.setdefault(id(goal) if feature.negated else (goal.name, *map(_key, goal.args)), goal)
    return Clause(head, tuple(_guarded(search, head, _ordered(search, head, list(body.values())))))


def _key(term: Term) -> object:
    return (None, term.serial) if isinstance(term, Var) else key(term)


def _solve(goals: Iterable[Struct], same: dict[int, Term], fixed: set[int]) -> dict[int, Term]:
    """Extend a substitution, by variables' serials, with the equalities that it can express."""
    for goal in goals:
        if goal.name == "=":
            sides = _replace(goal, same).args
            free = [side for side in sides if isinstance(side, Var) and side.serial not in fixed]
            if free and _key(sides[0]) != _key(sides[1]):
                latest = max(free, key=lambda variable: variable.serial)
                same[latest.serial] = sides[1] if latest is sides[0] else sides[0]
    return same


def _replace(goal: Struct, same: dict[int, Term]) -> Struct:
    if not same:
        return goal
    terms = []
    for term in goal.args:
        while isinstance(term, Var) and term.serial in same:
            term = same[term.serial]
        terms.append(term)
    return Struct(goal.name, tuple(terms))


def _negation(search: Search, goals: list[Struct], same: dict[int, Term], outer: set[int]) -> Struct:
    local = _solve(goals, same.copy(), outer)
    for goal in goals:
        for variable in flat_variables(goal):
            if variable.serial not in outer and variable.serial not in local:
                local[variable.serial] = search.variable(variable.name)
    written = [_replace(goal, local) for goal in goals]
    return negation(
        [goal for goal in written if goal.name != "=" or _key(goal.args[0]) != _key(goal.args[1])]
    )


def negation(goals: Sequence[Struct]) -> Struct:
    """Return the goal that succeeds where these fail."""
    if len(goals) == 1 and goals[0].name == "=":
        return Struct("\\=", goals[0].args)
    return Struct("\\+", (conjunction(goals),))


def _ordered(search: Search, head: Struct, goals: list[Struct]) -> list[Struct]:
    """Hold each test back until literals have bound its variables, so that open queries work too.

    A test on the head's inputs does not wait past a rule, which it may be guarding.
    """
    literals = [goal for goal in goals if not is_test(goal)]
    unbound = {variable.serial for goal in literals for variable in flat_variables(goal)}
    inputs = {variable.serial for variable in flat_variables(head)} - search.outputs
    ordered: list[Struct] = []
    waiting: list[tuple[Struct, set[int]]] = []

    def release(blocked: set[int]) -> None:
        ordered.extend(test for test, needs in waiting if needs.isdisjoint(blocked))
        waiting[:] = [(test, needs) for test, needs in waiting if not needs.isdisjoint(blocked)]

    for goal in goals:
        if is_test(goal):
            waiting.append((goal, {variable.serial for variable in variables(goal)}))
        else:
            patterns = search.language.by_predicate[Indicator(goal.name, len(goal.args))]
            if waiting and not isinstance(patterns[0].relation, Facts):
                release(unbound - inputs)
            ordered.append(goal)
            unbound.difference_update([variable.serial for variable in flat_variables(goal)])
        if waiting:
            release(unbound)
    return ordered


def _guarded(search: Search, head: Struct, goals: list[Struct]) -> list[Struct]:
    """Keep a missing value from passing a test, or raising an error, wherever one may turn up."""
    if not search.language.gappy:
        return goals
    uses = Counter(variable for goal in (head, *goals) for variable in flat_variables(goal))
    compared = {variable for goal in goals if goal.name in COMPARISONS for variable in flat_variables(goal)}
    risky = {
        variable for variable, times in uses.items() if times > 1 and variable.name in search.language.gappy
    }
    guarded: list[Struct] = []

    def guard(goal: Struct) -> None:
        for variable in flat_variables(goal):
            if variable in risky:
                risky.remove(variable)
                guarded.append(
                    Struct("number", (variable,))
                    if variable in compared
                    else Struct("\\=", (variable, MISSING))
                )

    for goal in goals:
        if is_test(goal):
            guard(goal)
        guarded.append(goal)
        guard(goal)
    guard(head)
    return guarded


def unfixed_places(search: Search, clause: Clause) -> list[int]:
    """Return the `#` places of a head that hold a variable which nothing in the clause gives a value."""
    places = [k for k, each in enumerate(search.language.head.places) if each.direction is Direction.CONSTANT]
    uses = Counter(variable for goal in (clause.head, *clause.body) for variable in variables(goal) if places)
    return [k for k in places if isinstance(term := arguments(clause.head)[k], Var) and uses[term] == 1]


def obeys_modes(search: Search, clause: Clause) -> bool:
    """Tell whether every goal finds the variables bound that it needs."""
    return _obey(
        search, clause.body, {variable.serial for variable in flat_variables(clause.head)}, search.outputs
    )


def _obey(search: Search, goals: Sequence[Term], bound: set[int], outputs: set[int]) -> bool:
    for goal in goals:
        if not isinstance(goal, Struct):
            return False
        if goal.name == "\\+":
            if not _obey(search, conjuncts(goal.args[0]), bound.copy(), outputs):
                return False
            continue
        serials = [term.serial if isinstance(term, Var) else None for term in goal.args]
        given = {place for place, serial in enumerate(serials) if serial is None or serial in bound}
        patterns = search.language.by_predicate.get(Indicator(goal.name, len(goal.args)))
        if patterns is None or is_test(goal):
            if len(given) < len(serials):
                return False
            continue
        if patterns[0].relation is not None and not isinstance(patterns[0].relation, Facts):
            given -= {place for place, serial in enumerate(serials) if serial in outputs}
        if not any(given.issuperset(pattern.bound) for pattern in patterns):
            return False
        bound.update(serial for serial in serials if serial is not None)
        outputs = outputs.difference(serials)
    return True
