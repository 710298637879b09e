cimport cython

from ilp.learn.trees.kernels.divider cimport Divider
from ilp.learn.trees.kernels.nodes cimport Cases, Node
from ilp.learn.trees.kernels.scorer cimport Candidate, Scorer

cdef double _ROUNDING


@cython.final
cdef class TableSplitter:
    cdef readonly Divider divider
    cdef Scorer _scorer
    cdef object _tracer
    cdef list _whole, _costs
    cdef str _criterion
    cdef bint _charged
    cdef double _least, _min_gain, _significance

    @cython.locals(node=Node, least=double, min_gain=double, candidates=list, test=Candidate, best=Candidate)
    cpdef Candidate choose(self, Cases cases)
    @cython.locals(node=Node, parts=list, part=Cases, impure=list)
    cpdef list split(self, Cases cases, Candidate test)
    cpdef double merit(self, Candidate test) except? -1
    cdef str _objection(self, Candidate test, Node node, double min_gain)
    @cython.locals(total=double, count=long, test=Candidate)
    cdef double _average_gain(self, list candidates) except? -1
    cdef double _least_beside_cut(self, double weight) except? -1
