cimport cython

from ilp cimport native
from ilp.learn.relational.kernels.prover cimport Code, Prover
from ilp.learn.relational.progol.literal cimport Literal
from ilp.learn.relational.progol.sets cimport Sets
from ilp.native cimport Pointer, word
from ilp.words cimport Words

cdef word MOST_STEPS, MEMORY


@cython.final
cdef class Components:
    cdef readonly object watch
    cdef readonly word heads
    cdef object _examples
    cdef word _size, _width, _record
    cdef Code _code
    cdef Prover _prover
    cdef Words _linked, _own, _binders, _known
    cdef dict _records

    cdef bint focus(self, tuple body) except -1
    @cython.locals(given=Pointer, kept=Pointer, tried=Pointer, covered=Pointer)
    @cython.locals(length=word, result=word, count=word, block=word, left=word, position=word)
    cdef word narrowed(self, Sets sets, word examples, word most) except -2
    @cython.locals(sets=Sets, left=word, length=word)
    cpdef object covered(self, tuple body, object examples)
    @cython.locals(last=Literal, wanted=tuple, columns=Words, found=Words, answers=Words)
    @cython.locals(arity=word, example=word, answer=word, k=word)
    cpdef object inputs(self, tuple body, object examples)
    @cython.locals(literal=Literal, position=word, variable=word, _=word)
    cdef int _link(self, tuple body) except -1
    @cython.locals(variable=word, k=word)
    cdef bint _shares(self, Literal literal) except -1
    @cython.locals(k=word)
    cdef inline word _number(self, word variable) except -2
    @cython.locals(code=Code, binders=Words, literal=Literal)
    @cython.locals(variable=word, position=word, goal=word, place=word, number=word, own=word)
    cdef int _compile(self, tuple body, word length, tuple wanted) except -1
    @cython.locals(words=Words, known=Words, digest=word, k=word, _=word)
    cdef void _recall(self) except *
    @cython.locals(words=Words, other=Pointer, k=word)
    cdef bint _is_at(self, word start) noexcept
