cimport cython
from libc.stdint cimport int32_t, uint16_t

from ilp cimport native
from ilp.native cimport word

cdef word _GOLDEN, _TURN


@cython.final
cdef class Cells:
    cdef readonly word width
    cdef public word work
    cdef bint unweighted
    cdef const uint16_t[::1] bins
    cdef const word[::1] starts
    cdef const int32_t[::1] labels
    cdef const double[::1] weights

    @cython.locals(at=word, row=word, label=word, axis=word, width=word, counted=word, weight=double, share=double)
    cdef void count(
        self, const word[::1] rows, word target, word classes, double[::1] tallies, double[::1] totals,
        double hits, double misses
    ) except *
    cpdef object select(self, object rows, object tests)
    @cython.locals(at=word, hits=double, misses=double)
    cpdef tuple weigh(self, const word[::1] rows, word target)
    @cython.locals(width=word, at=word, one=word, other=word, axis=word, total=double, apart=double)
    cpdef void measure(
        self, const word[::1] ones, const word[::1] others, const double[::1] scales, double[::1] distances
    ) except *
    @cython.locals(count=word, axis=word, table=bytes)
    cdef word _sift_all(self, const word[::1] source, object tests, word[::1] kept) except -1
    @cython.locals(at=word, row=word, cell=word, width=word, passed=word)
    cdef word _sift(self, const word[::1] source, word count, word axis, const unsigned char* table, word[::1] kept) except -1
    @cython.locals(count=word, at=word, left=word)
    cdef void list_rows(self, const word[::1] words, word[::1] rows) except *
    @cython.locals(total=double, at=word, left=word, place=word)
    cdef double _weight(self, const word[::1] words) except -1


cdef object _words(object bits)
