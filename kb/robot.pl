% A robot plans its way through rooms. Learned rules are macro-moves, and not every one of them pays.
%
%     ilp generalize kb:robot -g "plan(hall, study, P)" -g "plan(hall, attic, P)" --utility kb:robot_trips

%!  plan(+From, +To, -Plan) is nondet.
%   Plan is a list of moves from one room to another, the shortest first and six at most.
plan(From, To, Plan) :- up_to([_, _, _, _, _, _], Plan), leads(Plan, From, To).

up_to(_, []).
up_to([_|Most], [_|Moves]) :- up_to(Most, Moves).

leads([], Room, Room).
leads([go(Next)|Moves], From, To) :- can_go(From, Next), leads(Moves, Next, To).

can_go(From, To) :- door(From, To), \+ locked(To).

door(hall, kitchen).     door(hall, lounge).     door(hall, stairs).    door(hall, cellar).
door(kitchen, hall).     door(kitchen, pantry).  door(kitchen, garden). door(kitchen, lounge).
door(lounge, hall).      door(lounge, kitchen).  door(lounge, study).   door(lounge, garden).
door(garden, kitchen).   door(garden, lounge).   door(garden, shed).
door(stairs, hall).      door(stairs, landing).
door(landing, stairs).   door(landing, bedroom). door(landing, ladder).
door(ladder, landing).   door(ladder, attic).

locked(cellar).
