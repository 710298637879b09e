cimport cython

from ilp cimport native
from ilp.learn.relational.kernels.index cimport Index
from ilp.native cimport Pointer, word
from ilp.words cimport Words


@cython.final
cdef class Relation:
    cdef readonly word arity
    cdef readonly object rows
    cdef Words key, cells, columns, _slots, _layouts
    cdef word start, count, before_fault, _current, _base
    cdef object _ask
    cdef list _indexes
    cdef Index _index

    @cython.locals(key=Pointer, index=Index, place=word, width=word, group=word)
    cdef word find(self) except -2
    @cython.locals(place=word, count=word, answer=word, found=list, row=list)
    cpdef list answers(self, list pattern, word most)
    @cython.locals(flags=Pointer, place=word)
    cdef inline bint _fits(self, word number) noexcept
    @cython.locals(number=word)
    cdef int _switch(self) except -1
    @cython.locals(index=Index, laid=Pointer, row=word, place=word)
    cdef int _add_index(self) except -1
    @cython.locals(place=word, slot=word, count=word, rows=list, row=tuple)
    cdef word _call(self) except -2
    @cython.locals(place=word, slot=word, entry=word)
    cdef inline word _slot(self, Pointer key) noexcept
    @cython.locals(old=Words, slot=word)
    cdef void _grow(self) except *
