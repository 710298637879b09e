% ilp table model, format 1
% method: cn4
% settings: seed=0, max_length=null, min_coverage=1.0, max_rules=null, operators="eq,range", beam=5, measure="laplace", m=2.0, significance=0.95, ordered=true, unknown="value"
% target: play/2
% covers: 14 of 14 rows rightly
% predicts: "play" binary ["no", "yes"]
% column: "outlook" nominal ["overcast", "rain", "sunny"]
% column: "temperature" nominal ["cool", "hot", "mild"]
% column: "humidity" binary ["high", "normal"]
% column: "wind" binary ["strong", "weak"]

:- dynamic row/1, outlook/2, humidity/2, wind/2.
play(Row, Class) :- row(Row), play_rule(Row, Class).

play_rule(Row, Class) :- outlook(Row, sunny), humidity(Row, high), !, Class = no.  % 3 of 3
play_rule(Row, Class) :- outlook(Row, rain), wind(Row, strong), !, Class = no.  % 2 of 2
play_rule(_, yes).  % 9 of 9
