cimport cython

from ilp cimport native
from ilp.native cimport Pointer, word
from ilp.words cimport Words


@cython.final
cdef class Index:
    cdef object _view
    cdef Pointer cells
    cdef readonly word size, arity, width, groups
    cdef word _mask, sieve_mask
    cdef Words key, keys, starts, order, sieve, _slots

    @cython.locals(at=Words, group_of=Words, starts=Pointer, row=word, k=word, slot=word, group=word)
    cdef void _group(self, tuple places) except *
    @cython.locals(group=word, digest=word, k=word)
    cdef void _fill_sieve(self) except *
    @cython.locals(key=Pointer, slot=word, k=word, group=word)
    cdef inline word _slot(self) noexcept
    cdef word find(self) noexcept
    cdef word count(self, word group) noexcept
    @cython.locals(given=Pointer, groups=Pointer, row=word, k=word)
    cpdef object probe(self, object keys)
    @cython.locals(groups=Pointer, row=word, size=word)
    cpdef word total(self, object found) except *
    @cython.locals(groups=Pointer, out=Pointer, row=word, k=word, size=word, done=word)
    cpdef tuple expand(self, object found)
    @cython.locals(out=Pointer, group=word)
    cpdef object firsts(self)


@cython.locals(index=Index, leads_to=Pointer, waiting=Words, ready=Words)
@cython.locals(edge=word, node=word, done=word, k=word, successor=word)
cpdef bint is_acyclic(object edges) except -1
