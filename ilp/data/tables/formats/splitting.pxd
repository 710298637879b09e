cimport cython

from ilp cimport native
from ilp.native cimport Pointer, word
from ilp.words cimport Words

cdef word _NEWLINE, _SPACE, _QUOTE


@cython.final
cdef class Block:
    cdef const unsigned char[::1] lines
    cdef unsigned char[::1] cells
    cdef readonly unsigned char[::1] texts
    cdef Words starts
    cdef word width
    cdef readonly word rows, size
    cdef readonly bint is_stripped

    @cython.locals(starts=Pointer, at=word, size=word, cell=word, left=word, byte=word, _=word)
    cpdef bint split(self, word delimiter) except -1
    @cython.locals(starts=Pointer, slots=Words, ends=Words, count=word, last=word, row=word, start=word, size=word)
    @cython.locals(code=word, length=word, at=word, slot=word, found=word)
    cpdef word index(self, word column, int[::1] indexes) except -1
    cdef inline bint _is_same(self, word one, word other, word length) noexcept
