cimport cython
from libc cimport math


@cython.locals(middle=double, brief=double, scale=double)
cpdef double between(double low, double high, bint whole) except? -1
