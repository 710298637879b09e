cimport cython

from ilp.engine cimport tag
from ilp.engine.machine cimport Machine
from ilp.logic.terms cimport Struct, Var
from ilp.native cimport word

cpdef object to_term(Machine m, word cell, dict variables=*)
cpdef object to_tree(Machine m, word cell, dict variables=*)
cdef inline word _length(Machine m, word cell) except -1
@cython.locals(weight=word)
cpdef object to_finite_term(Machine m, word cell, dict variables, dict cycles, dict names)
@cython.locals(cell=word, compound=Struct, args=tuple, arity=word)
cpdef word to_cell(Machine m, term, dict variables) except -1
