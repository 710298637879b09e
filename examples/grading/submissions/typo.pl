% A comma is missing.
ancestor(X, Y) :- parent(X, Y).
ancestor(X, Y) :- parent(X, Z) ancestor(Z, Y).
