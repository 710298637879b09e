cimport cython

from ilp.learn.relational.progol.components cimport Components
from ilp.learn.relational.progol.criteria cimport Criteria
from ilp.learn.relational.progol.literal cimport Literal
from ilp.learn.relational.progol.sets cimport Sets
from ilp.native cimport word

cdef word EVERY


@cython.final
@cython.no_gc
@cython.freelist(8)
cdef class Node:
    cdef tuple body
    cdef word after, number, positives, negatives
    cdef bytearray spent


@cython.final
cdef class Search:
    cdef readonly object bottom
    cdef readonly list improvements, barred
    cdef public word most_barred
    cdef readonly word nodes
    cdef list agenda, uncounted, fewest
    cdef Criteria criteria
    cdef object advice, prunes, forbids, own_score
    cdef tuple outputs
    cdef Components components
    cdef Sets sets
    cdef bint is_plain
    cdef double bar

    @cython.locals(sets=Sets, node=Node, length=word)
    cpdef run(self, object positives, object negatives)
    @cython.locals(body=tuple, bound=bytearray, spent=bytearray, position=word, literal=Literal)
    cdef void _refine(self, Node node) except *
    @cython.locals(child=Node, longer=tuple, queued=word, stored=word)
    cdef void _try(self, Node parent, Literal literal, word position, bytearray spent) except *
    @cython.locals(last=Literal, sets=Sets, length=word, negatives=word, has_links=bint, is_idle=bint)
    cdef void _count(self, Node node, word most) except *
    @cython.locals(positives=word, negatives=word, length=word, score=double, is_whole=bint, is_finished=bint)
    cdef bint _consider(self, Node node) except -1
    cdef bint _is_acceptable(self, Node node, word positives, word negatives) except -1
    @cython.locals(fewest=word)
    cdef bint _may_win(self, word positives, word length) except -1
    @cython.locals(literal=Literal, bound=bytearray, variable=word)
    cdef bytearray _bound(self, Node node)
