cimport cython
from libc.stdint cimport int32_t, uint16_t

from ilp.learn.tabular cimport thresholds
from ilp.native cimport word


@cython.locals(count=word, start=word, before=word, own=word, at=word)
cpdef word class_changes(const double[::1] values, const int32_t[::1] classes, word[::1] places) noexcept

@cython.locals(at=word)
cpdef void cut_before(const double[::1] values, const word[::1] places, bint whole, double[::1] cuts) except *

@cython.locals(at=word, cell=double, low=word, left=word, half=word)
cpdef void sort_into_bins(const double[::1] cells, const double[::1] cuts, uint16_t[::1] bins) noexcept
