"""Compiles a clause to the machine's instructions (see `op`)."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from ilp.engine import functions, goals, known, layout, modules, op, tag
from ilp.engine.goals import Call, Choice, Control, Goal, Inline
from ilp.engine.program import Predicate, Program
from ilp.engine.registers import NOWHERE, Registers
from ilp.engine.standard import COMPARISONS, TYPE_TESTS
from ilp.logic.terms import Struct, Term, Var, arguments

# Larger clauses stay interpreted, which bounds this module's recursion and what code builds between checks.
MAX_CELLS = layout.MARGIN // 3
MAX_DEPTH = 80


def compile_clause(program: Program, head: Term, body: Term, lookup: Callable[[Term], Predicate]) -> int:
    """Emit a clause's code and return its address, or 0 if the clause is too large."""
    if not _is_small(Struct(":-", (head, body))):
        return 0
    compiler = _Compiler(program, arguments(head), goals.plan(body, lookup))
    program.registers = max(program.registers, compiler.registers.count)
    start = program.code.count
    return program.emit([start + word.offset if isinstance(word, _Label) else word for word in compiler.code])


def _is_small(clause: Term) -> bool:
    level, size = [clause], 0
    for _ in range(MAX_DEPTH):
        level = [argument for term in level for argument in arguments(term)]
        size += len(level)
        if size > MAX_CELLS or not level:
            break
    return not level


class _Label:
    offset = 0


