% Plain facts: every pair that is not listed is false.
%   ilp learn kb:family examples/family/grandmother.pl --target grandmother

grandmother(rose, dave).  grandmother(rose, eve).  grandmother(rose, fay).
grandmother(rose, ian).  grandmother(rose, jill).  grandmother(edith, dave).
grandmother(edith, eve).  grandmother(edith, fay).  grandmother(ann, liam).
grandmother(ann, mia).  grandmother(helen, oscar).
