"""Compiles what has turned out to be hot, and joins a small predicate's clauses with switches."""

from functools import cache
from itertools import chain

from ilp.engine import convert, database, layout, op
from ilp.engine.machine import hash_place
from ilp.engine.program import Predicate
from ilp.logic.terms import Term, Var, arguments, indicator
lazy from ilp.engine.compiler import compile_clause
lazy from ilp.engine.engine import Engine

# Past these sizes a predicate is as quick to search in its table, and slow to compile.
MAX_LINKED_FACTS = 48
MAX_LINKED = 256


class Linker:
    """Until this is called a predicate is interpreted from its table, which costs nothing to set up."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.program = engine.program
        self.compiled: dict[Predicate, None] = {}

    def compile_row(self, predicate: Predicate, row: int) -> int:
        """Return the address of a clause's code, or 0 if it cannot be compiled."""
        table = predicate.table
        if table.field(row, layout.ROW_CODE) <= 0:
            cycles: dict[Var, Term] = {}
            with self.engine.machine() as m:
                clause = convert.to_finite_term(m, database.build_clause(m, predicate, row), None, cycles, {})
            head, body = arguments(clause)
            if cycles or not (address := compile_clause(self.program, head, body, self._lookup)):
                return 0
            table.set_field(row, layout.ROW_CODE, address)
            self.compiled[predicate] = None
        return table.field(row, layout.ROW_CODE)

    def _lookup(self, goal: Term) -> Predicate:
        named = indicator(goal)
        assert named is not None
        return self.engine.resolver.resolve(self.program.named(named), False)

    def link(self, predicate: Predicate) -> None:
        """Give a static predicate code of its own, if it is small and all its clauses compile."""
        table = predicate.table
        if table.count - table.erased > (MAX_LINKED_FACTS if table.is_flat() else MAX_LINKED):
            return
        rows = table.live_rows()
        addresses = [self.compile_row(predicate, row) for row in rows]
        if all(addresses):
            keys = [[table.field(row, layout.ROW_KEYS + n) for row in rows] for n in range(table.arity)]
            self.program.link(predicate, self._select(addresses, keys))

    def _select(self, addresses: list[int], keys: list[list[int]]) -> int:
        """Emit code that switches on the arguments that tell clauses apart, and then tries those left."""

        @cache
        def select(clauses: tuple[int, ...], positions: tuple[int, ...]) -> int:
            positions = tuple(n for n in positions if len({keys[n][clause] for clause in clauses}) > 1)[:3]
            if not positions:
                return self._try_each([addresses[clause] for clause in clauses], len(keys))
            column, others = keys[positions[0]], positions[1:]
            targets = {}
            for key in dict.fromkeys([*(column[clause] for clause in clauses if column[clause]), 0]):
                matching = tuple(clause for clause in clauses if column[clause] in (key, 0))
                targets[key] = select(matching, others if len(matching) <= 8 else ())
            return self.program.emit(_switch(positions[0], select(clauses, others), targets))

        return select(tuple(range(len(addresses))), tuple(range(len(keys))))

    def _try_each(self, addresses: list[int], arity: int) -> int:
        if len(addresses) < 2:
            return addresses[0] if addresses else layout.AT_FAIL
        start = self.program.code.count
        code = [op.TRY, arity, start + 4, addresses[0]]
        for address in addresses[1:-1]:
            code += [op.RETRY, address]
        return self.program.emit([*code, op.TRUST, addresses[-1]])

    def forget(self) -> None:
        """Drop all code, because a name that it may have relied on now means something else."""
        for predicate in self.compiled:
            self.program.unlink(predicate)
            for row in range(1, predicate.table.count + 1):
                predicate.table.set_field(row, layout.ROW_CODE, 0)
        self.compiled.clear()


def _switch(register: int, if_unbound: int, targets: dict[int, int]) -> list[int]:
    """Return a switch to an address for each key; the last key is 0, for any other."""
    if len(targets) <= 6:
        return [op.SWITCH, register, if_unbound, *chain.from_iterable(targets.items())]
    mask = (2 << len(targets).bit_length()) - 1
    table = [(0, targets[0])] * (mask + 1)
    for key, address in targets.items():
        place = hash_place(key, mask)
        while table[place][0]:
            place = (place + 1) & mask
        table[place] = (key, address)
    return [op.SWITCH_HASHED, register, if_unbound, mask, *chain.from_iterable(table)]