class _Compiler:
    def __init__(self, program: Program, head: tuple[Term, ...], body: list[Goal]) -> None:
        self.symbols = program.symbols
        self.code: list[int | _Label] = []
        self.registers = Registers(head, body)
        self.has_frame = not all(last for _, last in goals.calls(body))
        self.head(head)
        self.body(body, last=True)

    def head(self, args: tuple[Term, ...]) -> None:
        registers, moves, others = self.registers, [], []
        for register, argument in enumerate(args):
            if self.is_new(argument):
                assert isinstance(argument, Var)
                moves.append((registers.define(argument, register), _known(register)))
                registers.held.discard(register)
            else:
                others.append((argument, register))
        if self.has_frame:
            self.code += [op.ALLOCATE, layout.FRAME_SIZE + len(registers.slots), *_move_words(moves)]
        for argument, register in others:
            self.get(argument, register)

    def body(self, body: list[Goal], last: bool) -> None:
        for position, goal in enumerate(body, 1):
            ends = last and position == len(body)
            if isinstance(goal, Call):
                self.call(goal, ends)
            elif isinstance(goal, Choice):
                self.choice(goal, ends)
            elif isinstance(goal, Control):
                self.control(goal)
            else:
                self.inline(goal, layout.AT_FAIL)
        if last and not (body and isinstance(body[-1], Call | Choice)):
            self.code.append(op.RETURN if self.has_frame else op.PROCEED)

    def call(self, goal: Call, last: bool) -> None:
        moves = _move_words(self.load_arguments(goal.args))
        instruction = op.CALL if not last else op.LAST_CALL if self.has_frame else op.EXECUTE
        self.code += [instruction, goal.predicate.header, *moves]
        self.registers.forget_registers()

    def load_arguments(self, args: tuple[Term, ...]) -> list[tuple[int, int]]:
        """Build a call's compound arguments, and return the moves that put all in their registers."""
        registers = self.registers
        sources: dict[int, int] = {}  # moves between registers, which must not overwrite each other's sources
        for target, argument in enumerate(args):
            if isinstance(argument, Struct):
                sources[target] = registers.hold(self.build(argument, partial(registers.free, target)))
        set_before = set(registers.where)
        loads = []
        for target, argument in enumerate(args):
            if isinstance(argument, Var) and self.is_new(argument):
                loads += [(target, op.FRESH), (registers.define(argument, target), _known(target))]
            elif isinstance(argument, Var) and argument in set_before and registers.where[argument] >= 0:
                sources[target] = registers.use(argument)
            elif not isinstance(argument, Struct):
                loads.append((target, self.part(argument)))
        return _in_safe_order(sources) + loads

    def choice(self, goal: Choice, last: bool) -> None:
        registers = self.registers
        inside = Counter(goals.occurrences([goal]))
        for variable, uses in inside.items():
            if self.is_new(variable) and registers.remaining[variable] > uses:
                registers.remaining[variable] += 1
                self.put([(registers.define(variable), op.FRESH)])
        at_entry = dict(registers.where)
        first, second, end = _Label(), _Label(), _Label()
        if not goal.tests:
            self.code += [op.TRY, registers.live(), second, first]
        for test in goal.tests:
            assert isinstance(test, Inline)
            self.inline(test, second)
        first.offset = len(self.code)
        in_second = Counter(goals.occurrences(goal.second))
        registers.remaining.subtract(in_second)
        self.body(goal.first, last)
        if not last:
            self.code += [op.JUMP, end]
        registers.remaining.update(in_second)
        registers.where = dict(at_entry)
        second.offset = len(self.code)
        if not goal.tests:
            self.code += [op.TRUST, trusted := _Label()]
            trusted.offset = len(self.code)
        self.body(goal.second, last)
        end.offset = len(self.code)
        registers.where = at_entry

    def control(self, goal: Control) -> None:
        registers = self.registers
        match goal:
            case Control(op.MARK | op.MARK_ENTRY, (Var() as mark,)):
                self.code += [goal.instruction, registers.define(mark)]
            case Control(op.CUT | op.SOFT_CUT, (Var() as mark,)):
                self.code += [goal.instruction, registers.use(mark)]
            case Control(op.NECK_CUT):
                self.code.append(op.NECK_CUT)
            case _:
                self.code += [op.WAKE, op.FAIL]

    def inline(self, goal: Inline, otherwise: int | _Label) -> None:
        name, args = modules.split(goal.predicate.indicator)[1].name, goal.args
        match name, args:
            case "=", (left, right):
                self.unify(left, right)
            case "is", (Var() as target, expression) if self.can_assign(target, expression):
                self.function(expression, partial(self.registers.define, target))
            case "is", (result, expression):
                self.get(result, self.registers.hold(self.function(expression, self.registers.free)))
            case "==" | "\\==", (left, right):
                self.emit(
                    [op.IDENTICAL, int(name == "==")], [self.operand(left), self.operand(right)], otherwise
                )
            case "arg", (position, compound, part) if self.can_assign(part, Struct("", args[:2])):
                self.with_shortcut(op.ARG, goal, [self.operand(position), self.operand(compound)])
            case "functor", (term, first, second) if self.takes_apart(term, first, second):
                self.with_shortcut(op.FUNCTOR, goal, [self.operand(term)])
            case _, (left, right) if name in COMPARISONS:
                self.emit([op.COMPARE, COMPARISONS[name]], [self.value(left), self.value(right)], otherwise)
            case _, (argument,) if name in TYPE_TESTS:
                self.emit([op.TYPE, TYPE_TESTS[name]], [self.operand(argument)], otherwise)
            case _:
                self.emit(
                    [op.BUILTIN, goal.predicate.header, otherwise], [self.operand(term) for term in args]
                )
        self.registers.held.clear()

    def with_shortcut(self, instruction: int, goal: Inline, inputs: list[int]) -> None:
        """Emit a built-in whose other arguments are new variables, after a shortcut for its usual case."""
        start, end = len(self.code), _Label()
        outputs = [self.operand(term) for term in goal.args[len(inputs) :]]
        self.code[start:start] = [instruction, *inputs, *outputs, end]
        self.emit([op.BUILTIN, goal.predicate.header, layout.AT_FAIL], inputs + outputs)
        end.offset = len(self.code)

    def emit(self, start: list[int | _Label], operands: list[int], *end: int | _Label) -> None:
        self.code += [*start, *operands, *end]

    def value(self, expression: Term) -> int:
        """Return a held operand for an arithmetic expression, worked out already if it is compound."""
        if _is_function(expression):
            return self.registers.hold(self.function(expression, self.registers.free))
        return self.operand(expression)

    def function(self, expression: Term, choose: Callable[[], int]) -> int:
        """Evaluate an expression into the operand that `choose` picks once the arguments are done with."""
        if not _is_function(expression):
            expression = Struct("+", (expression,))
        assert isinstance(expression, Struct)
        held = set(self.registers.held)
        operands = [self.value(argument) for argument in expression.args]
        self.registers.held = held
        functor, target = self.functor(expression), choose()
        instruction = {known.ADD: op.ADD, known.SUBTRACT: op.SUBTRACT}.get(functor, op.FUNCTION)
        self.code += [instruction, functor, target, operands[0], operands[-1]]
        return target

    def unify(self, left: Term, right: Term) -> None:
        if self.can_assign(right, left) or not isinstance(left, Var):
            left, right = right, left
        if not (isinstance(left, Var) and self.can_assign(left, right)):
            self.get(right, self.operand(left))
        elif isinstance(right, Struct):
            self.build(right, partial(self.registers.define, left))
        else:
            part = _known(self.operand(right)) if isinstance(right, Var) else self.part(right)
            self.registers.held.clear()
            self.put([(self.registers.define(left), part)])

    def get(self, term: Term, source: int) -> None:
        """Unify a term with a held operand, and release that."""
        registers = self.registers
        if isinstance(term, Var):
            self.code += [op.GET_VALUE, self.variable(term), source]
        registers.held.discard(source)
        if isinstance(term, Struct):
            nested = []
            parts = []
            for argument in term.args:
                if isinstance(argument, Struct):
                    nested.append((argument, registers.hold(registers.free())))
                    parts.append(nested[-1][1] << 3 | op.FRESH)
                else:
                    parts.append(self.part(argument))
            self.code += _get_struct(self.functor(term), source, parts)
            for argument, register in nested:
                self.get(argument, register)
        elif not isinstance(term, Var):
            self.code += [op.GET_CONSTANT, self.part(term), source]

    def build(self, term: Struct, choose: Callable[[], int]) -> int:
        """Build a compound term into the operand that `choose` picks once the arguments are done with."""
        registers = self.registers
        built = {
            position: registers.hold(self.build(argument, registers.free))
            for position, argument in enumerate(term.args)
            if isinstance(argument, Struct)
        }
        parts = [
            _known(built[n]) if n in built else self.part(argument) for n, argument in enumerate(term.args)
        ]
        registers.held.difference_update(built.values())
        target = choose()
        self.code += [op.PUT_STRUCT, self.functor(term), target, *parts]
        return target

    def operand(self, term: Term) -> int:
        """Return a held operand that has a term."""
        registers = self.registers
        if isinstance(term, Var):
            return registers.hold(self.variable(term))
        if isinstance(term, Struct):
            return registers.hold(self.build(term, registers.free))
        if type(term) is int and 0 <= term < layout.NUMBER_COUNT:
            return layout.NUMBERS + term
        register = registers.hold(registers.free())
        self.put([(register, self.part(term))])
        return register

    def variable(self, variable: Var) -> int:
        if not self.is_new(variable):
            return self.registers.use(variable)
        alone = self.registers.remaining[variable] == 1
        target = self.registers.define(variable, self.registers.free() if alone else None)
        self.put([(target, op.FRESH)])
        return target

    def part(self, term: Term) -> int:
        if not isinstance(term, Var):
            return self.symbols.cell(term)
        if self.is_new(term):
            return self.registers.define(term) << 3 | op.FRESH
        return _known(self.registers.use(term))

    def put(self, moves: list[tuple[int, int]]) -> None:
        words = _move_words(moves)
        if words[0]:
            self.code += [op.PUT, *words]

    def functor(self, term: Struct) -> int:
        return self.symbols.functor(term.name, len(term.args))

    def is_new(self, term: Term) -> bool:
        return isinstance(term, Var) and term not in self.registers.where

    def takes_apart(self, term: Term, name: Term, arity: Term) -> bool:
        return (
            self.can_assign(name, Struct("", (term, arity)))
            and self.can_assign(arity, term)
            and not self.is_new(term)
        )

    def can_assign(self, variable: Term, value: Term) -> bool:
        return self.is_new(variable) and variable not in goals.term_occurrences((value,))


