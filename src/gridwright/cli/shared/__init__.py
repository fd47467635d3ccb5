"""How commands spell their options and show their results. It imports no command.

say   write a line of a result to stdout, with control characters spelled out: `Score = 7`
emit  write our own text to stdout as it is, such as a case
note  write a line to stderr: `Wrote replay.html`

options                    the options and arguments that several commands take
runs, views                a stored run's summary; the options and the ending of each `view`
table, progress, terminal  printing; `echo` passes on a program's stderr
"""
