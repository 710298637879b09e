cimport cython

from ilp.learn.rules.kernels.conjuncts cimport Conjunct, RowSet


@cython.locals(each=Conjunct, selector=Conjunct, kept=list, joined=list)
cdef list _excluding(list done, list unfinished, long long row, list selectors)

@cython.locals(each=Conjunct, other=Conjunct, kept=list)
cdef list _most_general(list candidates, object watch)
