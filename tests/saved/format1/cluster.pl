% ilp table model, format 1
% method: cluster/2
% settings: seed=0, k=2, prefer="sparseness,simplicity,difference,discrimination", max_star=5, combinations=12, patience=6, max_rounds=50, levels=16
% target: cluster/2
% covers: 14 of 14 rows rightly
% predicts: "cluster" nominal ["1", "2", "none"]
% column: "outlook" nominal ["overcast", "rain", "sunny"]
% column: "temperature" nominal ["cool", "hot", "mild"]
% column: "humidity" binary ["high", "normal"]
% column: "wind" binary ["strong", "weak"]
% column: "play" binary ["no", "yes"]

:- dynamic row/1, outlook/2, play/2.
cluster(Row, Class) :- row(Row), cluster_rule(Row, Class).

cluster_rule(Row, Class) :- outlook(Row, O), memberchk(O, [rain, sunny]), !, Class = 1.  % 10 of 10
cluster_rule(Row, Class) :- outlook(Row, overcast), play(Row, yes), !, Class = 2.  % 4 of 4
cluster_rule(_, none).  % 0 of 0
