cpdef bint is_alphanumeric(Py_UCS4 letter) except -1
cpdef bint is_symbol(Py_UCS4 letter) except -1
cpdef bint starts_variable(Py_UCS4 letter) except -1
cpdef bint needs_quotes(atom) except -1
cdef bint _is_only_symbol(Py_UCS4 letter) except -1
