"""Prolog exceptions as Python's, with a constructor for each of ISO's error classes."""

from ilp.engine import modules
from ilp.errors import IlpError
from ilp.logic.terms import Indicator, Struct, Term, Var
lazy from ilp.engine.messages import describe

NO_CONTEXT = Var("_", -1)


class PrologError(IlpError):
    """A Prolog exception, on its way to a catch/3 or past them all."""

    def __init__(self, term: Term) -> None:
        super().__init__(term)
        self.term = term

    def __str__(self) -> str:
        return describe(self.term)


class BudgetExceeded(IlpError):
    """A query ran out of inferences or time. No catch/3 sees this."""


class Halt(IlpError):
    """The program called halt/1."""

    def __init__(self, status: int) -> None:
        super().__init__(f"the program halted with status {status}")
        self.status = status


def indicator_term(predicate: tuple[str, int]) -> Term:
    """Return `Name/Arity`, or `Module:Name/Arity`."""
    module, name = modules.split(Indicator(*predicate))
    term = Struct("/", tuple(name))
    return term if module == modules.USER else Struct(":", (module, term))


def error(kind: str, *details: Term) -> PrologError:
    """Build `error(Kind(Details...), _)`; the machine fills in the context."""
    return PrologError(Struct("error", (Struct(kind, details) if details else kind, NO_CONTEXT)))


def explained(mistake: PrologError, message: str) -> PrologError:
    """Add words to an error's context."""
    assert isinstance(mistake.term, Struct)
    return PrologError(Struct("error", (mistake.term.args[0], Struct("context", (NO_CONTEXT, message)))))


def io_error(action: str, stream: Term, message: str) -> PrologError:
    """A stream cannot be read or written."""
    return explained(error("io_error", action, stream), message)


def instantiation_error() -> PrologError:
    """An argument is unbound where it must not be."""
    return error("instantiation_error")


def uninstantiation_error(culprit: Term) -> PrologError:
    """An argument is bound where it must not be."""
    return error("uninstantiation_error", culprit)


def type_error(expected: str, culprit: Term) -> PrologError:
    """An argument has the wrong type; an unbound one is an instantiation error."""
    return instantiation_error() if isinstance(culprit, Var) else error("type_error", expected, culprit)


def domain_error(domain: str, culprit: Term) -> PrologError:
    """An argument has the right type and a wrong value."""
    return error("domain_error", domain, culprit)


def existence_error(kind: str, culprit: Term) -> PrologError:
    """Something that is named does not exist."""
    return error("existence_error", kind, culprit)


def permission_error(action: str, kind: str, culprit: Term) -> PrologError:
    """An action is not allowed on something."""
    return error("permission_error", action, kind, culprit)


def representation_error(limit: str) -> PrologError:
    """A limit of the implementation is passed."""
    return error("representation_error", limit)


def evaluation_error(cause: str) -> PrologError:
    """An arithmetic function has no value here."""
    return error("evaluation_error", cause)


def resource_error(resource: str) -> PrologError:
    """A resource is used up."""
    return error("resource_error", resource)


def syntax_error(cause: str) -> PrologError:
    """Text that a built-in reads is not Prolog."""
    return error("syntax_error", cause)
