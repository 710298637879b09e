cimport cython

from ilp cimport native
from ilp.learn.relational.kernels.directory cimport Directory
from ilp.learn.relational.kernels.index cimport Index
from ilp.learn.relational.kernels.table cimport Table
from ilp.native cimport Pointer, word as int64
from ilp.words cimport Words

cdef int64 FAMILY, CHOICE, COST, FLAGS, POSITIVE_PAIRS, NEGATIVE_PAIRS, FIELDS, HALF


@cython.final
cdef class Pool:
    cdef readonly int64 rows, words, size
    cdef public int64 work
    cdef bint distinct
    cdef Words _bits, _records, _hashes, _slots, _picked, _record

    @cython.locals(k=int64, record=Pointer)
    cdef Pointer _begin(self, Table table, int64 family, int64 choice, int64 cost, int64 flags) except NULL
    @cython.locals(bits=Pointer, word=int64)
    cdef Pointer _blank(self) except NULL
    @cython.locals(bits=Pointer, digest=int64, passed=int64, word=int64, test=int64, field=int64)
    cdef void _finish(self) except *
    @cython.locals(test=int64, slot=int64)
    cdef int64 _twin(self, int64 digest) except *
    @cython.locals(word=int64)
    cdef bint _equals_begun(self, int64 test) noexcept
    @cython.locals(highest=int64, k=int64, columns=list)
    cdef int64 _pick(self, list choices, int64 choice) except *
    @cython.locals(choice=int64, bits=Pointer, record=Pointer, counts_pairs=bint)
    @cython.locals(word=int64, known=int64, row=int64, group=int64, owner=int64, pairs=int64)
    cpdef void add_matches(
        self, Table table, Index index, list choices, int64 fresh, int64 least, int64 family, int64 cost, int64 flags
    ) except *
    @cython.locals(tests=list, work=int64, choice=int64, word=int64, k=int64, sets=Words, number=int64)
    cpdef object listing(self, Table table, Directory directory, list choices, int64 fresh)
    @cython.locals(work=int64, choice=int64, sets=Words, bits=Pointer, word=int64)
    cpdef void add_listed(self, Table table, object listing, int64 number, int64 family, int64 cost) except *
    @cython.locals(choice=int64, left=Pointer, right=Pointer, bits=Pointer, word=int64, known=int64, row=int64)
    cpdef void add_equalities(
        self, Table table, list choices, bint equal, int64 fresh, int64 family, int64 cost
    ) except *
    @cython.locals(passing=Words, bits=Pointer, word=int64, known=int64, row=int64, group=int64)
    cpdef void add_constants(self, Table table, int64 column, Index constants, int64 family, int64 cost) except *
    @cython.locals(passing=Pointer, bits=Pointer, k=int64)
    cpdef void add_rows(self, Table table, list columns, object rows, int64 family, int64 cost) except *
    @cython.locals(origin=Pointer, firsts=Words, extended=Words, bits=Pointer)
    @cython.locals(row=int64, test=int64, word=int64, passing=int64, source=int64, field=int64)
    cpdef void inherit(self, Pool parent, object rows) except *
    @cython.locals(out=Pointer, mask=Pointer, last=Pointer, bits=Pointer, in_runs=bint)
    @cython.locals(first=int64, stop=int64, total=int64, test=int64, passed=int64, word=int64)
    cpdef object count(self, object live, object ends)


@cython.locals(total=int64)
cdef int64 _product(list choices) except -1
@cython.locals(runs=int64, carry=int64, word=int64, rows=int64, inner=int64, low=int64, high=int64)
cdef int64 _count_runs(Pointer bits, int64 flip, Pointer mask, Pointer last, int64 first, int64 stop) noexcept
