"""Real programs, most of them misbehaving. Limits are roomy unless they are what is tested."""

import math
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace

import psutil
import pytest

from gridwright import bulbs
from gridwright.arena.running import CancelledRunError, check_command, run_case
from gridwright.arena.running.stderr import KEPT_BYTES
from gridwright.errors import GridwrightError
from gridwright.files import MIB
from gridwright.problem import Interaction, Limits, Problem, Result, Verdict

ROOMY = Limits(seconds=30, memory_mb=1024)
BRIEF = replace(ROOMY, seconds=0.2)

ECHO = Problem(
    name="echo",
    title="Say it back",
    limits=ROOMY,
    most_case_bytes=MIB,
    most_output_bytes=MIB,
    parse_case=str,
    format_case=str,
    generate=str,
    solve=str,
    judge=lambda case, output: (
        Result(Verdict.AC, 1, "same") if output.strip() == case else Result(Verdict.WA, 0, "other")
    ),
)
BY_THE_WALL = replace(ECHO, charges_wall_time=True)
ROOM = bulbs.Room(("HHH",) * 3)
EXPERIMENT, ANSWER = "?\n100\n000\n000\n", "!\n100\n100\n100\n"

# Most of its time goes in the loop, however slowly Python starts.
BURN = (
    "import time\nuntil = 2 * time.process_time() + 0.3\nwhile time.process_time() < until: pass\n"
)


def python(source):
    return [sys.executable, "-IS", "-c", source]


def shell(source, *arguments):
    return ["sh", "-c", source, "sh", *arguments]


def batch(command, limits=ROOMY, **options):
    return run_case(ECHO, "hello", command, limits, **options)


def exchange(command, limits=ROOMY):
    return run_case(bulbs.PROBLEM, ROOM, command, limits)


def survivors(pids):
    assert pids.split()
    alive = []
    for pid in map(int, pids.split()):
        try:
            if psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
                alive.append(pid)
        except psutil.NoSuchProcess:
            pass
    return alive


@pytest.fixture
def short_wall_clock(monkeypatch):
    """The wall clock runs out long before a roomy CPU limit could, on any machine."""
    monkeypatch.setattr("gridwright.arena.running.attempt.WALL_FACTOR", 0)
    monkeypatch.setattr("gridwright.arena.running.attempt.WALL_GRACE_SECONDS", 0.3)


class TestBatch:
    def test_a_right_program(self):
        attempt = batch(["cat"])
        assert (attempt.result.verdict, attempt.output, attempt.stderr) == ("AC", b"hello", "")

    def test_no_limits(self):
        assert batch(["cat"], Limits(math.inf, math.inf)).result.accepted

    def test_a_large_case_that_is_never_read(self):
        assert run_case(ECHO, "x" * MIB, ["true"], ROOMY).result.verdict == "WA"

    def test_output_as_people_save_it(self, as_saved, tmp_path):
        (tmp_path / "saved").write_bytes(as_saved("hello\n"))
        assert batch(["cat", "saved"], cwd=tmp_path).result.accepted

    def test_a_right_answer_and_then_a_bad_status(self):
        result = batch(shell("cat; echo first >&2; echo last >&2; exit 3")).result
        assert (result.verdict, result.score) == ("RE", 0)
        assert result.message == "exited with status 3; stderr ends with 'last'"

    def test_a_signal_is_named(self):
        assert batch(shell("cat; kill -TERM $$")).result.message == "killed by SIGTERM"

    def test_megabytes_of_stderr(self):
        seen = []
        program = shell("head -c 8000000 /dev/zero >&2; printf end >&2; cat")
        attempt = batch(program, on_stderr=seen.append)
        assert attempt.result.accepted
        assert (len(attempt.stderr), attempt.stderr[-3:]) == (KEPT_BYTES, "end")
        assert sum(map(len, seen)) == 8_000_003

    @pytest.mark.parametrize("command", [["yes"], ["cat", "/dev/zero"]])
    def test_endless_output(self, command):
        attempt = batch(command)
        assert (attempt.result.verdict, len(attempt.output)) == ("OLE", MIB)

    def test_threads_do_not_mix_their_cases(self):
        cases = [str(number) for number in range(40)]
        with ThreadPoolExecutor(8) as pool:
            attempts = pool.map(lambda case: run_case(ECHO, case, ["cat"], ROOMY), cases)
        assert [each.result.verdict for each in attempts] == ["AC"] * len(cases)


