"""help/0,1 and apropos/1."""

import re
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from textwrap import fill

from ilp.cli.hints import known_predicates, similar
from ilp.cli.repl.predicates import PREDICATES
from ilp.cli.repl.session import Session
from ilp.engine import errors
from ilp.engine.builtins.registry import Result
from ilp.engine.engine import Engine
from ilp.engine.library import library
from ilp.engine.standard import indicators
from ilp.logic.terms import Indicator, String, Struct, Term
from ilp.syntax.source import read_text

_BASICS = (
    ("parent(X, bob).", "ask; then ; gives the next answer, and Enter stops"),
    ("[family].", "load family.pl"),
    ("[user].", "type clauses, up to Ctrl-D"),
    ("listing(parent).", "show a predicate's clauses"),
    ("trace.  notrace.", "step through each query"),
    ("spy(parent/2).", "stop at each port of one predicate"),
    ("time(Goal).", "count a goal's inferences and time"),
)
_KEYS = "Tab completes, the arrows and Ctrl-R recall, Ctrl-C stops a query, and halt. or Ctrl-D leaves."


def show_help(session: Session, topic: Term | None = None) -> Result:
    """Describe the top level, or the predicates of a name."""
    say = session.program.say
    if topic is None:
        rows = [*_BASICS, *((usage, purpose) for _, usage, purpose in PREDICATES.values())]
        width = max(len(usage) for usage, _ in rows)
        say("\n".join([*(f"  {usage:{width}}  {purpose}" for usage, purpose in rows), _KEYS]))
        return True
    name, arity = _topic(topic)
    everyone = known_predicates(session.engine)
    found = sorted(each for each in everyone if each.name == name and arity in (None, each.arity))
    for text in dict.fromkeys(_describe(session.engine, each) for each in found):
        say(text)
    if not found:
        close = " or ".join(map(str, similar(session.engine, name)))
        session.program.warn(f"there is no such predicate{f'; did you mean {close}?' if close else ''}")
    return bool(found)


def apropos(session: Session, topic: Term) -> Result:
    """List the predicates whose names hold a word."""
    word, _ = _topic(topic)
    found = sorted(each for each in known_predicates(session.engine) if word.lower() in each.name.lower())
    if found:
        session.program.say(fill("  ".join(map(str, found)), 78, break_on_hyphens=False))
    return bool(found)


def _topic(topic: Term) -> tuple[str, int | None]:
    match topic:
        case str(name) | String(name):
            return name, None
        case Struct("/", (str(name), int(arity))):
            return name, arity
        case Struct(name, args):
            return name, len(args)
    raise errors.type_error("predicate_indicator", topic)


def _describe(engine: Engine, predicate: Indicator) -> str:
    if predicate in engine.predicates():
        return "\n".join(_own(engine, predicate))
    for names, (_, usage, purpose) in PREDICATES.items():
        if predicate in indicators(names):
            return f"{usage}\n    {purpose[0].upper()}{purpose[1:]}."
    texts = [Path(__file__).with_name("manual.txt").read_text(encoding="utf-8")]
    if module := library().exports.get(predicate):
        texts.append(library().files[module].read_text(encoding="utf-8"))
    for entry in re.findall(r"(?m)(?:^%!.*\n)+(?:^%(?!!).*\n)*", "\n".join(texts)):
        if predicate in map(_headed, re.findall(r"(?m)^%!\s*(.*)", entry)):
            return re.sub(r"(?m)^%", " ", re.sub(r"(?m)^%!\s*", "", entry)).rstrip()
    return f"{predicate}\n    {f'In library({module})' if module else 'Built in'}; as in SWI-Prolog."


def _headed(header: str) -> Indicator | None:
    """Return the predicate of a header such as `append(?A, ?B, ?C) is nondet` or `?A = ?B`."""
    if infix := re.match(r"[-+?:@]\w+ (\S+) [-+?:@]\w+", header):
        return Indicator(infix[1], 2)
    if found := re.match(r"([^\s(]+?)(?:\((.*)\))?(//)?\.?(?: is |$)", header):
        return Indicator(found[1], (found[2].count(",") + 1 if found[2] else 0) + (2 if found[3] else 0))
    return None


def _own(engine: Engine, predicate: Indicator) -> Iterator[str]:
    """Say where a predicate is defined, and quote the comment above it."""
    clauses = list(engine.clauses(predicate))
    file, line = clauses[0][2:] if clauses else ("", 0)
    count = f"{len(clauses)} clause{'' if len(clauses) == 1 else 's'}"
    yield f"{predicate}: {count}" + (f", from {file}:{line}" if line else "")
    if line and Path(file).is_file():
        above = reversed(read_text(Path(file)).split("\n")[: line - 1])
        comment = list(takewhile(lambda text: text.startswith("%"), above))
        yield from (f"    {text.lstrip('%! ').rstrip()}" for text in reversed(comment))
