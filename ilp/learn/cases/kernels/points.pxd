cimport cython
from libc cimport math

from ilp.native cimport word


@cython.final
cdef class Ruler:
    cdef readonly word width
    cdef word number, nominal
    cdef bint squared
    cdef double farthest
    cdef const word[::1] kinds, starts
    cdef const double[::1] factors, weights, gaps

    @cython.locals(apart=double, listed=double, place=word)
    cpdef double gap(self, word column, double one, double other) noexcept
    @cython.locals(cost=double)
    cdef inline double cost(self, word column, double gap) noexcept
    @cython.locals(row=word, column=word, start=word, own=double, weight=double, factor=double, farthest=double, gap=double)
    cpdef void distances(
        self, const double[::1] point, const double[::1] columns, word stride, word first, word count, double[::1] found
    ) noexcept
