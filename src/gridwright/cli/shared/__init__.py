"""How commands spell their options and show their results. It imports no command.

say   write a line of a result to stdout, with control characters spelled out: `Score = 7`
emit  write our own text to stdout as it is, such as a case
note  write a line to stderr: `Wrote replay.html`

benching, views            the options and endings of `bench` and `resume`, and of each `view`
runs                       finding a stored run, and its summary
options, inputs            other options; reading a CASE
table, progress, terminal  printing; `echo` passes on a program's stderr
"""
