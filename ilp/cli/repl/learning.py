"""learn/0,1,2, save/1 and make/0."""

from pathlib import Path
from typing import Any

from ilp.api.declarations import Declarations
from ilp.api.values import to_python
from ilp.cli.progress import progress_bar
from ilp.cli.repl.drawing import take_files
from ilp.cli.repl.session import Session
from ilp.data.dataset import Dataset
from ilp.data.files import write_atomically
from ilp.data.readers.modes import read_mode
from ilp.engine import errors, modules
from ilp.engine.builtins.registry import Result
from ilp.errors import IlpError, NothingLearned
from ilp.logic.substitution import rename_apart
from ilp.logic.terms import NIL, String, Struct, Term, Var, make_list, one_or_many
lazy from ilp.show.traces import format_trace


def learn(session: Session, target: Term | None = None, how: Term = NIL) -> Result:
    """`how` is a method, a list of options, or a variable for the list of the learned clauses."""
    options = {"trace": False, **({} if isinstance(how, Var) else read_options(how))}
    if taken := sorted(options.keys() & {"data", "target", "on_progress", "on_warning"}):
        raise errors.domain_error("option", taken[0])
    shows_trace = options["trace"]
    options["trace"] = shows_trace or "report" in options or "picture" in options  # TILDE's tree is a step
    draw = take_files(session, options)
    try:
        with progress_bar() as report:
            model = session.lessons.learn(
                _spelled(target), on_progress=report, on_warning=session.program.warn, **options
            )
    except NothingLearned as reason:
        session.program.warn(f"nothing learned: {reason}")
        return False
    if shows_trace:
        session.program.say(f"{format_trace(model.trace)}\n")
    for line in str(model).splitlines():
        if line.startswith("% covers") or (not line.startswith(("%", ":-")) and line):
            session.program.say(line)
    draw(model)
    if not isinstance(how, Var):
        return True
    clauses = [clause.to_term() for clause in model.clauses]
    return (make_list(rename_apart(clause, how, *clauses[:n]) for n, clause in enumerate(clauses)),)


def _spelled(target: Term | None) -> str | None:
    match target:
        case None | str():
            return target
        case Struct("/", (str(name), int(arity))):
            return f"{name}/{arity}"
        case Struct(name, args) if name != "/":
            return f"{name}/{len(args)}"
    raise errors.type_error("predicate_indicator", target)


def read_options(how: Term) -> dict[str, Any]:
    """Read a method, or a list of options, each `name(Value)` or `name = Value`."""
    if isinstance(how, str) and how != NIL:
        return {"method": how}
    options = {}
    for item in one_or_many(how):
        match item:
            case Struct("=", (str(name), value)) | Struct(name, (value,)) if not isinstance(value, Var):
                options[name] = value == "true" if value in ("true", "false") else to_python(value)
            case _:
                raise errors.domain_error("option", item)
    return options


def modeh(session: Session, *arguments: Term) -> Result:
    """Declare a head, as the directive does."""
    return _declare(session, Struct("modeh", arguments))


def modeb(session: Session, *arguments: Term) -> Result:
    """Allow a literal, as the directive does."""
    return _declare(session, Struct("modeb", arguments))


def _declare(session: Session, mode: Struct) -> Result:
    read_mode(mode, "<query>", 0, Dataset())  # a mistake that was noted could never be taken back
    session.engine.part(Declarations).note(mode)
    return True


def save(session: Session, file: Term) -> Result:
    """Write the models that are in place, but never over a file of the program."""
    if not isinstance(file, str | String):
        raise errors.type_error("file_name", file)
    if session.engine.sandbox:
        raise errors.permission_error("call", "sandboxed", errors.indicator_term(("save", 1)))
    path = Path(file if isinstance(file, str) else file.text)
    path = path if path.suffix else Path(f"{path}.pl")
    if path.resolve() in session.engine.loader.paths():
        raise IlpError(f"{path} is part of the program, and would be lost; choose another name")
    if not (models := session.lessons.models()):
        raise IlpError("nothing has been learned yet; try learn(Name/Arity)")
    write_atomically(path, "\n".join(map(str, models.values())))
    session.program.say(f"% Saved {', '.join(map(str, models))} in {path}")
    return True


def make(session: Session) -> Result:
    """Undo what was learned, and then do as the built-in does."""
    for target in session.lessons.undo():
        session.program.say(f"% {target} has its own clauses again")
    return session.engine.once(modules.inside(modules.SYSTEM, "make")) is not None