@pytest.mark.parametrize("run", [batch, exchange])
def test_bytes_that_are_not_text(run):
    assert run(shell(r"printf '\377\000\200\n'; printf '\377' >&2")).result.verdict == "WA"


class TestExchange:
    def test_the_transcript_is_judged_alike(self):
        attempt = exchange(shell('read n; printf "$1"; read lit; printf "$2"', EXPERIMENT, ANSWER))
        assert attempt.output == b"<3\n>?\n>100\n>000\n>000\n<3\n>!\n>100\n>100\n>100\n"
        assert (attempt.result.verdict, attempt.result.score) == ("AC", 1)
        assert bulbs.judge(ROOM, attempt.output.decode()).score == 1

    def test_output_as_people_save_it(self, as_saved):
        program = python(f"import os; os.write(1, {as_saved(EXPERIMENT + ANSWER)!r})")
        assert exchange(program).result.score == 1

    def test_forgetting_to_flush(self, short_wall_clock):
        program = python(f"import os; os.read(0, 9); print({EXPERIMENT!r}); os.read(0, 9)")
        result = exchange(program).result
        assert result.verdict == "TLE"
        assert "flush" in result.message

    @pytest.mark.parametrize("start", ["", "exec <&-;"])
    def test_never_reading_the_replies(self, start):
        class Talkative:
            def greet(self):
                return "hello"

            def hear(self, line):
                return "x" * 1000

            def conclude(self):
                return Result(Verdict.AC, 1, "done")

        problem = replace(ECHO, interaction=Interaction(lambda case: Talkative(), print))
        program = shell(f"{start} seq 500; sleep 0.1; seq 500")
        assert run_case(problem, "", program, ROOMY).result.accepted

    @pytest.mark.parametrize("then", ["exit 1", "read n; read reply || exit 1", "sleep 600"])
    def test_a_wrong_answer_comes_before_what_follows(self, then):
        results = [exchange(shell(f"echo x; {then}")).result for _ in range(10)]
        assert {(each.verdict, each.message) for each in results} == {
            ("WA", "expected ? or !, found 'x'")
        }

    @pytest.mark.parametrize("said", [ANSWER, "?\n10"])
    def test_a_crash_with_no_earlier_fault(self, said):
        assert exchange(shell('printf "$1"; exit 1', said)).result.verdict == "RE"

    def test_leaving_without_an_answer(self):
        assert exchange(["true"]).result.message == "no answer after 0 experiments"

    @pytest.mark.parametrize("command", [["yes", ""], ["yes", " " * 9999], ["cat", "/dev/zero"]])
    def test_endless_output(self, command):
        problem = replace(bulbs.PROBLEM, most_output_bytes=4 * MIB)
        assert run_case(problem, ROOM, command, ROOMY).result.verdict == "OLE"


class TestTime:
    def test_an_endless_loop(self):
        result = batch(python("while True: pass"), BRIEF).result
        assert result.verdict == "TLE"

    @pytest.mark.parametrize("start", ["", "exec >&- 2>&-;"])
    def test_sleeping(self, start, short_wall_clock):
        result = batch(shell(f"{start} sleep 600")).result
        assert result.verdict == "TLE"
        assert "wall clock" in result.message

    @pytest.mark.parametrize("start", ["work()", "threading.Thread(target=work).start()"])
    def test_waiting_for_a_processor_is_not_charged_but_is_reported(self, start):
        pin = f"import os; os.sched_setaffinity(0, [{min(os.sched_getaffinity(0))}])\n"
        work = "def work():\n    while time.process_time() < 0.25: pass\n    print('hello')\n"
        program = python(f"{pin}import threading, time\n{work}{start}")
        with ExitStack() as crowd:
            for _ in range(5):
                rival = crowd.enter_context(subprocess.Popen(python(f"{pin}while True: pass")))
                crowd.callback(rival.kill)
            attempt = run_case(BY_THE_WALL, "hello", program, replace(ROOMY, seconds=0.6))
        assert (attempt.result.verdict, attempt.is_crowded) == ("AC", True)

    def test_sleep_is_charged_beside_work_and_is_no_crowding(self, monkeypatch):
        monkeypatch.setattr("gridwright.arena.running.usage._CROWDED_SECONDS", 0.4)  # a slow start
        limits = replace(ROOMY, seconds=0.5)
        program = python(BURN + "time.sleep(0.4)")
        assert run_case(BY_THE_WALL, "", program, limits).result.verdict == "TLE"
        assert not run_case(BY_THE_WALL, "", ["sleep", "600"], limits).is_crowded

    @pytest.mark.parametrize("nap", ["threading.Event().wait", "select.epoll().poll"])
    def test_sleep_between_prints_is_charged_as_java_and_go_take_it(self, nap):
        loop = f"for _ in range(500): {nap}(0.004); print(flush=True)"
        program = python(f"import select, threading\n{loop}")
        result = run_case(BY_THE_WALL, "", program, replace(ROOMY, seconds=0.5)).result
        assert "wall clock" in result.message

    def test_a_listener_that_blocks_is_not_charged(self):
        delays = [1]
        attempt = run_case(
            *(BY_THE_WALL, "hello", shell("head -c 500000 /dev/zero >&2; cat")),
            replace(ROOMY, seconds=0.5),
            on_stderr=lambda _: time.sleep(delays.pop() if delays else 0),
        )
        assert attempt.result.accepted

    def test_a_child_is_counted_once(self):
        child = python(BURN + "print(time.process_time())")
        attempt = batch(shell('"$@"; true', *child))
        assert 0.95 < attempt.result.cpu_seconds / float(attempt.output) < 1.75

    def test_a_child_that_nobody_waits_for_is_counted(self):
        child = python(BURN + "print(flush=True); time.sleep(600)")
        result = batch(shell('("$@" &) | head -n 1', *child)).result
        assert result.cpu_seconds >= 0.25