def _known(operand: int) -> int:
    return operand << 3 | op.KNOWN


def _move_words(moves: list[tuple[int, int]]) -> list[int]:
    words = [word for target, part in moves if part != _known(target) for word in (target, part)]
    return [len(words) // 2, *words]


def _is_function(term: Term) -> bool:
    if not isinstance(term, Struct) or not term.args:
        return False
    signature = (term.name, len(term.args))
    return signature in functions.PURE or signature in functions.WITH_ENGINE


def _get_struct(functor: int, source: int, parts: list[int]) -> list[int]:
    match [part & tag.MASK for part in parts]:
        case [op.FRESH, op.FRESH]:
            return [op.GET_FRESH_FRESH, functor, source, parts[0] >> 3, parts[1] >> 3]
        case [op.KNOWN, op.FRESH]:
            return [op.GET_KNOWN_FRESH, functor, source, parts[0] >> 3, parts[1] >> 3]
    return [op.GET_STRUCT, functor, source, *parts]


def _in_safe_order(sources: dict[int, int]) -> list[tuple[int, int]]:
    """Order moves between registers so that none overwrites what a later one reads."""
    pending = {target: source for target, source in sources.items() if target != source}
    moves = []
    while pending:
        ready = next((target for target in pending if target not in pending.values()), None)
        if ready is None:
            ready = next(iter(pending))
            moves.append((NOWHERE, _known(ready)))
            pending = {target: NOWHERE if source == ready else source for target, source in pending.items()}
        moves.append((ready, _known(pending.pop(ready))))
    return moves
