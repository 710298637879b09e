cimport cython

from ilp cimport native
from ilp.native cimport Pointer, word
from ilp.words cimport Words


@cython.final
cdef class Sets:
    cdef Words words

    @cython.locals(length=word, start=word)
    cdef word add(self, object examples) except -1
    cdef word begin(self, word length) except -1
    cdef word finish(self, word start, word size) noexcept
    cdef word size(self, word start) noexcept
    cdef word length(self, word start) noexcept
    cdef Pointer blocks(self, word start) noexcept
    cdef object bits(self, word start)
