cimport cython


@cython.final
@cython.no_gc
cdef class Token:
    cdef public str type
    cdef readonly str text
    cdef readonly Py_ssize_t start, end
    cdef public Py_ssize_t closed_at


@cython.locals(token=Token)
cpdef list sentence_tokens(str text, Py_ssize_t position)
@cython.locals(start=Py_ssize_t, size=Py_ssize_t, kind=str)
cpdef Token next_token(str text, Py_ssize_t position)
@cython.locals(first=Py_UCS4, following=Py_UCS4, end=Py_ssize_t, kind=str)
cpdef Token plain_token(str text, Py_ssize_t start)
cdef Py_UCS4 _at(str text, Py_ssize_t position) noexcept
cdef bint _is_word(Py_UCS4 letter) noexcept
