% Right, but written as a script that ends the process.
ancestor(X, Y) :- parent(X, Y).
ancestor(X, Y) :- parent(X, Z), ancestor(Z, Y).

:- writeln(done), halt.
