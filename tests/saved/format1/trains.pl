% Trains going east or west, after Michalski's problem.
%   ilp learn kb/trains.pl

:- modeh(1, eastbound(+train)).
:- modeb(*, has_car(+train, -car)).
:- modeb(1, short(+car)).
:- modeb(1, long(+car)).
:- modeb(1, closed(+car)).
:- modeb(1, open_car(+car)).
:- modeb(1, jagged(+car)).
:- modeb(1, double(+car)).

pos(eastbound(east1)).  pos(eastbound(east2)).  pos(eastbound(east3)).  pos(eastbound(east4)).
pos(eastbound(east5)).
neg(eastbound(west6)).  neg(eastbound(west7)).  neg(eastbound(west8)).  neg(eastbound(west9)).
neg(eastbound(west10)).

has_car(east1, car_1_1).  has_car(east1, car_1_2).  has_car(east1, car_1_3).
has_car(east1, car_1_4).  has_car(east2, car_2_1).  has_car(east2, car_2_2).
has_car(east2, car_2_3).  has_car(east3, car_3_1).  has_car(east3, car_3_2).
has_car(east3, car_3_3).  has_car(east4, car_4_1).  has_car(east4, car_4_2).
has_car(east4, car_4_3).  has_car(east4, car_4_4).  has_car(east5, car_5_1).
has_car(east5, car_5_2).  has_car(east5, car_5_3).  has_car(west6, car_6_1).
has_car(west6, car_6_2).  has_car(west7, car_7_1).  has_car(west7, car_7_2).
has_car(west7, car_7_3).  has_car(west8, car_8_1).  has_car(west8, car_8_2).
has_car(west9, car_9_1).  has_car(west9, car_9_2).  has_car(west9, car_9_3).
has_car(west9, car_9_4).  has_car(west10, car_10_1).  has_car(west10, car_10_2).

short(car_1_2).  short(car_1_4).  short(car_2_1).  short(car_2_2).  short(car_2_3).
short(car_3_1).  short(car_3_2).  short(car_4_1).  short(car_4_2).  short(car_4_3).
short(car_4_4).  short(car_5_1).  short(car_5_2).  short(car_5_3).  short(car_6_2).
short(car_7_1).  short(car_7_2).  short(car_8_2).  short(car_9_1).  short(car_9_3).
short(car_9_4).  short(car_10_1).
long(car_1_1).  long(car_1_3).  long(car_3_3).  long(car_6_1).  long(car_7_3).  long(car_8_1).
long(car_9_2).  long(car_10_2).
closed(car_1_2).  closed(car_2_3).  closed(car_3_2).  closed(car_3_3).  closed(car_4_3).
closed(car_5_2).  closed(car_5_3).  closed(car_6_1).  closed(car_8_1).
open_car(car_1_1).  open_car(car_1_3).  open_car(car_1_4).  open_car(car_2_1).
open_car(car_2_2).  open_car(car_3_1).  open_car(car_4_1).  open_car(car_4_2).
open_car(car_4_4).  open_car(car_5_1).  open_car(car_6_2).  open_car(car_7_1).
open_car(car_7_2).  open_car(car_8_2).  open_car(car_9_1).  open_car(car_9_3).
open_car(car_9_4).  open_car(car_10_1).  open_car(car_10_2).
jagged(car_7_3).  jagged(car_9_2).
double(car_4_2).  double(car_5_1).  double(car_7_1).
