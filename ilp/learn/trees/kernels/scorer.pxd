cimport cython
from libc cimport math

from ilp cimport native
from ilp.learn.trees.kernels cimport sorting
from ilp.learn.trees.kernels.divider cimport Divider
from ilp.learn.trees.kernels.nodes cimport Cases, Feature, Node, Store
from ilp.native cimport Pointer, word
from ilp.words cimport Words

cdef word _LOW


@cython.final
@cython.no_gc
cdef class Candidate:
    cdef readonly word feature, rank, cuts, branches
    cdef readonly double low, high, second, known, remainder, gain, charge, split_information, ratio
    cdef readonly list tried


@cython.final
cdef class Scorer:
    cdef Divider _rows
    cdef bint _charged
    cdef public bint listing
    cdef word _width
    cdef int[::1] _slot_of, _slots, _sorted_slots
    cdef double[::1] _logs, _amounts, _sorted_amounts, _totals, _left, _terms, _table, _masses, _histogram
    cdef Words _moved, _is_moved, _taken, _keys, _spare, _bins

    @cython.locals(found=list, feature=Feature, candidate=Candidate, cells=word, is_coarse=bint, count=word)
    cpdef list candidates(self, Cases cases, double least)
    @cython.locals(node=Node, store=Store, rows=Divider, deviation=double, k=word, label=word)
    cdef void _gather(self, Cases cases) except *
    @cython.locals(store=Store, width=word, taken=word, code=word, k=word, place=word, mass=double)
    cdef void _tabulate(self, Cases cases, Feature feature, word rank) noexcept
    @cython.locals(store=Store, width=word, k=word, place=word)
    cdef void _tabulate_few(self, Cases cases, Feature feature) noexcept
    @cython.locals(width=word, code=word, place=word, slot=word)
    cdef void _tabulate_ranks(self, Feature feature, word rank) noexcept
    @cython.locals(width=word, taken=word, place=word, slot=word)
    cdef void _weigh_branches(self, Feature feature) noexcept
    @cython.locals(width=word, heaviest=word, i=word, place=word, slot=word, mass=double, most=double)
    @cython.locals(unknown=double, known=double, after=double, spread=double, terms=double, amount=double)
    @cython.locals(gain=double, information=double)
    cdef void _measure(self, Candidate candidate, double weight) except *
    @cython.locals(store=Store, keys=Pointer, slot=word, i=word, best_at=word, moved=word)
    @cython.locals(known=double, terms=double, below=double, best=double, purity=double, term=double, gain=double)
    cdef void _find_cut(self, Cases cases, Feature feature, word count, double least, Candidate candidate) except *
    @cython.locals(store=Store, keys=Pointer, count=word, lowest=word, highest=word, k=word, rank=word, i=word)
    cdef word _sort(self, Cases cases, Feature feature) noexcept
    @cython.locals(store=Store, width=word, count=word, keys=Pointer, examples=Pointer)
    @cython.locals(cell=word, k=word, place=word, slot=word, amount=double)
    cdef word _count_ranks(self, Cases cases, Feature feature) noexcept
    @cython.locals(keys=Pointer)
    cdef inline bint _is_inside_run(self, word position, word count, double leeway) noexcept
    cdef inline double _weight(self, Store store, word position) noexcept
    cdef double _number(self, Cases cases, Feature feature, word position) noexcept
    @cython.locals(terms=double, slot=word)
    cdef double _purity_of_totals(self, double weight) noexcept
    cdef inline double _term(self, double amount) noexcept
    cdef inline double _purity(self, double terms, double weight) noexcept
    @cython.locals(whole=word)
    cdef inline double _x_log_x(self, double x) noexcept


cdef inline double _rounded(double measure) noexcept
