cimport cython

from ilp cimport native
from ilp.learn.relational.kernels.index cimport Index
from ilp.native cimport Pointer, word as int64
from ilp.words cimport Words


@cython.final
cdef class Table:
    cdef object _owner
    cdef Pointer owner
    cdef readonly int64 rows, words, split, missing, width
    cdef Words cells, known, costs, flags

    cdef Pointer _next_column(self) except NULL
    @cython.locals(cells=Pointer, word=int64, bits=int64, row=int64)
    cdef void _keep_column(self, int64 cost, int64 flag) except *
    @cython.locals(given=Pointer, cells=Pointer, row=int64)
    cpdef void append(self, object values, int64 cost, int64 flag) except *
    @cython.locals(taken=Pointer, given=Pointer, cells=Pointer, column=int64, row=int64)
    cpdef void gather(self, Table source, list columns, object rows) except *
    @cython.locals(bits=int64, k=int64)
    cdef int64 known_rows(self, Words columns, int64 word) noexcept
    @cython.locals(sieve=Pointer, cells=Pointer, lasts=Pointer, mask=int64, last=int64)
    @cython.locals(passed=int64, row=int64, digest=int64, k=int64)
    cdef int64 sift(self, Index index, Words columns, int64 word, int64 rows) noexcept
    @cython.locals(k=int64)
    cdef int64 find(self, Index index, Words columns, int64 row) noexcept
    @cython.locals(columns=Words, positives=int64, matched=int64, pairs=int64)
    @cython.locals(row=int64, word=int64, bits=int64, group=int64)
    cpdef tuple match(self, Index index, tuple inputs, Words found)
    @cython.locals(cells=Pointer, other=Pointer, row=int64, group=int64, rival=int64)
    cpdef bint derive(self, Index index, Words found, int64 place, list rivals, int64 cost, int64 flag) except -1
