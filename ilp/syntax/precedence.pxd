cimport cython

from ilp.logic.terms cimport String, Struct, Var
from ilp.syntax cimport operators
from ilp.syntax.tokens cimport Token


@cython.final
@cython.no_gc
cdef class Waiting:
    cdef Token token
    cdef str name
    cdef int priority, right
    cdef object left


@cython.final
@cython.no_gc
cdef class Level:
    cdef list tokens, finished, waiting
    cdef Py_ssize_t first, next, last
    cdef str kind, functor
    cdef object operand
    cdef int priority


@cython.final
@cython.no_gc
cdef class TermBuilder:
    cdef object syntax
    cdef dict prefixes, infixes, postfixes
    cdef readonly dict names
    cdef readonly set repeated
    cdef Py_ssize_t anonymous

    @cython.locals(level=Level, inner=Level, token=Token)
    cpdef object build(self, list tokens)
    cdef bint _separates(self, Level level, Token token) except -1
    @cython.locals(following=Token, touching=bint)
    cdef Level _read_operand(self, Level level, Token token)
    cdef Level _open(self, Level level, Token bracket, str kind, str functor)
    cdef void _read_atom(self, Level level, Token token, Token following) except *
    cdef bint _can_only_be_operand(self, Level level, Token token) except -1
    @cython.locals(limit=int)
    cdef bint _read_operator(self, Level level, Token token, str name) except -1
    @cython.locals(last=Waiting)
    cdef bint _demote(self, Level level, int limit) except -1
    @cython.locals(last=Waiting)
    cdef void _reduce(self, Level level, int limit) except *
    cdef object _finish(self, Level level, Token token)
    cdef object _close(self, Level level, Token token)
    cdef str _atom(self, Token token)
    @cython.locals(following=Token)
    cdef str _infix_name(self, Level level, Token token)
    cdef str _operator_name(self, Token token)
    cdef object _variable(self, str name)
    cdef object _text(self, Token token)
    cdef object _missing_operand(self, Level level, Token token)
    cdef object _missing_operator(self, Level level, Token token)
