"""Translates grammar rules (`-->`) into clauses."""

from collections.abc import Iterator
from itertools import count

from ilp.errors import IlpError
from ilp.logic.terms import CONS, NIL, String, Struct, Term, Var, arguments, make_list, split_list, variables
from ilp.syntax.writer import write_term


class GrammarRuleError(IlpError):
    """A part of a grammar rule that cannot be translated; `formal` is the ISO error term."""

    def __init__(self, cause: str, formal: Term) -> None:
        super().__init__(cause, formal)
        self.formal = formal

    def __str__(self) -> str:
        return str(self.args[0])


def translate_rule(rule: Term) -> Term:
    """Return the clause for `Head --> Body` or `Head, Pushback --> Body`.

    >>> write_term(translate_rule(Struct("-->", ("greeting", Struct(",", (make_list(["hi"]), "name"))))))
    'greeting(S_1,S_2):-S_1=[hi|S_3],name(S_3,S_2)'
    """
    fresh = _fresh_variables(rule)
    start, end = next(fresh), next(fresh)
    match rule:
        case Struct("-->", (Struct(",", (head, pushback)), body)):
            rest = next(fresh)
            goal: Term = Struct(",", (_body(body, start, rest, fresh), _body(pushback, end, rest, fresh)))
        case Struct("-->", (head, body)):
            goal = _body(body, start, end, fresh)
        case _:
            raise _type_error("dcg_rule", rule, "is not a grammar rule")
    return Struct(":-", (_head(head, start, end), goal))


def translate_body(body: Term, start: Term, end: Term) -> Term:
    """Return the goal that parses from `start` to `end`, as `phrase/3` calls it."""
    return _body(body, start, end, _fresh_variables(Struct("", (body, start, end))))


def _fresh_variables(term: Term) -> Iterator[Var]:
    highest = max((variable.serial for variable in variables(term)), default=0)
    return (Var("S", serial) for serial in count(highest + 1))


def _head(head: Term, start: Term, end: Term) -> Term:
    match head:
        case Var():
            raise GrammarRuleError("the head of a grammar rule is a variable", "instantiation_error")
        case Struct(":", (module, inner)):
            return Struct(":", (module, _nonterminal(inner, start, end)))
        case "[]" | "!" | "{}" | Struct("[|]" | "," | ";" | "|" | "->", (_, _)) | Struct("{}" | "\\+", (_,)):
            formal = Struct("permission_error", ("define", "dcg_nonterminal", head))
            raise GrammarRuleError(f"{write_term(head)} cannot be the head of a grammar rule", formal)
    return _nonterminal(head, start, end)


def _body(body: Term, start: Term, end: Term, fresh: Iterator[Var]) -> Term:
    """Thread the two lists through the control structures; a name on the stack joins the last two goals."""
    goals: list[Term] = []
    pending: list[tuple[Term, Term, Term] | str] = [(body, start, end)]
    while pending:
        match pending.pop():
            case "\\+":
                goals.append(Struct("\\+", (goals.pop(),)))
            case str(name):
                goals[-2:] = [Struct(name, tuple(goals[-2:]))]
            case Struct("," | "->" | "*->" as name, (first, second)), start, end:
                middle = next(fresh)
                pending += (name, (second, middle, end), (first, start, middle))
            case Struct(";" | "|", (first, second)), start, end:
                pending += (";", (second, start, end), (first, start, end))
            case Struct("\\+", (negated,)), start, end:
                pending += (",", (NIL, start, end), "\\+", (negated, start, next(fresh)))
            case Struct(":", (str(module), inner)), start, end:
                goals.append(module)
                pending += (":", (inner, start, end))
            case part, start, end:
                goals.append(_simple(part, start, end))
    return goals[0]


def _simple(part: Term, start: Term, end: Term) -> Term:
    match part:
        case Var():
            return Struct("phrase", (part, start, end))
        case "[]" | "{}":
            return Struct("=", (start, end))
        case "!":
            return Struct(",", ("!", Struct("=", (start, end))))
        case Struct("{}", (goal,)):
            return Struct(",", (goal, Struct("=", (start, end))))
        case String():
            return _terminals(part, start, end)
        case Struct(name, (_, _)) if name == CONS:
            return _terminals(part, start, end)
    return _nonterminal(part, start, end)


def _terminals(terminals: Term, start: Term, end: Term) -> Term:
    if isinstance(terminals, String):
        return Struct("=", (start, make_list(map(ord, terminals.text), end)))
    items, tail = split_list(terminals)
    if isinstance(tail, Var):
        return Struct("append", (terminals, end, start))
    if tail != NIL:
        raise _type_error("list_or_partial_list", terminals, "is not a list of terminals")
    return Struct("=", (start, make_list(items, end)))


def _nonterminal(term: Term, start: Term, end: Term) -> Term:
    if not isinstance(term, str | Struct):
        raise _type_error("callable", term, "cannot stand in a grammar rule; put terminals in a list")
    return Struct(term if isinstance(term, str) else term.name, (*arguments(term), start, end))


def _type_error(expected: str, culprit: Term, cause: str) -> GrammarRuleError:
    return GrammarRuleError(
        f"{write_term(culprit, max_depth=10)} {cause}", Struct("type_error", (expected, culprit))
    )
