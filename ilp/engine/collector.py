"""Garbage collection of the heap, by marking and sliding, and of the symbol table.

The stack is read conservatively: any word that looks like a pointer keeps its target. A stale word keeps
a little garbage and is moved along with it, which no one notices, so frames need no maps of live slots.
"""

from ilp import native
from ilp.engine import errors, known, layout, tag
from ilp.engine.machine import Machine
from ilp.engine.program import Program
from ilp.words import Words


def make_room(m: Machine) -> None:
    """Collect the heap, unless it is still small, and set when to do so next."""
    if m.heap_words.size >= m.program.nursery:
        collect(m)
    used = m.h + m.top()
    if 8 * used > 7 * m.memory:
        raise errors.resource_error("memory")
    # A collection costs as much as is in use, so twice that is let fill before the next.
    room = min(max(2 * (used - layout.BOTTOM), m.program.nursery), m.memory - used - 4 * layout.MARGIN)
    m.collect_at = m.h + (max(room, 0) if m.program.nursery else 0)
    if m.collect_at + 2 * layout.MARGIN > m.heap_words.size:
        m.grow_heap(m.collect_at + 2 * layout.MARGIN)


def collect(m: Machine) -> None:
    """Free the cells that neither the live registers nor the stack can reach; the rest keep their order."""
    marks = Words((m.h >> 6) + 1)
    marks.at[0] = 1
    _mark(m, marks, layout.GLOBALS << 3)
    for register in range(m.live):
        _mark(m, marks, m.stack[register])
    for place in range(layout.QUERY, m.top()):
        _mark(m, marks, m.stack[place])
    _tidy_trail(m, marks)
    before = Words(marks.size)  # for each word of marks, how many cells below it stay
    for number in range(1, marks.size):
        before.at[number] = before.at[number - 1] + native.popcount(marks.at[number - 1])
    _move_roots(m, marks, before)
    _move_trail(m, marks, before)
    m.floor = _new_address(marks, before, m.floor)
    _slide(m, marks, before)


def _is_pointer(m: Machine, cell: int) -> bool:
    return cell & tag.MASK <= tag.STRUCT and 0 < cell >> 3 < m.h


def _is_marked(marks: Words, address: int) -> bool:
    return marks.at[address >> 6] & native.bit(address) != 0


def _new_address(marks: Words, before: Words, address: int) -> int:
    return before.at[address >> 6] + native.popcount(marks.at[address >> 6] & (native.bit(address) - 1))


def _moved(m: Machine, marks: Words, before: Words, cell: int) -> int:
    return _new_address(marks, before, cell >> 3) << 3 | cell & tag.MASK if _is_pointer(m, cell) else cell


def _mark(m: Machine, marks: Words, root: int) -> None:
    if not _is_pointer(m, root):
        return
    heap = m.heap
    work = m.work
    work.count = 0
    address = root >> 3
    while True:
        if not _is_marked(marks, address):
            marks.at[address >> 6] |= native.bit(address)
            cell = heap[address]
            if heap[address - 1] == known.ATTRIBUTED:
                work.push(address - 1)
            if _is_pointer(m, cell):
                address = cell >> 3
                continue
            if cell & tag.MASK == tag.ATOM and cell > tag.NAME_MASK:
                arity = cell >> tag.ARITY_SHIFT
                if work.count + arity > work.size:
                    work.reserve(arity)
                for position in range(arity, 1, -1):
                    work.at[work.count] = address + position
                    work.count += 1
                address += 1
                continue
        if work.count == 0:
            return
        work.count -= 1
        address = work.at[work.count]


def _tidy_trail(m: Machine, marks: Words) -> None:
    """Blank the entries that backtracking has no need of, and mark what the remaining assignments restore."""
    end = m.tr
    choice = m.b
    while choice > layout.BOTTOM:
        start = -m.stack[choice - layout.CHOICE_TRAIL]
        surviving = max(-m.stack[choice - layout.CHOICE_HEAP], m.floor)
        assigned = None
        for position in range(start, end):
            entry = m.trail[position]
            address = entry if entry > 0 else m.heap[-entry] >> 3
            if address >= surviving:
                m.trail[position] = 0
            elif entry < 0:
                assigned = assigned or set()
                if address in assigned:
                    m.trail[position] = 0
                else:
                    assigned.add(address)
                    _mark(m, marks, -entry << 3)
                    _mark(m, marks, (1 - entry) << 3)
        end = start
        choice = -m.stack[choice - layout.CHOICE_BELOW]


def _move_roots(m: Machine, marks: Words, before: Words) -> None:
    for register in range(m.live):
        m.stack[register] = _moved(m, marks, before, m.stack[register])
    for place in range(layout.QUERY, m.top()):
        m.stack[place] = _moved(m, marks, before, m.stack[place])


def _move_trail(m: Machine, marks: Words, before: Words) -> None:
    """Close the gaps in the trail, and update the heights that choice points have saved."""
    dropped = 0
    for position in range(m.tr):
        entry = m.trail[position]
        if entry == 0 or not _is_marked(marks, max(entry, -entry)):
            m.trail[position] = 0
            dropped += 1
    position = m.tr
    choice = m.b
    while choice > layout.BOTTOM:
        while position > -m.stack[choice - layout.CHOICE_TRAIL]:
            position -= 1
            dropped -= m.trail[position] == 0
        m.stack[choice - layout.CHOICE_TRAIL] += dropped
        height = -m.stack[choice - layout.CHOICE_HEAP]
        m.stack[choice - layout.CHOICE_HEAP] = -_new_address(marks, before, height)
        choice = -m.stack[choice - layout.CHOICE_BELOW]
    kept = 0
    for position in range(m.tr):
        entry = m.trail[position]
        if entry:
            address = _new_address(marks, before, max(entry, -entry))
            m.trail[kept] = address if entry > 0 else -address
            kept += 1
    m.tr = m.woken = kept


def _slide(m: Machine, marks: Words, before: Words) -> None:
    heap = m.heap
    target = 0
    for number in range(marks.size):
        bits = marks.at[number]
        while bits:
            offset = native.lowest_bit(bits)
            bits ^= native.bit(offset)
            heap[target] = _moved(m, marks, before, heap[(number << 6) + offset])
            target += 1
    m.h = target


def sweep_symbols(program: Program) -> None:
    """Free the symbols that no query, clause or code holds."""
    places = [(program.code, program.code.count)]
    for m in program.machines:
        places += [(m.heap_words, m.h), (m.stack_words, m.top()), (m.bags, m.bags.count)]
    for predicate in program.predicates:
        if getattr(predicate, "table", None):
            places += [(words, words.count) for words in (predicate.table.rows, predicate.table.records)]
    for store in program.stores:
        places.append((store, store.count))
    marks = Words(program.symbols.pinned.count)
    scanned = 0
    for words, count in places:
        program.symbols.mark(marks, words, count)
        scanned += count
    program.symbols.sweep(marks, scanned)
