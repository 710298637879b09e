% What makes a cup: a domain theory, and one example to learn from.
%
%     ilp generalize kb:cup -g "cup(obj1)" --trace

:- dynamic made_of/2.

cup(X) :- liftable(X), holds_liquid(X).

liftable(X) :- light(X), part(X, handle).

light(X) :- small(X).
light(X) :- made_of(X, feathers).

holds_liquid(X) :- part(X, W), concave(W), points_up(W).

% The example. Its colour, its owner and its bottom play no part in the explanation.
small(obj1).
color(obj1, red).
owns(bob, obj1).
part(obj1, handle).
part(obj1, bottom).
part(obj1, bowl).
concave(bowl).
points_up(bowl).
