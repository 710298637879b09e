cimport cython

from ilp cimport native
from ilp.native cimport Pointer, word
from ilp.words cimport Words

cdef word _NEWLINE, _SPACE, _QUOTE


@cython.final
cdef class Splitter:
    cdef unsigned char[::1] cells
    cdef readonly unsigned char[::1] texts
    cdef Words starts
    cdef word width, delimiter
    cdef readonly word rows, size
    cdef readonly bint is_stripped

    cdef int _allocate(self, word size) except -1
    @cython.locals(starts=Pointer, delimiter=word, at=word, size=word, cell=word, left=word, byte=word)
    cpdef bint split(self, const unsigned char[::1] lines) except -1
    @cython.locals(starts=Pointer, width=word, slots=Words, places=Words, count=word, size=word, last=word)
    @cython.locals(row=word, start=word, stop=word, slot=word, found=word, at=word)
    cpdef word index(self, word column, bint distinct, int[::1] indexes) except -1
    @cython.locals(code=word, at=word)
    cdef inline word _hash(self, word start, word stop) noexcept
    cdef inline bint _is_same(self, word one, word other) noexcept
