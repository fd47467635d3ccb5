"""The command line. It reads arguments, calls the library and prints, and decides nothing else.

group  the first word of a command: `farm` or `runs`
verb   a command that every problem's group has, with one meaning: `farm judge`, `dish judge`

Each line imports only those below it. The library is imported inside the command that uses it,
unless it is light, so that `--help` starts at once.

app                                  the entry point: errors to messages and exit statuses
root                                 the tree of commands
demo, improve, verbs/, runs/, dish/  the commands, a module each
shared/                              the options and the printing that several groups use
"""