class TestMemory:
    def test_allocating_without_end(self):
        program = python("import time; held = [b'x' * 2**20 for _ in range(1000)]; time.sleep(600)")
        assert batch(program, replace(ROOMY, memory_mb=64)).result.verdict == "MLE"

    def test_reserving_much_and_touching_little(self):
        program = python("import mmap; space = mmap.mmap(-1, 2**30); space[0] = 1; print('hello')")
        assert batch(program, replace(ROOMY, memory_mb=64)).result.accepted

    def test_children_are_added_up(self):
        child = python("import time; held = b'x' * 40 * 2**20; time.sleep(600)")
        program = shell('"$@" & "$@" & "$@" & wait', *child)
        assert batch(program, replace(ROOMY, memory_mb=100)).result.verdict == "MLE"

    def test_pages_shared_after_a_fork_count_once(self):
        program = python(
            "import os, time; x = b'x' * 60 * 2**20; os.fork(), os.fork(); time.sleep(1)"
        )
        assert 60 < batch(program).result.peak_mb < 120

    def test_the_judges_own_memory_is_not_counted(self):
        ballast = b"x" * 200 * MIB
        assert batch(["cat"]).result.peak_mb < len(ballast) / MIB / 10


class TestEnding:
    @pytest.mark.parametrize(("then", "verdict"), [("cat", "AC"), ("yes", "OLE")])
    def test_children_end_with_the_program(self, then, verdict):
        attempt = batch(shell(f"sleep 600 & echo $$ $! >&2; {then}"))
        assert attempt.result.verdict == verdict
        assert not survivors(attempt.stderr)

    def test_cancelling_ends_even_a_child_in_another_session(self):
        cancel, said = threading.Event(), []
        program = python(
            "import os, subprocess\n"
            "child = subprocess.Popen(['sleep', '600'], start_new_session=True)\n"
            "os.write(2, b'%d %d' % (os.getpid(), child.pid)); child.wait()"
        )
        with pytest.raises(CancelledRunError):
            batch(program, cancel=cancel, on_stderr=lambda pids: (said.append(pids), cancel.set()))
        assert not survivors(said[0])


class TestCommand:
    @pytest.mark.parametrize(
        ("command", "complaint"),
        [
            ([], "expected a command"),
            (["no-such-program"], "command not found$"),
            (["./absent"], "command not found$"),
            (["plain"], r"not executable, nor a source"),
            (["./plain"], "not executable"),
            (["./"], "found a folder"),
        ],
    )
    def test_missing_or_not_executable(self, tmp_path, command, complaint):
        (tmp_path / "plain").touch()
        with pytest.raises(GridwrightError, match=complaint):
            check_command(command, tmp_path)

    def test_a_script_without_an_interpreter(self, tmp_path):
        (tmp_path / "script").write_text("print(1)")
        (tmp_path / "script").chmod(0o755)
        with pytest.raises(GridwrightError, match="cannot be started"):
            batch(["./script"], cwd=tmp_path)
