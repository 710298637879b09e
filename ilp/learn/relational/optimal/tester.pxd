cimport cython

from ilp.learn.relational.kernels.relation cimport Relation
from ilp.learn.relational.optimal.literal cimport Literal
from ilp.learn.relational.optimal.table cimport Table
from ilp.native cimport word
from ilp.words cimport Words

cdef word _TOGETHER, _REPORT_EVERY


@cython.final
cdef class Tester:
    cdef object _symbols, _spend, _families
    cdef dict _labels, _merged
    cdef readonly set unary
    cdef Words _spare

    @cython.locals(groups=dict, found=dict, group=list, rows=list, each=Literal, work=word)
    cpdef list passing(self, Table table, list literals, bint faults_pass)
    cdef Relation _family(self, tuple types)


cpdef Relation relation_of(Literal literal)
