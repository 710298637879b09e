cimport cython


@cython.final
@cython.no_gc
cdef class Sentence:
    cdef readonly object term, line, names, singletons


@cython.final
cdef class FactRun:
    cdef readonly object name, arity
    cdef readonly list values, lines
