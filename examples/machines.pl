% What to do with a machine, given its worn parts.
%   ilp learn examples/machines.pl --target action --method tilde

replaceable(belt).
replaceable(filter).
replaceable(seal).

worn(m1, belt).
worn(m2, belt).
worn(m2, filter).
worn(m3, seal).
worn(m4, filter).
worn(m4, seal).
worn(m5, motor).
worn(m6, belt).
worn(m6, frame).
worn(m7, pump).
worn(m7, seal).
worn(m8, filter).
worn(m8, motor).

action(m1, repair).
action(m2, repair).
action(m3, repair).
action(m4, repair).
action(m5, send_back).
action(m6, send_back).
action(m7, send_back).
action(m8, send_back).
action(m9, none).
action(m10, none).
action(m11, none).
