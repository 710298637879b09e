% ilp relational model, format 1
% method: foil
% settings: negation=true, constants=true, gain="auto", min_accuracy=0.65, seed=0
% target: eastbound/1
% covers: 5 of 5 positives, 0 of 5 negatives

:- dynamic has_car/2, closed/1, short/1.

eastbound(A) :- has_car(A, B), closed(B), short(B).  % 5 pos, 0 neg
