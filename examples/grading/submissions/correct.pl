% Right, and with a family of its own to try it on.
parent(a, b).

ancestor(X, Y) :- parent(X, Y).
ancestor(X, Y) :- parent(X, Z), ancestor(Z, Y).
