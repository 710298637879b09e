cimport cython


@cython.final
@cython.no_gc
cdef class Var:
    cdef readonly object name, serial


@cython.final
@cython.no_gc
cdef class String:
    cdef readonly object text


@cython.final
@cython.no_gc
cdef class Struct:
    cdef readonly object name
    cdef readonly tuple args


cdef bint _same_variable(Var left, Var right) except -1
@cython.locals(compound=Struct)
cpdef tuple flat_key(term)
@cython.locals(compound=Struct)
cpdef tuple arguments(term)
@cython.locals(compound=Struct)
cpdef bint is_compound(term, name, Py_ssize_t arity) except -1
cpdef key(term)
@cython.locals(one=Struct, other=Struct)
cpdef bint identical(left, right) except -1
