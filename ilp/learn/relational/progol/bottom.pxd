cimport cython

from ilp.learn.relational.kernels.relation cimport Relation
from ilp.learn.relational.progol.literal cimport Literal
from ilp.native cimport word

cdef word MOST_LITERALS, MOST_CALLS


@cython.final
cdef class _Saturation:
    cdef object vocabulary, missing
    cdef list codes, types, fresh
    cdef dict variables, twins, usable, old, literals
    cdef set reached
    cdef word calls
    cdef bint splits

    cdef void _reach(self, object variable) except *
    @cython.locals(relation=Relation, pattern=list, k=word)
    cdef bint _apply(self, object usage) except -1
    @cython.locals(numbers=list, constants=list, k=word)
    cdef void _add(self, object usage, tuple inputs, list answer) except *
    @cython.locals(literal=Literal)
    cdef void _note(self, object usage, tuple inputs, tuple variables, tuple codes) except *
    cdef object _variable(self, object code, object name)
