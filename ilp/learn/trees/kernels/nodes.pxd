cimport cython
from libc cimport math

from ilp.native cimport Pointer, word


@cython.final
cdef class Feature:
    cdef readonly word index, branches, ranks
    cdef readonly bint ordered
    cdef const int[::1] codes, groups
    cdef const double[::1] numbers

    @cython.locals(number=double)
    cdef inline word branch(self, word row, double threshold) noexcept
    @cython.locals(k=word)
    cdef void place(self, Store store, word start, word stop, double threshold, Pointer places) noexcept


@cython.final
@cython.no_gc
cdef class Node:
    cdef public word branch, feature, number
    cdef public double share, threshold, weight, mean, errors, estimate
    cdef readonly list children
    cdef double[::1] counts
    cdef word classes
    cdef bint visited
    cdef double trial_weight, trial_right

    @cython.locals(low=word, high=word, middle=word, found=Node)
    cdef inline Node child(self, word branch)
    @cython.locals(best=Node, each=Node)
    cpdef Node largest(self)
    @cython.locals(label=word)
    cpdef list class_weights(self)
    cpdef void graft(self, Node child) except *


@cython.final
@cython.no_gc
cdef class Store:
    cdef int[::1] rows
    cdef double[::1] weights


@cython.final
@cython.no_gc
cdef class Cases:
    cdef readonly Node node
    cdef Store store
    cdef word start, stop, unknown, end
    cdef list features
    cdef public list parts

    @cython.locals(own=word, store=Store, k=word)
    cdef void settle(self) except *


@cython.locals(order=list, pending=list, node=Node, child=Node, at=word, label=word, out=double[::1])
cpdef tuple flatten(Node root, word classes)

@cython.locals(order=list, node=Node)
cpdef Node assemble(object links, object thresholds, object shares)
