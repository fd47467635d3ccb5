"""Programs under a contest's own tester, each of the two misbehaving in turn."""

import shlex
import sys
from pathlib import Path

import psutil
import pytest

from gridwright import contests
from gridwright.arena.running import run_case
from gridwright.problem import Limits

PYTHON = [sys.executable, "-IS"]
# Asks for the double of each number of the case, in the manner of AtCoder's testers.
TESTER = """
import os, signal, subprocess, sys, time
command, source = sys.argv[1:], sys.stdin
if len(command) == 2:
    source = open(command.pop(0))
numbers = source.read().split()
open("litter", "w").close()
{first}
program = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
for number in numbers:
    print(number, file=program.stdin, flush=True)
    line = program.stdout.readline()
    print(line, end="")
    {each}
    if line.strip() != str(2 * int(number)):
        program.stdin.close()
        print("wrong:", line.strip() or "nothing", "\\nScore = 0", file=sys.stderr)
        {rejected}
        sys.exit()
{last}
"""
HABITS = {
    "first": "",
    "each": "",
    "rejected": "program.kill()",
    "last": "program.wait(); print('Score = 7', file=sys.stderr)",
}
RIGHT = "for _ in 1 2 3; do read n; echo $((2 * n)); done"


def python(source):
    return shlex.join([*PYTHON, "-c", source])


@pytest.fixture
def play(tmp_path):
    def play(program, arguments="{command}", seconds=0.5, timeout=20, **habits):
        (tmp_path / "tester.py").write_text(TESTER.format(**HABITS | habits))
        (tmp_path / "gridwright.toml").write_text(
            f'better = "more"\n[tools]\ntimeout = {timeout}\n'
            f'tester = "{shlex.join(PYTHON)} tester.py {arguments}"'
        )
        command, limits = ["sh", "-c", program], Limits(seconds, 64)
        try:
            return run_case(contests.load(tmp_path), "1 2 3\n", command, limits, cwd=tmp_path)
        finally:
            reapers = psutil.Process().children()
            assert not [each for reaper in reapers for each in reaper.children()]
            assert not Path(tmp_path, "litter").exists()

    return play


@pytest.mark.parametrize("arguments", ["{command}", "{input} {command}"])
def test_a_right_program(play, arguments):
    attempt = play(f"{RIGHT}; echo 'Score = 99' >&2", arguments)
    assert (attempt.result.verdict, attempt.result.score) == ("AC", 7)
    assert (attempt.output, attempt.stderr) == (b"2\n4\n6\n", "Score = 99\n")


def test_a_tester_that_leaks_its_pipe_still_sees_the_program_end(tmp_path):
    (tmp_path / "tester.sh").write_text('"$@" </dev/zero 7>&1 | cat; echo "Score = 7" >&2')
    (tmp_path / "gridwright.toml").write_text(
        'better = "more"\n[tools]\ntester = "sh tester.sh {command}"'
    )
    attempt = run_case(contests.load(tmp_path), "1\n", ["true"], Limits(5, 64), cwd=tmp_path)
    assert attempt.result.score == 7


def test_a_tester_that_is_no_python_script_inherits_the_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("WORTH", "7")
    (tmp_path / "tester.sh").write_text('"$@" </dev/null; echo "Score = $WORTH" >&2')
    (tmp_path / "gridwright.toml").write_text(
        'better = "more"\n[tools]\ntester = "sh tester.sh {command}"'
    )
    attempt = run_case(contests.load(tmp_path), "1\n", ["true"], Limits(5, 64), cwd=tmp_path)
    assert (attempt.result.verdict, attempt.result.score) == ("AC", 7)


@pytest.mark.parametrize(
    "habits",
    [
        {"each": "time.sleep(0.3)"},
        {"each": "x = b'x' * 10**8\n    while time.process_time() < 0.3 * int(number): pass"},
        {"first": "time.sleep(0.7)"},
        {"last": "program.communicate(); time.sleep(0.7); print('Score = 7')"},
    ],
)
def test_the_testers_time_and_memory_are_its_own(play, habits):
    result = play(RIGHT, **habits).result
    assert (result.verdict, result.score) == ("AC", 7)
    assert result.cpu_seconds < 0.2


def test_the_last_line_of_a_tester_that_does_not_wait_arrives(play):
    last = (
        "print('Score = 7', flush=True); print('bye', file=program.stdin, flush=True); os._exit(0)"
    )
    assert play(f'{RIGHT}; read word; test "$word" = bye', last=last).result.accepted


@pytest.mark.parametrize(
    ("program", "verdict", "words"),
    [
        ("read n; kill -SEGV $$", "RE", "SIGSEGV"),
        (f"{RIGHT}; exit 3", "RE", "status 3"),
        ("true", "WA", "wrong: nothing"),
        ("echo 'Score = 99'", "WA", "wrong: Score = 99"),
        ("echo 5; read n; read n || exit 1", "WA", "wrong: 5"),
        ("echo 5; while :; do :; done", "WA", "wrong: 5"),
        ("yes", "WA", "wrong: y"),
        ("while :; do :; done", "TLE", "CPU time"),
        ("sleep 600", "TLE", "wall clock"),
        (f"{RIGHT}; sleep 600", "TLE", "wall clock"),
        (python("import os; os.read(0, 9); print(2); os.read(0, 9)"), "TLE", "flush"),
        (python("import time; held = b'x' * 10**8; time.sleep(600)"), "MLE", "64 MB"),
    ],
)
def test_a_programs_fault(play, program, verdict, words):
    result = play(program).result
    assert (result.verdict, result.score) == (verdict, 0)
    assert words in result.message


def test_an_endless_line(play):
    assert play("cat /dev/zero", seconds=30).result.verdict == "OLE"


def test_a_tester_that_rejects_and_then_waits(play):
    program = "echo 5; read n; read n || exit 1"
    assert play(program, rejected="program.wait(); sys.exit(1)").result.verdict == "WA"


@pytest.mark.parametrize(("program", "verdict"), [("read n", "WA"), ("read n; exit 1", "RE")])
def test_a_tester_that_gives_no_score_to_a_program_that_left(play, program, verdict):
    assert play(program, each="assert line").result.verdict == verdict


@pytest.mark.parametrize(
    ("habits", "words"),
    [
        ({"first": "sys.exit()"}, "without starting the program"),
        ({"first": "signal.pause()"}, "still running"),
        ({"each": "1 / 0"}, "exited with 1"),
        ({"each": "time.sleep(600)"}, "still running"),
        ({"each": "signal.pause()"}, "still running"),
        ({"last": "program.wait(); os.abort()"}, "signal 6"),
        ({"last": "program.communicate(); print('Score = 7'); 1 / 0"}, "exited with 1"),
        ({"last": "print(program.communicate()[0])"}, "no score"),
        ({"last": "program.wait(); time.sleep(600)"}, "still running"),
    ],
)
def test_a_testers_fault_is_no_verdict(play, habits, words):
    program = "for _ in 1 2 3; do read n || exit 1; echo $((2 * n)); done; echo 'Score = 99'"
    with pytest.raises(contests.ToolError, match=words):
        play(f"{program}; echo 'Score = 99' >&2", timeout=1, **habits)
