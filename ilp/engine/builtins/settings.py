"""Operators and flags."""

import sys
from functools import partial
from typing import Any

from ilp.engine import errors, modules, tag
from ilp.engine.builtins import options
from ilp.engine.builtins.registry import Builtins, Result, Results
from ilp.engine.machine import Machine
from ilp.logic.terms import CONS, NIL, Struct, Term, Var, indicator, is_ground

BUILTINS = Builtins()

_KINDS = ("xfx", "xfy", "yfx", "fy", "fx", "xf", "yf")
_CHOICES = {
    "double_quotes": options.TEXT_FORMS,
    "back_quotes": options.TEXT_FORMS,
    "unknown": ("error", "fail", "warning"),
    "occurs_check": ("false", "true", "error"),
}
_OF_SYNTAX = ("double_quotes", "back_quotes")
_FIXED: dict[str, Term] = {
    "bounded": "false",
    "max_integer": 2**63 - 1,
    "min_integer": -(2**63),
    "max_tagged_integer": tag.INT_LIMIT - 1,
    "min_tagged_integer": -tag.INT_LIMIT,
    "integer_rounding_function": "toward_zero",
    "max_arity": "unbounded",
    "max_char_code": sys.maxunicode,
    "dialect": "swi",  # the dialect that is read, and its version, which is what programs test for
    "version": 90004,
    "version_data": Struct("swi", (9, 0, 4, NIL)),
    "ilp": "true",
}
# A flag that is true or false holds Python's bool.
_DEFAULTS: dict[str, Any] = {
    "argv": Struct(CONS, ("ilp", NIL)),
    "autoload": True,
    "char_conversion": False,
    "character_escapes": True,
    "debug": False,
    "encoding": "utf8",
    "gc": True,
    "last_call_optimisation": True,
    "optimise": False,
    "verbose": "silent",
}


@BUILTINS.det("op/3")
def op(m: Machine, priority: Term, kind: Term, names: Term) -> Result:
    level = options.integer(priority)
    if not 0 <= level <= 1200:
        raise errors.domain_error("operator_priority", level)
    kind = options.one_of(kind, "operator_specifier", _KINDS)
    names = modules.strip(modules.USER, names)[1]
    listed = names == NIL or indicator(names) == (CONS, 2)
    if not (listed or isinstance(names, str)):
        raise errors.type_error("list", names)
    syntax = m.engine.syntax
    atoms = [
        options.atom(modules.strip("", name)[1]) for name in (options.items(names) if listed else [names])
    ]
    for name in atoms:
        if name == ",":
            raise errors.permission_error("modify", "operator", name)
        if name == "|" and (len(kind) != 3 or 0 < level <= 1000):
            raise errors.permission_error("create", "operator", name)
        clash = syntax.operators.postfix if len(kind) == 3 else syntax.operators.infix
        if m.engine.flags["iso"] and (name in (NIL, "{}") or (level and kind[0] != "f" and clash(name))):
            raise errors.permission_error("create", "operator", name)
    table = syntax.operators
    lookup = table.infix if len(kind) == 3 else table.prefix if kind[0] == "f" else table.postfix
    for name in atoms:
        m.program.on_undo(partial(table.add, *(lookup(name) or (0, kind)), name))
        table.add(level, kind, name)
    return True


@BUILTINS.nondet("current_op/3")
def current_op(m: Machine, priority: Term, kind: Term, name: Term) -> Results:
    if not (isinstance(priority, Var) or (isinstance(priority, int) and 0 <= priority <= 1200)):
        raise errors.domain_error("operator_priority", priority)
    if not (isinstance(kind, Var) or kind in _KINDS):
        raise errors.domain_error("operator_specifier", kind)
    name = modules.strip(modules.USER, name)[1]
    if isinstance(name, Var):
        yield from list(m.engine.syntax.operators)
    else:
        options.atom(name)
        yield from [row for row in m.engine.syntax.operators if row[2] == name]


def _flags(m: Machine) -> dict[str, Any]:
    quotes = {name: getattr(m.engine.syntax, name) for name in _OF_SYNTAX}
    flags = {**_FIXED, **_DEFAULTS, **m.engine.flags, **quotes}
    if flags["iso"]:
        flags["max_arity"] = tag.MAX_ARITY
    return flags


@BUILTINS.nondet("current_prolog_flag/2")
def current_prolog_flag(m: Machine, flag: Term) -> Results:
    flags = _flags(m)
    if flags["iso"] and isinstance(flag, str) and flag not in flags:
        raise errors.domain_error("prolog_flag", flag)
    for name in flags if isinstance(flag, Var) else {options.atom(flag)} & flags.keys():
        value = flags[name]
        truths = ("off", "on") if flags["iso"] and name in ("debug", "char_conversion") else ("false", "true")
        yield name, truths[value] if isinstance(value, bool) else value


BUILTINS.on_cells("$iso/0", lambda m: m.engine.flags["iso"], test=True)


@BUILTINS.det("set_prolog_flag/2")
def set_prolog_flag(m: Machine, flag: Term, value: Term) -> Result:
    name = options.atom(modules.strip(modules.USER, flag)[1])
    if m.engine.flags["iso"] and name not in _flags(m) and not isinstance(value, Var):
        raise errors.domain_error("prolog_flag", name)
    return create_prolog_flag(m, name, value)


@BUILTINS.det("create_prolog_flag/3")
def create_prolog_flag(m: Machine, flag: Term, value: Term) -> Result:
    name = options.atom(flag)
    if not is_ground(value):
        raise errors.instantiation_error()
    if name in _FIXED:
        raise errors.permission_error("modify", "flag", name)
    is_boolean = isinstance(_flags(m).get(name), bool)
    allowed = ("true", "false", "on", "off") if is_boolean else _CHOICES.get(name)
    if allowed and value not in allowed:
        if m.engine.flags["iso"]:
            raise errors.domain_error("flag_value", Struct("+", (name, value)))
        raise (
            errors.type_error("bool", value) if is_boolean else errors.domain_error(name, options.atom(value))
        )
    if name in _OF_SYNTAX:
        m.program.on_undo(partial(setattr, m.engine.syntax, name, getattr(m.engine.syntax, name)))
        setattr(m.engine.syntax, name, value)
        return True
    if name == "occurs_check" and value != "false":
        for machine in m.program.machines:
            machine.watch_bindings()
    flags = m.engine.flags
    m.program.on_undo(
        partial(flags.update, {name: flags[name]}) if name in flags else partial(flags.pop, name)
    )
    flags[name] = options.boolean(value) if is_boolean else value
    return True
