cimport cython

from ilp.logic.terms cimport String, Struct, Var
from ilp.syntax cimport characters


@cython.final
@cython.no_gc
@cython.freelist(32)
cdef class _Part:
    cdef object term
    cdef Py_ssize_t priority, depth
    cdef bint is_operand


@cython.final
cdef class TermWriter:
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

    @cython.locals(step=object, part=_Part)
    cpdef write(self, term, Py_ssize_t priority, bint is_operand)
    cdef _later(self, term, Py_ssize_t priority, Py_ssize_t depth, bint is_operand)
    cdef bint _is_operator(self, name) except -1
    cpdef punctuate(self, str text)
    cpdef bint token(self, str text) except -1
    cdef bint _would_join(self, Py_UCS4 first) except -1
    cpdef str atom(self, name)
    cdef _term(self, term, Py_ssize_t priority, Py_ssize_t depth, bint is_operand)
    cdef _bracket_if(self, bint needed)
    @cython.locals(args=tuple, name=str, position=Py_ssize_t)
    cdef _compound(self, Struct term, Py_ssize_t priority, Py_ssize_t depth)
    cdef bint _operation(self, str name, tuple args, Py_ssize_t priority, Py_ssize_t depth) except -1
    cdef _right_priority(self, tuple operator, operand)
    cdef _infix(self, str name)
    @cython.locals(items=list, position=Py_ssize_t, room=Py_ssize_t)
    cdef _list(self, Struct term, Py_ssize_t depth)


cdef str _exact(text)
