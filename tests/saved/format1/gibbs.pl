% ilp table model, format 1
% method: gibbs
% settings: seed=0, hypotheses=null, noise=0.0, positive=null, skip_clashes=false, max_boundary=2000
% target: enjoy/2
% covers: 4 of 4 rows rightly
% predicts: "enjoy" binary ["no", "yes"]
% column: "sky" binary ["rainy", "sunny"]
% column: "temp" binary ["cold", "warm"]
% column: "humidity" binary ["high", "normal"]
% column: "wind" nominal ["strong"]
% column: "water" binary ["cool", "warm"]
% column: "forecast" binary ["change", "same"]

:- dynamic row/1, sky/2.
enjoy(Row, Class) :- row(Row), enjoy_rule(Row, Class).

enjoy_rule(Row, Class) :- sky(Row, sunny), !, Class = yes.  % 3 of 3
enjoy_rule(_, no).  % 1 of 1

enjoy_search(elimination, yes).
