"""Run programs under limits, bench them over many cases, and keep and compare the runs.

entrant  a program, its problem and its limits: `./a.out` on the farm, in 6 s and 256 MB
bench    the work of running one entrant on many cases, such as seeds 0 to 99
run      what a bench leaves in the store: `run 3 (mine)`

Start at `bench`. Each line imports only those below it, and none knows a particular problem:

tuning/                       a search of parameters, as many benches
bench, tables                 doing a bench; a run as rows
stress                        the smallest case that an entrant fails
comparison/, folders          runs against each other; a run as files
crew/                         where the cases run
entrant, snapshot             what is run, and the files that it is made of
running/, store/              one program on one case; the runs kept
sources, parameters           where cases come from; what a run is given
"""
