cimport cython

from ilp cimport native
from ilp.learn.rules.kernels.cells cimport Cells
from ilp.native cimport Pointer, word
from ilp.words cimport Words

cdef word _MARKS


@cython.final
@cython.no_gc
cdef class Conjunct:
    cdef object _bins, _other_bins
    cdef readonly object axes
    cdef Words _one, _other

    cpdef Conjunct joined(self, Conjunct other)
    cpdef bint covers(self, word row) noexcept
    @cython.locals(at=word)
    cpdef bint absorbs(self, Conjunct other) except -1
    @cython.locals(at=word, both=Words)
    cdef int _settle(self) except -1


@cython.final
cdef class RowSet:
    cdef Cells _cells
    cdef Words _words

    @cython.locals(own=Pointer, one=Pointer, other=Pointer, count=word, total=double, at=word, left=word, place=word)
    cpdef double weight_in(self, Conjunct conjunct) noexcept
    @cython.locals(at=word)
    cpdef bint meets(self, Conjunct conjunct) noexcept
    @cython.locals(found=Words, count=word, each=Conjunct, at=word)
    cpdef object covered_by(self, object conjuncts)


@cython.final
cdef class Ladder:
    cdef const word[::1] _order, _starts
    cdef word _width, _step
    cdef Words _marks

    @cython.locals(rows=Words, start=word, stop=word, end=word)
    cpdef Words passing(self, object mask)
    @cython.locals(top=object)
    cdef tuple _highest(self, object edges)
    @cython.locals(at=word)
    cdef void _flip_before(self, Pointer rows, word mark) noexcept
    @cython.locals(at=word)
    cdef void _flip(self, Pointer rows, word start, word stop) noexcept


@cython.locals(words=Words)
cpdef Words words_of(object rows, word count)
