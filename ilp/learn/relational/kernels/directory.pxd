cimport cython

from ilp cimport native
from ilp.learn.relational.kernels.index cimport Index
from ilp.learn.relational.kernels.table cimport Table
from ilp.native cimport Pointer, word
from ilp.words cimport Words


@cython.final
cdef class Directory:
    cdef readonly word size
    cdef Index _keys
    cdef object _numbers, _counts

    @cython.locals(groups=Words)
    cdef Words _groups(self, Table table, tuple columns)
    @cython.locals(sets=Words, groups=Words, numbers=Pointer, starts=Pointer)
    @cython.locals(row=word, group=word, owner=word, entry=word)
    cpdef Words passing(self, Table table, tuple columns, word words)
    @cython.locals(groups=Words, out=Pointer, starts=Pointer, numbers=Pointer, counts=Pointer)
    @cython.locals(row=word, group=word, entry=word)
    cpdef object tally(self, Table table, tuple columns)


@cython.locals(index=Index)
cdef tuple _entries(list indexes)
