% When one object may be stacked on another: a domain theory with negation and arithmetic.
%
%     ilp generalize kb:safe_to_stack -g "safe_to_stack(obj1, obj2)"

safe_to_stack(_, Y) :- \+ fragile(Y).
safe_to_stack(X, Y) :- lighter(X, Y).

lighter(X, Y) :- weight(X, WX), weight(Y, WY), WX < WY.

weight(X, W) :- volume(X, V), density(X, D), W is V * D.
weight(X, 5) :- isa(X, endtable).

% The example.
on(obj1, obj2).
isa(obj1, box).
isa(obj2, endtable).
color(obj1, red).
color(obj2, blue).
volume(obj1, 2).
density(obj1, 0.3).
fragile(obj2).
