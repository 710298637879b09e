cimport cython

from ilp cimport native
from ilp.learn.relational.kernels.index cimport Index
from ilp.native cimport Pointer, word
from ilp.words cimport Words


@cython.final
cdef class Relation:
    cdef readonly word arity
    cdef readonly object rows
    cdef Words key, cells, columns, _slots
    cdef word start, count, _bound, _base
    cdef object _ask
    cdef dict _indexes
    cdef Index _index

    @cython.locals(key=Pointer, bound=word, place=word, width=word, group=word)
    cdef word find(self) except -2
    @cython.locals(index=Index, row=word, place=word)
    cdef void _switch(self, word bound) except *
    @cython.locals(place=word, slot=word)
    cdef word _call(self) except -2
    @cython.locals(place=word, slot=word, entry=word)
    cdef inline word _slot(self, Pointer key) noexcept
    @cython.locals(old=Words, slot=word)
    cdef void _grow(self) except *
