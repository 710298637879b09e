cimport cython
from libc cimport math

from ilp.native cimport word


@cython.final
cdef class Records:
    cdef double accept, drop, total
    cdef word count
    cdef word[::1] labels
    cdef double[::1] right, asked, at_least, seen, to_beat

    cpdef void add(self, word label) noexcept
    @cython.locals(at=word)
    cpdef void remove(self, word place) noexcept
    cpdef bint is_acceptable(self, word place) noexcept
    @cython.locals(nearest=word, place=word)
    cpdef word nearest_acceptable(self, const double[::1] distances) noexcept
    @cython.locals(each=word, place=word, right=double, asked=double, by_chance=double)
    cpdef list judge(self, const double[::1] distances, double reach, word label)


cpdef double wilson(double successes, double trials, double z) noexcept
