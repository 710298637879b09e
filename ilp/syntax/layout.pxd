cimport cython

from ilp.logic.terms cimport Struct
from ilp.syntax.term_writer cimport TermWriter


@cython.final
cdef class Layout:
    cdef TermWriter writer
    cdef bint one_line
    cdef list steps

    cpdef clause(self, term)
    cpdef body(self, goal)
    cdef _finish(self)
    cdef str _break(self, Py_ssize_t column)
    cdef _goal(self, goal, Py_ssize_t column, Py_ssize_t priority)
    cdef _branches(self, name, tuple args, Py_ssize_t column, Py_ssize_t priority, tuple operator)
