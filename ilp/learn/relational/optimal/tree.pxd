cimport cython

from ilp.learn.relational.optimal cimport tester
from ilp.learn.relational.optimal.literal cimport Literal
from ilp.learn.relational.optimal.skeleton cimport Skeleton
from ilp.learn.relational.optimal.table cimport Layout, Table
from ilp.learn.relational.optimal.tester cimport Tester
from ilp.native cimport word
from ilp.words cimport Words


@cython.final
cdef class Node:
    cdef readonly Skeleton skeleton
    cdef readonly Layout layout
    cdef readonly Node parent
    cdef readonly object covered
    cdef Table positives, negatives
    cdef word version
    cdef public list children
    cdef readonly set barren
    cdef readonly frozenset dead
    cdef public bint is_done, is_spent
    cdef public object tested


@cython.final
cdef class Tree:
    cdef readonly object problem
    cdef readonly word most_rows, widest, version
    cdef public bint skipped
    cdef public word visited
    cdef readonly Node root
    cdef Tester _tester
    cdef Table _positives, _negatives
    cdef word _kept
    cdef dict _alone
    cdef object _memory
    cdef Words _spare

    cdef object _covering(self, Table table, Literal step)
    @cython.locals(step=Literal, required=word)
    cdef list _closing_steps(self, Node node)
    @cython.locals(step=Literal, table=Table)
    cdef list _last_steps(self, Node node)
    cdef bint _refutes(self, Table table, Literal literal) except -1
    @cython.locals(table=Table, child=Node)
    cdef Node _child(self, Node node, Literal step, object is_useful)
    @cython.locals(joined=Table, most=word)
    cdef Table _join(self, Table table, Literal step, tuple place)
    cdef Table _positives_of(self, Node node)
    cpdef Table negatives_of(self, Node node)
    @cython.locals(positives=Table, negatives=Table, layout=Layout, literal=Literal, literals=list)
    cpdef object tested(self, Node node, object is_useful, word required, bint alone=*)
    @cython.locals(literal=Literal, dead=list, alive=dict, passing=list)
    cdef dict _alive(self, Node node, list literals, object is_useful)
