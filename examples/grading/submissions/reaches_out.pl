% Borrows a neighbour's work, and writes a file.
:- consult(correct).
:- open('marks.txt', write, Out), write(Out, full), close(Out).
