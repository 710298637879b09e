cimport cython

from ilp.native cimport word


@cython.final
cdef class Literal:
    cdef readonly word relation
    cdef readonly tuple variables, codes
    cdef readonly list needs
    cdef public bint is_lazy, is_recursive

    @cython.locals(inputs=tuple, variable=word)
    cdef bint is_ready(self, bytearray bound) except -1
