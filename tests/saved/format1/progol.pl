% ilp relational model, format 1
% method: progol
% settings: seed=0, evalfn="compression", search="bf", i=3, clauselength=5, nodes=20000, noise=0, minpos=1, samplesize=4
% target: eastbound/1
% covers: 5 of 5 positives, 0 of 5 negatives

:- dynamic has_car/2, short/1, closed/1.

eastbound(A) :- has_car(A, B), short(B), closed(B).  % 5 pos, 0 neg
