cimport cython

from ilp.native cimport word


@cython.final
cdef class Criteria:
    cdef readonly object score
    cdef readonly double bar, minacc
    cdef readonly word positives, minpos, noise, clauselength, max_vars, nodes
    cdef readonly bint is_breadth_first

    cpdef bint accepts(self, word positives, word negatives) except -1
    @cython.locals(low=word, high=word, middle=word)
    cpdef word fewest(self, word length, double bar) except -1
