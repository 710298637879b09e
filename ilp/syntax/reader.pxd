cimport cython

from ilp.syntax.facts cimport FactScanner
from ilp.syntax.precedence cimport TermBuilder
from ilp.syntax.tokens cimport Token


@cython.final
cdef class _Cursor:
    cdef str text
    cdef object file, syntax
    cdef Py_ssize_t position, line

    cdef move(self, Py_ssize_t position)
    @cython.locals(tokens=list, first=Token, last=Token, builder=TermBuilder)
    cdef read(self, bint needs_stop=*)
