cimport cython

from ilp cimport native
from ilp.learn.relational.kernels.prover cimport Prover
from ilp.learn.relational.optimal.literal cimport Literal
from ilp.learn.relational.optimal.skeleton cimport Skeleton
from ilp.native cimport word


@cython.final
cdef class Catalog:
    cdef readonly object problem, head
    cdef readonly bint calls
    cdef readonly list entries
    cdef Prover _prover, _sampler
    cdef object _language
    cdef bint _singletons
    cdef word _required, _widest
    cdef list _skeletons
    cdef set _tables
    cdef dict _satisfiable, _starts

    @cython.locals(wanted=word, tests=list, test=Literal, needs_call=bint)
    cdef object _tests(self, Skeleton skeleton, word count)
    @cython.locals(each=Literal)
    cdef object _subsets(self, list tests, word count, word wanted, bint needs_call)
    @cython.locals(each=Literal, calls=list, own=list)
    cdef bint _may_start(self, tuple body) except -1
    @cython.locals(each=Literal)
    cdef bint _is_satisfiable(self, tuple literals) except -1
    cdef int _make_room(self, dict verdicts) except -1
    @cython.locals(place=word, arity=word, inputs=tuple)
    cdef bint _is_stuck(self, Literal call) except -1
