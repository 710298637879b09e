% ilp table model, format 1
% method: auto
% settings: seed=0, max_length=null, min_coverage=1.0, max_rules=null, operators="eq,ne,in,range,compare"
% target: play/2
% covers: 9 of 14 rows rightly
% predicts: "play" binary ["no", "yes"]
% column: "outlook" nominal ["overcast", "rain", "sunny"]
% column: "temperature" nominal ["cool", "hot", "mild"]
% column: "humidity" binary ["high", "normal"]
% column: "wind" binary ["strong", "weak"]

:- dynamic row/1.
play(Row, Class) :- row(Row), play_rule(Row, Class).

play_rule(_, yes).  % 9 of 14
