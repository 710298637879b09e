cimport cython

from ilp.logic.terms cimport String, Struct, Var
from ilp.syntax cimport characters


@cython.final
cdef class _Writer:
    cdef readonly object operators
    cdef public dict names
    cdef public object portray
    cdef readonly list pieces
    cdef bint quoted, ignore_ops, number_vars
    cdef Py_ssize_t max_depth
    cdef dict prefixes, infixes, postfixes
    cdef str comma, after_prefix
    cdef Py_UCS4 last
    cdef set taken
    cdef list steps

    @cython.locals(step=object)
    cpdef write(self, term, Py_ssize_t priority, bint is_operand)
    cpdef punctuate(self, str text)
    cpdef bint token(self, str text) except -1
    cdef bint _would_join(self, Py_UCS4 first) except -1
    cpdef str atom(self, str name)
    cdef _term(self, term, Py_ssize_t priority, Py_ssize_t depth, bint is_operand)
    cdef _bracket_if(self, bint needed)
    @cython.locals(args=tuple, name=str)
    cdef _compound(self, Struct term, Py_ssize_t priority, Py_ssize_t depth)
    cdef bint _operation(self, str name, tuple args, Py_ssize_t priority, Py_ssize_t depth) except -1
    cdef _right_priority(self, tuple operator, operand)
    cdef _infix(self, str name)
    @cython.locals(items=list)
    cdef _list(self, Struct term, Py_ssize_t depth)
