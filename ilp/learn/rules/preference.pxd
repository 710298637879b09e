cimport cython


@cython.locals(scores=list, order=list, chosen=list, tied=list, start=Py_ssize_t, stop=Py_ssize_t)
cpdef list preferred(object candidates, object criteria, Py_ssize_t most)
