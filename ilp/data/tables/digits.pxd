cimport cython

from ilp.native cimport word


@cython.locals(at=word, place=word, whole=double, scale=double, digits=word, marks=word, is_negative=bint, is_plain=bint)
cpdef void read_plain(const unsigned char[::1] texts, word mark, double[::1] numbers) except *
