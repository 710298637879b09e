cimport cython

from ilp.syntax.tokens cimport Token


@cython.locals(token=Token, place=Py_ssize_t, places=list, terminals=list)
cpdef pair_brackets(list tokens)
