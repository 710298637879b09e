cimport cython

from ilp.logic.terms cimport String, Struct
from ilp.syntax.sentences cimport FactRun, Sentence


@cython.final
cdef class FactScanner:
    cdef str text
    cdef Py_ssize_t size
    cdef object syntax
    cdef public Py_ssize_t position, line
    cdef bint is_flat

    @cython.locals(items=list, runs=dict, args=list, run=FactRun)
    cpdef list scan(self)
    cdef inline Py_UCS4 _peek(self, Py_ssize_t offset) noexcept
    cdef Py_UCS4 _skip_layout(self) noexcept
    cdef object _head(self)
    cdef bint _full_stop(self) noexcept
    @cython.locals(items=list, outer=list, functor=object, term=object)
    cdef list _arguments(self)
    cdef object _constant(self)
    @cython.locals(start=Py_ssize_t, end=Py_ssize_t, is_ascii=bint)
    cdef object _word(self)
    @cython.locals(start=Py_ssize_t, end=Py_ssize_t, value=cython.longlong, is_float=bint)
    cdef object _number(self)
    @cython.locals(start=Py_ssize_t, end=Py_ssize_t)
    cdef object _quoted(self, Py_UCS4 mark)
    cdef object _token(self, str kind)
