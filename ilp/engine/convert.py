"""Between cells on the heap and immutable terms."""

from typing import Any

from ilp.engine import errors, tag
from ilp.engine.machine import Machine
from ilp.logic.terms import Struct, Term, Var, make_list


def to_term(m: Machine, cell: int, variables: dict[Var, int] | None = None) -> Term:
    """Return the term of a cell, noting the cell of each variable; shared parts stay shared.

    A cyclic term comes as `@(Term, [Variable = Value, ...])`, as SWI-Prolog prints it.
    """
    cell = m.deref(cell)
    if cell & tag.MASK > tag.STRUCT:
        constant: Term = m.symbols.value(cell)
        return constant
    cycles: dict[Var, Term] = {}
    term = to_finite_term(m, cell, variables, cycles, {})
    if not cycles:
        return term
    return Struct("@", (term, make_list([Struct("=", equation) for equation in cycles.items()])))


def to_finite_term(
    m: Machine, cell: int, variables: dict[Var, int] | None, cycles: dict[Var, Term], names: dict[int, Var]
) -> Term:
    """Return the term of a cell, with a variable for each part that contains itself, defined in `cycles`.

    Such a part, or an unbound variable, is called as `names` says, if that has its cell. `m.left` gets
    about the bytes that the term would take as text, where each shared part counts as often as it occurs.
    """
    work = m.work  # the address, functor and converted arguments' count of each unfinished compound term
    work.count = 0
    parts: list[Any] = []
    compounds: list[Any] = []  # a visited term's functor cell is overwritten with its place here
    weights: list[int] = []  # of each of them; while it is unfinished, the weight before it
    weight = 0
    while True:
        cell = m.deref(cell)
        address = cell >> 3
        weight += 8
        if cell & tag.MASK == tag.REF:
            variable = names.get(cell) or Var("_G", address)
            if variables is not None:
                variables[variable] = cell
            parts.append(variable)
        elif cell & tag.MASK != tag.STRUCT:
            parts.append(m.symbols.value(cell))
            weight += _length(m, cell)
        elif m.heap[address] & tag.MASK == tag.INT:
            place = m.heap[address] >> 3
            if compounds[place] is None:
                compounds[place] = names.get(cell) or Var("_S", place + 1)
            elif type(compounds[place]) is not Var:
                weight = min(weight + weights[place], tag.INT_LIMIT)
            parts.append(compounds[place])
        else:
            work.push(address)
            work.push(m.heap[address])
            work.push(0)
            m.borrow(address, len(compounds) << 3 | tag.INT)
            compounds.append(None)
            weights.append(weight)
            weight += _length(m, work.at[work.count - 2])
        while work.count and work.at[work.count - 1] == work.at[work.count - 2] >> tag.ARITY_SHIFT:
            work.count -= 3
            first = len(parts) - work.at[work.count + 2]
            term = Struct(m.symbols.value(work.at[work.count + 1]), tuple(parts[first:]))
            del parts[first:]
            place = m.heap[work.at[work.count]] >> 3
            weights[place] = weight - weights[place]
            if compounds[place] is None:
                compounds[place] = term
            else:
                cycles[compounds[place]] = term
            parts.append(compounds[place])
        if work.count == 0:
            m.give_back()
            m.left = weight
            result: Term = parts[0]
            return result
        work.at[work.count - 1] += 1
        cell = m.heap[work.at[work.count - 3] + work.at[work.count - 1]]


def _length(m: Machine, cell: int) -> int:
    if cell & tag.MASK == tag.ATOM or cell & tag.MASK == tag.STRING:
        return len(m.symbols.text(cell))
    if cell & tag.MASK == tag.BIG:
        number = m.symbols.value(cell)
        return int(number.numerator.bit_length() + number.denominator.bit_length())
    return 0


def to_tree(m: Machine, cell: int, variables: dict[Var, int] | None = None) -> Term:
    """As `to_term`, for code that walks the whole term: refuse one too large for the query's memory."""
    m.left = 0
    term = to_term(m, cell, variables)
    if m.left > m.memory:
        raise errors.resource_error("memory")
    if m.left > 100_000:
        m.limit_fuel(0)  # a few such calls may use up the time
    return term


def to_cell(m: Machine, term: Any, variables: dict[Var, int]) -> int:
    """Build a term on the heap; `variables` gives the cell of each variable, and gains the new ones."""
    if type(term) is not Struct and type(term) is not Var:
        return m.constant(term)
    root = m.new_variable() >> 3
    places = m.work
    places.count = 0
    places.push(root)
    pending: list[Any] = [term]
    built: dict[int, int] = {}  # by identity, once the term is so large that its parts may be shared
    while places.count:
        term = pending.pop()
        address = places.pop()
        if built and id(term) in built:
            cell = built[id(term)]
        elif type(term) is Struct:
            compound = term
            args = compound.args
            arity = len(args)
            if arity > tag.MAX_ARITY:
                raise errors.representation_error("max_arity")
            cell = m.new_struct(m.symbols.functor(compound.name, arity))
            if m.h - root > 10_000:
                built[id(term)] = cell
            for position in range(arity, 0, -1):
                pending.append(args[position - 1])
                places.push((cell >> 3) + position)
        elif type(term) is Var:
            cell = variables.setdefault(term, address << 3)
        else:
            cell = m.constant(term)
        m.heap[address] = cell
    return m.heap[root]
