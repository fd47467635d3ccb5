"""As on Windows: the modules, calls and signals that only POSIX has are hidden."""

import json
import subprocess
import sys
from pathlib import Path

FARM = Path(__file__).parents[1] / "farm" / "data"
DRIVER = """
import contextlib, io, json, os, select, signal, sys
import platformdirs, psutil, subprocess  # these keep their Linux halves

for module in "fcntl grp pty pwd resource termios tty".split():
    sys.modules[module] = None
for module, names in {
    os: "chown fchmod fchown fork getpgid getuid geteuid killpg mkfifo pidfd_open"
    " sched_getaffinity set_blocking setsid wait4 waitid O_NONBLOCK WNOHANG",
    select: "epoll poll",
    signal: "SIGALRM SIGCHLD SIGCONT SIGHUP SIGKILL SIGPIPE SIGQUIT SIGSTOP SIGTSTP SIGTTIN"
    " SIGTTOU SIGXCPU pthread_sigmask setitimer",
}.items():
    for name in names.split():
        vars(module).pop(name, None)

from gridwright.cli.app import main

endings = {}
for command in json.load(sys.stdin):
    sys.argv, said = ["gridwright", *command.split()], io.StringIO()
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(said):
        try:
            main()
        except SystemExit as ending:
            endings[command] = ending.code, said.getvalue()
print(json.dumps(endings))
"""
WORKING = [
    "--version",
    "dish gen --out .",
    "dish solve 0000.txt",
    "dish run 0000.txt --out last.txt",
    "dish run 0000.txt --out last.txt",
    "dish judge 0000.txt last.txt",
    "dish survey --count 4 --out rules.csv",
    "dish export --out Main.py",
    "bulbs gen --size 4 --seed 1 --out .",
    "bulbs solve 0001.txt",
    "bulbs view 0001.txt --out room.html",
    "farm judge board plan --explain",
    "farm view board plan --out farm.png",
    "runs list",
    "runs show 1",
    "runs view 1 --case 0 --out stored.html",
    "runs compare 1 1 --out report.html",
    "runs delete 1",
]
NEEDING_WSL = ["dish judge 0000.txt -- cat", "dish view 0000.txt --out v.png -- cat", "dish bench"]


def test_all_that_runs_no_other_program_works_and_the_rest_names_wsl(run):
    Path("board").symlink_to(FARM / "random.in")
    Path("plan").symlink_to(FARM / "random.plan")
    run("dish", "bench", "--seeds=0", "--time-limit=300")
    commands = json.dumps(WORKING + NEEDING_WSL)
    done = subprocess.run(
        [sys.executable, "-c", DRIVER], input=commands, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    endings = json.loads(done.stdout)
    assert {command: endings[command] for command in WORKING if endings[command][0]} == {}
    for status, said in map(endings.get, NEEDING_WSL):
        assert (status, said.count("\n"), "WSL" in said) == (2, 1, True), said
    assert json.loads(run("runs", "list", "--json").out) == {"runs": []}
