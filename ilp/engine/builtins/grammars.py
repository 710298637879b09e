"""Grammar rules, translated while a program runs."""

from ilp.engine import errors
from ilp.engine.builtins.registry import Builtins, Result
from ilp.engine.machine import Machine
from ilp.logic.terms import Struct, Term, Var
lazy from ilp.syntax.dcg import GrammarRuleError, translate_body, translate_rule

BUILTINS = Builtins()


@BUILTINS.det("dcg_translate_rule/2")
def dcg_translate_rule(m: Machine, rule: Term) -> Result:
    try:
        return (translate_rule(rule),)
    except GrammarRuleError as error:
        raise errors.PrologError(Struct("error", (error.formal, errors.NO_CONTEXT))) from None


@BUILTINS.det("$dcg_body/4")
def dcg_body(m: Machine, body: Term) -> Result:
    start, end = Var("Start"), Var("End")
    try:
        return start, end, translate_body(body, start, end)
    except GrammarRuleError as error:
        raise errors.PrologError(Struct("error", (error.formal, errors.NO_CONTEXT))) from None
