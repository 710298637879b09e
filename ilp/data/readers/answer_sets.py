"""Evaluates the facts and rules of an answer-set program, which is what a Popper bias is.

Plain statements are respelled as Prolog and run bottom-up on the engine, under a budget. That is all that
most biases need, and it takes a fraction of the time of starting a grounder. The rest are set aside for one.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice, product

from ilp.engine.engine import Engine
from ilp.engine.errors import BudgetExceeded, PrologError
from ilp.engine.limits import Limits
from ilp.errors import InputError
from ilp.logic.clauses import Clause, conjunction
from ilp.logic.terms import Indicator, Struct, Term, Var, indicator, is_ground
from ilp.syntax.reader import PrologSyntaxError, Sentence, Syntax, read_next

MOST_ATOMS = 100_000
_MOST_ROUNDS = 200
_DEEPEST = 50
_LIMITS = Limits(inferences=5_000_000)

_STRING = r'"(?:[^"\\\n]|\\["\\n])*"'
_COMMENT = re.compile(rf"({_STRING})|%\*(?s:.*?)\*%|%.*")
# A weak constraint has its weight after the full stop.
_STATEMENT = re.compile(rf"\s*((?:{_STRING}|\.\.|[^.])*+)(\.?)(?:\s*\[[^][]*\])?")
# Each respelling keeps its length, so that an error's column is right.
_RESPELL = {"!=": "\\=", "<=": "=<", "==": "= "}
_DIFFERENCE = re.compile(rf"({_STRING})|!=|<=|==|,(?=\s*\))")
_COMPARISONS = {"<": "@<", ">": "@>", "=<": "@=<", ">=": "@>=", "=": "=", "\\=": "\\="}
_BEYOND_PROLOG = re.compile(
    r"""  ^: | [#{@] | :(?!-)              # a constraint, directive, aggregate, call or condition
        | [*/\\|&^?~] | <>                 # an operator that Prolog lacks, or reads in another way
        | (^|[(,])\s*-(?!\d) | \bnot\s+not\b
        | ' | \b_+[a-z]                    # a name that Prolog does not have
        | :-.*([-+]|\.\.)                  # arithmetic in a body
        | ^(?!\w+\([^(),]*\)$).*;          # any pool but that of a fact with one argument
    """,
    re.VERBOSE | re.DOTALL,
)

type Rules = list[tuple[Clause, int]]  # each with its line


@dataclass
class AnswerSet:
    """The atoms that plain facts and rules make true, and the other statements, by their lines."""

    atoms: list[Term] = field(default_factory=list)
    others: list[tuple[str, int]] = field(default_factory=list)
    rules: Rules = field(default_factory=list)
    is_stratified: bool = True  # if not, the rules were not applied


def evaluate(text: str, file: str, check_time: Callable[[], None] = lambda: None) -> AnswerSet:
    """Find the atoms that the facts and the stratified rules make true."""
    result = AnswerSet()
    for statement, line in _statements(text, file):
        check_time()
        if isinstance(statement, str):
            result.others.append((statement, line))
        elif statement.body:
            result.rules.append((statement, line))
        elif is_ground(statement.head):
            result.atoms += _expand(statement.head, file, line)
        else:
            raise InputError("a fact of a bias cannot have a variable", file, line)
        _check_size(len(result.atoms), file, line)
    result.atoms = list(dict.fromkeys(result.atoms))
    strata = _strata(result.rules)
    result.is_stratified = strata is not None
    if strata:
        _derive(result, strata, file, check_time)
    return result


def body_predicates(rule: Clause) -> list[tuple[Indicator | None, bool]]:
    """Return the predicate of each literal of a rule, and whether it is negated."""
    return [(indicator(_negated(goal) or goal), _negated(goal) is not None) for goal in rule.body]


def without_comments(text: str) -> str:
    """Blank out the comments, so that all else keeps its line and column."""
    return _COMMENT.sub(lambda found: found[1] or re.sub(r".", " ", found[0]), text.partition("\x1a")[0])


def _statements(text: str, file: str) -> Iterator[tuple[Clause | str, int]]:
    text = without_comments(text)
    syntax = Syntax()
    syntax.operators.add(600, "xfx", "..")
    line, position = 1, 0
    for found in _STATEMENT.finditer(text):
        source, start = found[1], found.start(1)
        line, position = line + text.count("\n", position, start), start
        bare = re.sub(_STRING, "", source)
        if refused := re.search(r"#\s*(script|include)\b", bare):
            raise InputError(f"#{refused[1]} is refused: a bias may not run code or read files", file, line)
        if not source:
            continue
        if not found[2]:
            raise InputError("syntax error: the last statement does not end with a full stop", file, line)
        if _BEYOND_PROLOG.search(bare):
            yield " ".join(source.split()), line
            continue
        prolog = _DIFFERENCE.sub(lambda part: part[1] or _RESPELL.get(part[0], " "), source)
        sentence = read_next(prolog + " .", 0, file, syntax, line)[0]
        if isinstance(sentence, PrologSyntaxError):
            raise sentence
        if isinstance(sentence, Sentence):
            yield Clause.from_term(sentence.term), line


def _check_size(atoms: int, file: str, line: int) -> None:
    if atoms > MOST_ATOMS:
        raise InputError(f"the bias makes more than {MOST_ATOMS:,} atoms true", file, line)


def _expand(term: Term, file: str, line: int, depth: int = 0) -> list[Term]:
    """Return the terms that intervals (`1..3`) and pools (`a;b`) stand for, with sums worked out."""
    if not isinstance(term, Struct):
        return [term]
    if depth > _DEEPEST:
        raise InputError(f"a term of the bias is nested more than {_DEEPEST} deep", file, line)
    choices = [_expand(argument, file, line, depth + 1) for argument in term.args]
    if term.name == ";":
        return [choice for side in choices for choice in side]
    terms: list[Term] = []
    for args in product(*choices):
        match term.name, args:
            case "..", (int(low), int(high)):
                terms += islice(range(low, high + 1), MOST_ATOMS + 1)
            case "+", (int(left), int(right)):
                terms.append(left + right)
            case "-", (int(left), int(right)):
                terms.append(left - right)
            case _:
                terms.append(Struct(term.name, args))
        _check_size(len(terms), file, line)
    return terms


def _derive(result: AnswerSet, strata: list[Rules], file: str, check_time: Callable[[], None]) -> None:
    """Apply each stratum's rules until they give nothing new."""
    engine = Engine(sandbox=True)
    engine.declare_dynamic(Indicator("holds", 1))
    known = set(result.atoms)
    for atom in result.atoms:
        engine.add_clause(Struct("holds", (atom,)))
    for stratum in strata:
        for _ in range(_MOST_ROUNDS):
            before = len(known)
            for rule, line in stratum:
                check_time()
                for atom in _consequences(engine, rule, file, line):
                    if atom not in known:
                        known.add(atom)
                        result.atoms.append(atom)
                        engine.add_clause(Struct("holds", (atom,)))
                _check_size(len(known), file, line)
            if len(known) == before:
                break
        else:
            raise InputError("the rules of the bias never stop making new atoms", file, stratum[0][1])


def _strata(rules: Rules) -> list[Rules] | None:
    """Order the rules so that a predicate is complete before any rule negates it, if that can be."""
    level = {indicator(rule.head): 0 for rule, _ in rules}
    settled = False
    while not settled:
        settled = True
        for rule, _ in rules:
            needed = max(level.get(used, -1) + negated for used, negated in body_predicates(rule))
            if needed > len(level):
                return None
            if needed > level[indicator(rule.head)]:
                level[indicator(rule.head)], settled = needed, False
    return [
        [each for each in rules if level[indicator(each[0].head)] == n] for n in sorted({*level.values()})
    ]


def _consequences(engine: Engine, rule: Clause, file: str, line: int) -> list[Term]:
    head = Var("head", -1)
    # The order of a body means nothing in an answer-set program, so tests wait for their variables.
    goals = sorted(map(_goal, rule.body), key=lambda goal: {"holds": 0, "=": 1}.get(goal.name, 2))
    query = conjunction([*goals, Struct("=", (head, rule.head))])
    try:
        heads = [answer[head] for answer in islice(engine.solve(query, _LIMITS), MOST_ATOMS + 1)]
    except (BudgetExceeded, PrologError) as error:
        raise InputError(f"this rule of the bias cannot be evaluated: {error}", file, line) from None
    _check_size(len(heads), file, line)
    if not all(map(is_ground, heads)):
        raise InputError("a variable in the head of this rule is not bound by its body", file, line)
    return [atom for each in heads for atom in _expand(each, file, line)]


def _negated(literal: Term) -> Term | None:
    return literal.args[0] if isinstance(literal, Struct) and literal.name == "not" else None


def _goal(literal: Term) -> Struct:
    """Translate a body literal; every atom is a fact of `holds/1`, so that no name is a built-in's."""
    match literal:
        case Struct("not", (inner,)):
            return Struct("\\+", (_goal(inner),))
        case Struct(name, (left, right)) if name in _COMPARISONS:
            return Struct(_COMPARISONS[name], (left, right))
    return Struct("holds", (literal,))
