% A case base of flats and their rents, with rules to adapt and to revise a rent.
% Try: ilp cases kb:flats area=60 rooms=2 district=old_town

case_base_format(1).
:- discontiguous case/3.

%!  attribute(?Name, ?Type, ?Weight)
attribute(area, number, 2).
attribute(rooms, number, 1).
attribute(state, ordinal([poor, fair, good]), 1).
attribute(district, hierarchy([old_town-centre, harbour-centre, hills-suburbs, meadows-suburbs]), 2).

%!  adapt(+Problem, +Case, -Rent) is semidet.
%   The rent is in proportion to the area.
adapt(Problem, case(_, Solved, Old), Rent) :-
    memberchk(area=Area, Problem),
    memberchk(area=OldArea, Solved),
    Rent is round(Old * Area / OldArea).

%!  revise(+Problem, +Proposed, -Rent) is semidet.
%   Nothing is let for under 400.
revise(_, Proposed, 400) :-
    Proposed < 400.

%!  case(?Id, ?Problem, ?Rent)
case(1, [area=55, rooms=2, state=good, district=old_town], 1100).
case(2, [area=80, rooms=3, state=fair, district=harbour], 1400).
case(3, [area=30, rooms=1, state=poor, district=meadows], 420).
case(4, [area=120, rooms=4, state=good, district=hills], 1700).
case(5, [area=62, rooms=2, state=fair, district=meadows], 800).
case(6, [area=61, district=old_town], 1155).
