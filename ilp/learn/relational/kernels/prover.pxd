cimport cython

from ilp cimport native
from ilp.learn.relational.kernels.relation cimport Relation
from ilp.native cimport Pointer, word
from ilp.words cimport Words

cdef word _REPORT_EVERY, _POLL, _CALLEE, _ARITY, _IS_RETRIED, _PLACES


@cython.final
cdef class Code:
    cdef word head, arity
    cdef list callees
    cdef Words words

    cdef word add_goal(self, word callee, word arity) except -1
    cdef int add_place(self, word variable, word code) except -1
    cdef void retry(self, word goal) noexcept


@cython.final
cdef class Prover:
    cdef tuple _views
    cdef Pointer _examples, _depths
    cdef word _arity, _width, _most_steps, _unreported, _steps, _deepest
    cdef object _spend
    cdef Words _goals, _frames, _free
    cdef list _answers
    cdef public list program
    cdef public bint exhausted

    cpdef word prove(self, word example) except -2
    cdef Words answers(self, word example, word arity)
    @cython.locals(place=word, answers=Words, outcome=word)
    cdef word _prove(self, word example, word arity) except -2
    @cython.locals(example=word)
    cpdef word first_not_failing(self, word start, word stop) except -2
    @cython.locals(bits=Words, example=word, outcome=word)
    cpdef object covered(self, word start, word stop)
    @cython.locals(position=word, example=word, outcome=word)
    cpdef list helpful(self, word slot, list codes, list examples)
    @cython.locals(goal=Pointer, frame=Pointer, code=Code, variable=word, outcome=word)
    cdef word _call(self, word predicate, word arity, word depth) except -2
    @cython.locals(goal=Pointer, ancestor=Pointer, place=word)
    cdef bint _repeats(self, word depth, word earlier, word arity) noexcept
    @cython.locals(relation=Relation, answers=Words, arity=word, count=word, found=word, start=word, outcome=word)
    cdef word _run(self, Code code, word at, word depth) except -2
    @cython.locals(frame=Pointer, places=Pointer, place=word)
    cdef inline void _fill(self, Pointer key, Code code, word at, word depth) noexcept
    @cython.locals(frame=Pointer, places=Pointer, row=Pointer, free=Pointer)
    @cython.locals(arity=word, first=word, last=word, place=word, answer=word, k=word, outcome=word)
    cdef word _each(self, Code code, word at, word depth, Words cells, word start, word count) except -2
    @cython.locals(answers=Words, outcome=word, place=word, value=word)
    cdef word _answer(self, word arity, word depth) except -2
