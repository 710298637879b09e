cimport cython

from ilp cimport native
from ilp.learn.rules.kernels.cells cimport Cells
from ilp.native cimport word

cdef word _DEEPEST


@cython.final
cdef class Forest:
    cdef Cells cells
    cdef bytes ordered
    cdef word classes, trials, least, state, axis, low, high
    cdef double[::1] votes, totals, inside
    cdef word[::1] rows, axes, lows, highs

    @cython.locals(total=double, label=word, at=word, mixed=bint, middle=word, asked_middle=word)
    cdef void _grow(self, word start, word stop, word asked_start, word asked_stop, word depth) noexcept
    @cython.locals(width=word, best=double, tried=word, one=word, other=word, axis=word, low=word, high=word)
    @cython.locals(_=word, _again=word, purity=double, test=word)
    cdef bint _choose_test(self, word start, word stop) noexcept
    @cython.locals(at=word, row=word, first=word, own=word, test=word, cell=word, weight=double)
    cdef void _count(self, word start, word stop, word tests) noexcept
    @cython.locals(label=word, weight=double, rest=double)
    @cython.locals(left=double, right=double, left_squares=double, right_squares=double)
    cdef double _purity(self, word test) noexcept
    @cython.locals(width=word, middle=word, axis=word, low=word, high=word, at=word, row=word, cell=word)
    cdef word _part(self, word start, word stop) noexcept
    cdef word _draw(self, word count) noexcept
