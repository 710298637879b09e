"""Reads Popper's `bias.pl`: predicates, types, directions, limits, switches and constraints."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import product

from ilp.data.bias import Constraints, Direction
from ilp.data.dataset import Dataset, Signature
from ilp.data.names import listing
from ilp.data.readers.answer_sets import AnswerSet, body_predicates, evaluate, without_comments
from ilp.errors import InputError
from ilp.logic.clauses import conjuncts
from ilp.logic.terms import Indicator, Struct, Term, indicator
from ilp.syntax.writer import write_term
lazy from ilp.data.readers.grounder import grounded

_DIRECTIONS: dict[Term, Direction] = {"in": Direction.IN, "out": Direction.OUT}
_SWITCHES = ("enable_pi", "non_datalog", "allow_singletons")
_LIMITS = ("max_vars", "max_body", "max_clauses")
_UNDERSTOOD = {
    *(Indicator(name, 2) for name in ("head_pred", "body_pred", "type", "direction")),
    *(Indicator(name, 1) for name in _LIMITS),
    *(Indicator(name, 0) for name in (*_SWITCHES, "enable_recursion")),
}
_RESTRICTING = {Indicator("bad_body", 2), Indicator("bad_body", 3), Indicator("body_literal", 4)}
_PREFERENCES = (":~", "#minimi", "#maximi", "#heuristic")
_IDLE = ("#show", "#defined", *_PREFERENCES)  # they make no atom true
_FACT = re.compile(r"[a-z][^:;|{}#]*")  # as the grounder writes it
_ONE_VARIABLE = re.compile(
    r":-clause\((\w+)\),#count\{(\w+):(?:clause_var\(\1,\2\),)?var_type\(\1,\2,(\w+)\)\}!=1"
)


def is_popper_bias(text: str) -> bool:
    """Tell a Popper bias from a Prolog file of mode declarations, which may have the same name."""
    return not re.search(r"^[^%\n]*\bmode[hb]?\(", text, re.MULTILINE)


def read_bias(text: str, file: str, data: Dataset) -> None:
    """Add what a bias declares to a data set, with a warning for each part that is not honoured."""
    answer_set = evaluate(text, file, data.check_time)
    declared = data.declared
    body: list[Indicator] = []
    types: defaultdict[Indicator, list[tuple[str, ...]]] = defaultdict(list)
    directions: defaultdict[Indicator, list[tuple[Direction, ...]]] = defaultdict(list)
    atoms = _atoms(answer_set, text, file, data)
    for atom in atoms:
        match atom:
            case Struct("head_pred", (str(name), int(arity))) if arity >= 0:
                data.targets.append(Indicator(name, arity))
            case Struct("body_pred", (str(name), int(arity))) if arity >= 0:
                body.append(Indicator(name, arity))
            case Struct("type", (str(name), items)):
                names = tuple(write_term(item, quoted=False) for item in conjuncts(items))
                types[Indicator(name, len(names))].append(names)
            case Struct("direction", (str(name), items)) if all(d in _DIRECTIONS for d in conjuncts(items)):
                pattern = tuple(_DIRECTIONS[item] for item in conjuncts(items))
                directions[Indicator(name, len(pattern))].append(pattern)
            case Struct(name, (int(limit),)) if name in _LIMITS and limit > 0:
                setattr(declared, name, limit)
            case str(name) if name in _SWITCHES:
                data.settings[name] = "true"
            case Struct() if indicator(atom) in _UNDERSTOOD:
                raise InputError(f"this declaration makes no sense: {write_term(atom)}", file)
    for predicate in {**types, **directions}:
        typings: Sequence[tuple[str, ...] | None] = types.get(predicate) or (None,)
        patterns: Sequence[tuple[Direction, ...] | None] = directions.get(predicate) or (None,)
        declared.signatures += [Signature(predicate, *parts) for parts in product(typings, patterns)]
    declared.heads += declared.signatures
    declared.body = body or None
    if "enable_recursion" in atoms:
        declared.recursion = True
    _read_constraints(answer_set, text, file, data)
    listed = {*body, *data.targets}
    if misfits := [
        each for each in {**types, **directions} if each not in listed and each.name in dict(listed)
    ]:
        data.warnings.append(
            f"{file}: types or directions with the wrong number of arguments: {listing(misfits)}"
        )


def _atoms(answer_set: AnswerSet, text: str, file: str, data: Dataset) -> list[Term]:
    """Return the atoms that hold. It takes clingo only if a rule has more than plain literals."""
    if answer_set.is_stratified and all(each.startswith((":", *_IDLE)) for each, _ in answer_set.others):
        return answer_set.atoms
    seconds = data.clock.left() if data.clock else math.inf
    try:
        with grounded(without_comments(text), file, seconds, as_text=True) as ground:
            lines = ground.path.read_text("utf-8").splitlines()
    finally:
        data.check_time()
    facts = [line for line in lines if _FACT.fullmatch(line)]
    heads = " ".join(line.partition(":-")[0] for line in lines if not _FACT.fullmatch(line))
    if unsettled := sorted({each.name for each in _UNDERSTOOD}.intersection(re.findall(r"\w+", heads))):
        data.warnings.append(f"{file}: not honoured where it is left to a choice: {', '.join(unsettled)}")
    return evaluate("\n".join(facts), file, data.check_time).atoms


def _read_constraints(answer_set: AnswerSet, text: str, file: str, data: Dataset) -> None:
    """Keep the statements that restrict programs, and name those that have no effect."""
    statements = [(write_term(atom), 0) for atom in answer_set.atoms if indicator(atom) in _RESTRICTING]
    statements += [
        (f"a rule for {indicator(rule.head)}", line)
        for rule, line in answer_set.rules
        if indicator(rule.head) in _RESTRICTING
    ]
    for statement, line in answer_set.others:
        if statement.startswith(_PREFERENCES):
            data.warnings.append(f"{file}:{line}: not honoured: {statement[:200]}.")
        elif statement.startswith((":-", "bad_body")) or re.match(r"[^:]*\b(body|head)_literal\(", statement):
            statements.append((statement, line))
        if single := _ONE_VARIABLE.fullmatch(statement.replace(" ", "")):
            data.declared.single_types[single[3]] = (statement, line)
    if statements:
        in_order = tuple(sorted(statements, key=lambda each: each[1]))
        data.declared.constraints = Constraints(file, without_comments(text), in_order)
    used = {predicate for rule, _ in answer_set.rules for predicate, _ in body_predicates(rule)}
    mentioned = {name for statement, _ in answer_set.others for name in re.findall(r"\w+", statement)}
    defined = dict.fromkeys(map(indicator, [*answer_set.atoms, *(rule.head for rule, _ in answer_set.rules)]))
    known = {*_UNDERSTOOD, *_RESTRICTING, *used}
    if unknown := [each for each in defined if each and each not in known and each.name not in mentioned]:
        data.warnings.append(f"{file}: not honoured: {listing(unknown)}")
