% ilp table model, format 1
% method: aq
% settings: seed=0, max_length=null, min_coverage=1.0, max_rules=null, operators="eq,ne,in,range", max_star=5, prefer="new,length,total", noise=0.0, positive=null
% target: play/2
% covers: 14 of 14 rows rightly
% predicts: "play" binary ["no", "yes"]
% column: "outlook" nominal ["overcast", "rain", "sunny"]
% column: "temperature" nominal ["cool", "hot", "mild"]
% column: "humidity" binary ["high", "normal"]
% column: "wind" binary ["strong", "weak"]

:- dynamic row/1, outlook/2, humidity/2, wind/2.
play(Row, Class) :- row(Row), play_rule(Row, Class).

play_rule(Row, Class) :- outlook(Row, O), O \== sunny, wind(Row, weak), !, Class = yes.  % 5 of 5
play_rule(Row, Class) :- outlook(Row, O), O \== rain, humidity(Row, normal), !, Class = yes.  % 3 of 3
play_rule(Row, Class) :- outlook(Row, overcast), !, Class = yes.  % 1 of 1
play_rule(Row, Class) :- outlook(Row, sunny), humidity(Row, high), !, Class = no.  % 3 of 3
play_rule(Row, Class) :- outlook(Row, rain), wind(Row, strong), !, Class = no.  % 2 of 2
play_rule(_, yes).  % 0 of 0
