cimport cython

from ilp.logic.terms cimport Struct, Var


@cython.locals(one=Struct, other=Struct, pairs=list, forward=dict, back=dict)
cpdef bint is_variant(left, right) except -1
