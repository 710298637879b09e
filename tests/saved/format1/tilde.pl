% ilp relational model, format 1
% method: tilde
% settings: negation=true, constants=true, lookahead=1, min_leaf=2, prune=true, confidence=0.25, charge=false, seed=0
% target: eastbound/1
% covers: 5 of 5 positives, 0 of 5 negatives

:- dynamic has_car/2, closed/1, short/1.

eastbound(A) :- has_car(A, B), closed(B), short(B).  % 5 pos, 0 neg
