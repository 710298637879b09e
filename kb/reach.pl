% Which nodes of a small network can reach which: FOIL learns a recursive definition.
%   ilp learn kb:reach --target reach/2 --gain bindings --trace

link(0, 1).  link(0, 3).  link(1, 2).  link(3, 2).  link(3, 4).  link(4, 5).  link(4, 6).
link(6, 8).  link(7, 6).  link(7, 8).

reach(0, 1).  reach(0, 2).  reach(0, 3).  reach(0, 4).  reach(0, 5).  reach(0, 6).  reach(0, 8).
reach(1, 2).  reach(3, 2).  reach(3, 4).  reach(3, 5).  reach(3, 6).  reach(3, 8).  reach(4, 5).
reach(4, 6).  reach(4, 8).  reach(6, 8).  reach(7, 6).  reach(7, 8).
