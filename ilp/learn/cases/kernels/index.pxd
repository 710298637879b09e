cimport cython
from libc cimport math

from ilp cimport native
from ilp.learn.cases.kernels.points cimport Ruler
from ilp.native cimport word

cdef word _LEAF


@cython.final
cdef class Index:
    cdef Ruler ruler
    cdef word width, nodes, k, best
    cdef public word work
    cdef readonly word[::1] rows
    cdef readonly double[::1] cells
    cdef word[::1] begins, ends, lefts, firsts, values, found
    cdef double[::1] lows, highs, distances, columns, point, apart

    @cython.locals(query=word)
    cpdef void nearest(self, const double[::1] queries, word count, word k, word[::1] rows, double[::1] distances) except *
    @cython.locals(count=word, query=word, first=word, at=word, worst=double)
    cpdef void sift(
        self, const double[::1] queries, word k, word[::1] rows, double[::1] distances, const word[::1] points, const float[::1] bounds
    ) except *
    @cython.locals(at=word)
    cdef void _take_up(self, const double[::1] queries, word query) noexcept
    @cython.locals(total=double, last=word, column=word, cell=double)
    cdef double _measure(self, word point) noexcept
    @cython.locals(last=word, left=word, first=word, count=word, at=word, worst=double, one=double, other=double)
    cdef void _visit(self, word node, double bound) noexcept
    @cython.locals(ruler=Ruler, column=word, at=word, total=double, own=double, nearest=double, gap=double)
    cdef double _bound(self, word node) noexcept
    @cython.locals(place=word)
    cdef void _offer(self, word row, double total) noexcept
    @cython.locals(middle=word, left=word)
    cdef void _grow(self, word node, word begin, word end, word depth) noexcept
    @cython.locals(width=word, half=word, widest=word, step=word, column=word, at=word, most=double, total=double, one=double, other=double)
    cdef word _widest(self, word begin, word end) noexcept
    @cython.locals(width=word, count=word, middle=word, at=word, each=word, one=word, other=word, total=double, mean=double)
    cdef word _divide(self, word begin, word end, word column) noexcept
    @cython.locals(width=word, node=word, left=word, column=word, at=word, one=word, point=word, cell=double)
    cdef void _enclose(self) noexcept
