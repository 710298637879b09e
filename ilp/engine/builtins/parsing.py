"""Reading terms, from streams and from atoms and strings."""

import re
from copy import copy
from functools import partial

from ilp.engine import convert, errors, known
from ilp.engine.builtins import forms, options, reading, rendering, text
from ilp.engine.builtins.registry import Builtins, Result, Results
from ilp.engine.machine import Machine
from ilp.engine.streams import Input
from ilp.logic.terms import Struct, Term, Var, make_list, variables
lazy from ilp.syntax.reader import PrologSyntaxError, Sentence, Syntax, UnfinishedText, read_next

BUILTINS = Builtins()

_ISO_OPTIONS = ("variables", "variable_names", "singletons")
_QUOTED_OR_CHAR = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|."""


def _next_sentence(m: Machine, stream: Input, syntax: Syntax) -> Sentence | PrologSyntaxError | None:
    """Read no further than the sentence needs, since a person may be typing it."""
    stream.peek()
    while True:
        source = _converted(m, stream.text)
        item, end = read_next(source, stream.position, stream.file_name or stream.name, syntax, stream.line)
        if not ((item is None or isinstance(item, UnfinishedText)) and stream.fetch()):
            stream.take(end)
            stream.past_end = item is None
            return item


def _converted(m: Machine, source: str) -> str:
    if not m.engine.flags.get("char_conversion"):
        return source
    table = m.engine.part(_conversions)
    return re.sub(_QUOTED_OR_CHAR, lambda found: table.get(found[0], found[0]), source)


def _read(m: Machine, stream: Input, term: int, option_list: int) -> bool:
    cells: dict[Var, int] = {}
    given: dict[str, Term] = {}
    if option_list != known.NIL:
        given = options.read(m, convert.to_tree(m, option_list, cells), "read_option", _ISO_OPTIONS)
    syntax = m.engine.syntax
    if "double_quotes" in given:
        syntax = copy(syntax)
        syntax.double_quotes = options.one_of(given["double_quotes"], "double_quotes", options.TEXT_FORMS)
    item = _next_sentence(m, stream, syntax) or Sentence("end_of_file", stream.line, {}, [])
    if isinstance(item, PrologSyntaxError):
        if given.get("syntax_errors") in ("fail", "quiet"):
            return False
        cause = (
            "end_of_file" if isinstance(item, UnfinishedText) else item.cause.removeprefix("syntax error: ")
        )
        place = (
            Struct("file", (item.file, item.line, item.column, 0)) if stream.file_name else errors.NO_CONTEXT
        )
        raise errors.PrologError(Struct("error", (Struct("syntax_error", (cause,)), place)))
    fresh: dict[Var, int] = {}
    matched = m.unify(term, convert.to_cell(m, item.term, fresh))
    for name, wanted in given.items():
        if matched and (found := _about(item, name)) is not None:
            matched = m.unify(convert.to_cell(m, wanted, cells), convert.to_cell(m, found, fresh))
    return matched


def _about(sentence: Sentence, option: str) -> Term | None:
    if option == "variables":
        return make_list(variables(sentence.term))
    if option == "term_position":
        return Struct("$stream_position", (0, sentence.line, 0, 0))
    names = {"variable_names": sentence.names, "singletons": sentence.singletons}.get(option)
    return None if names is None else make_list(Struct("=", (name, sentence.names[name])) for name in names)


def read(with_options: bool, named: bool, m: Machine) -> bool:
    """`read/1,2` and `read_term/2,3`."""
    return _read(
        m, reading.source(m, named), m.argument(named), m.argument(named + 1) if with_options else known.NIL
    )


def _parse(m: Machine, source: int, term: int, option_list: int) -> bool:
    spelled = text.atomic(m, source) if source == known.NIL else text.spelled(m, source, "text")
    if spelled[:1].isalnum() or read_next(spelled, 0, "", m.engine.syntax)[0] is not None:
        spelled += "\n."
    return _read(m, Input(m.engine, spelled), term, option_list)


def read_term_from_atom(m: Machine) -> bool:
    """`read_term_from_atom(Text, Term, Options)`."""
    return _parse(m, m.argument(0), m.argument(1), m.argument(2))


def term_text(form: int, m: Machine) -> bool:
    """`term_to_atom(Term, Atom)` and `term_string(Term, String)`, which work both ways."""
    if not text.is_variable(m.argument(1)):
        return _parse(m, m.argument(1), m.argument(0), known.NIL)
    return text.give(m, m.argument(1), rendering.render(m, m.argument(0), number_vars=False), form)


def _conversions(engine: object) -> dict[str, str]:
    return {}


def _character(term: Term) -> str:
    if not (isinstance(term, str) and len(term) == 1):
        raise errors.type_error("character", term)
    return term


@BUILTINS.det("char_conversion/2")
def char_conversion(m: Machine, old: Term, new: Term) -> Result:
    table = m.engine.part(_conversions)
    char = _character(old)
    m.program.on_undo(partial(table.update, {char: table.get(char, char)}))
    table[char] = _character(new)
    return True


@BUILTINS.nondet("current_char_conversion/2")
def current_char_conversion(m: Machine, old: Term, new: Term) -> Results:
    table = m.engine.part(_conversions)
    if not isinstance(new, Var):
        _character(new)
    for char in sorted({*map(chr, range(256)), *table}) if isinstance(old, Var) else _character(old):
        yield char, table.get(char, char)


BUILTINS.on_streams("read", 1, partial(read, False))
BUILTINS.on_streams("read_term", 2, partial(read, True))
BUILTINS.on_cells("read_term_from_atom/3", read_term_from_atom)
BUILTINS.on_cells("term_to_atom/2", partial(term_text, forms.ATOM))
BUILTINS.on_cells("term_string/2", partial(term_text, forms.STRING))
