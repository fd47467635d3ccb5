"""Ordinary programs in ordinary circumstances, whose verdicts and messages must be right."""

import json
import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from gridwright.arena.store import Store
from gridwright.registry import PROBLEMS

PATIENCE = 60
DISH = PROBLEMS["dish"]
ROOMY = ("--time-limit", "30")
TINY_BENCH = ("dish", "bench", "--width=1", "--height=1", "--days=0", "--seeds=1-2", "--json")
ANSWER = r"!\n100\n100\n100\n"


@pytest.fixture(autouse=True)
def _cases(_in_an_empty_folder):
    Path("dish.txt").write_text("0\n" + "0 " * 16 + "\n0\n")  # the answer is "."
    Path("bulbs.txt").write_text("3\nHHH\nHHH\nHHH\n")
    Path("farm.txt").write_text(PROBLEMS["farm"].format_case(PROBLEMS["farm"].generate(0)))
    Path("plan.txt").write_text("work\n" * 1000)


@pytest.fixture
def judge(run):
    def judge(name, command, options=ROOMY):
        return json.loads(run(name, "judge", f"{name}.txt", "--json", *options, "--", *command).out)

    return judge


def python(source):
    return [sys.executable, "-IS", "-c", source]


def shell(source):
    return ["sh", "-c", source]


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)


def is_stopped(process):
    return process.status() == psutil.STATUS_STOPPED


def program_that_wrote(name):
    wait_until(lambda: Path(name).exists() and Path(name).read_text().endswith("\n"))
    return psutil.Process(int(Path(name).read_text()))


def compiled(source):
    if not shutil.which("g++"):
        pytest.skip("g++ is not installed")
    subprocess.run(["g++", "-x", "c", "-", "-o", "a.out"], input=source, text=True, check=True)
    return ["./a.out"]


class TestLimits:
    DEEP = """
    #include <stdio.h>
    int down(int n) { volatile char pad[100]; pad[0] = 0; return n ? down(n - 1) + pad[0] : 0; }
    int main() { down(700000); puts("."); }
    """

    def test_the_stack_may_grow_to_the_memory_limit(self, judge):
        program = compiled(self.DEEP)
        assert judge("dish", program)["verdict"] == "AC"
        assert judge("dish", program, (*ROOMY, "--memory-limit", "32"))["verdict"] == "MLE"

    def test_the_kernel_is_told_of_them(self, judge):
        # Exec allows arguments a quarter of the stack's limit: these need more than the usual 8 MB.
        ballast = ["x" * 100_000] * 30
        program = shell(
            "while [ $(ulimit -t) = unlimited ]; do sleep 0.01; done; ulimit -t; ulimit -s"
        )
        judge("dish", [*program, *ballast], (*ROOMY, "--save", "out"))
        assert Path("out").read_text().split() == ["32", str(256 * 1024)]

    def test_a_memory_limit_past_the_machines_leaves_room_for_threads(self, judge):
        program = python("import threading; threading.Thread(target=print, args='.').start()")
        assert judge("dish", program, (*ROOMY, "--memory-limit", "1e9"))["verdict"] == "AC"

    def test_the_farm_is_charged_for_sleep(self, judge):
        result = judge("farm", shell("sleep 1.5; cat plan.txt"), ("--time-limit", "0.5"))
        assert result["verdict"] == "TLE"
        assert "0.5 s by the wall clock" in result["message"]

    def test_the_dish_is_not(self, judge, monkeypatch):
        monkeypatch.setattr("gridwright.arena.running.attempt.WALL_GRACE_SECONDS", PATIENCE)
        assert judge("dish", shell("sleep 0.6; echo ."), ("--time-limit", "0.5"))["verdict"] == "AC"


class TestAccounts:
    def test_children_that_are_never_waited_for(self, judge):
        program = python(
            "import os, time\n"
            "for _ in range(50):\n"
            "    done, held = os.pipe()\n"
            "    if not os.fork():\n"
            "        while time.process_time() < 0.008: pass\n"
            "        os._exit(0)\n"
            "    os.close(held); os.read(done, 1)\n"
        )
        assert judge("dish", program)["cpu_seconds"] >= 0.4

    def test_memory_taken_after_the_last_sample(self, judge, monkeypatch):
        monkeypatch.setattr("gridwright.arena.running.usage.Usage._measure", lambda *_: None)
        ballast = b"x" * (100 << 20)  # a child of the judge's own would start from this peak
        program = python("import os, time; time.sleep(0.1); b'x' * (50 << 20); os._exit(0)")
        result = judge("dish", program, (*ROOMY, "--memory-limit", "40"))
        assert result["verdict"] == "MLE"
        assert 50 < result["peak_mb"] < len(ballast) >> 20

    def test_a_judge_started_with_sigchld_ignored(self, start):
        program = python("import time\nwhile time.process_time() < 0.1: pass\nraise SystemExit(3)")
        judge = start(
            *("dish", "judge", "dish.txt", "--json", *ROOMY, "--", *program),
            preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN),
        )
        result = json.loads(judge.communicate(timeout=PATIENCE)[0])
        assert result["message"] == "exited with status 3"
        assert result["cpu_seconds"] >= 0.1

    def test_a_program_ends_with_a_killed_judge(self, start):
        program = shell("echo $$ > pid; exec sleep 100")
        judge = start("dish", "judge", "dish.txt", *ROOMY, "--", *program)
        sleeper = program_that_wrote("pid")
        judge.kill()
        wait_until(lambda: not sleeper.is_running())
        assert not sleeper.is_running()


class TestPauses:
    @pytest.mark.parametrize("words", ["judge bulbs.txt", "bench --cases rooms"])
    def test_ctrl_z_stops_the_program_too(self, start, words):
        Path("rooms").mkdir()
        shutil.copy("bulbs.txt", "rooms")
        os.mkfifo("gate")
        program = shell(f"sleep 0.2; echo $$ > pid; read _ < gate; printf '{ANSWER}'")

        def as_a_job():
            os.setpgid(0, 0)
            signal.signal(signal.SIGTSTP, signal.SIG_DFL)

        judge = start(
            "bulbs", *words.split(), "--time-limit=300", "--", *program, preexec_fn=as_a_job
        )
        both = [psutil.Process(judge.pid), program_that_wrote("pid")]
        try:
            judge.send_signal(signal.SIGTSTP)
            wait_until(lambda: all(map(is_stopped, both)))
        finally:
            judge.send_signal(signal.SIGCONT)
            Path("gate").write_text("\n")
        assert judge.wait(PATIENCE) == 0


class TestStderr:
    def test_only_the_judge_prints_a_score(self, run):
        pieces = r"printf 'Score = 9\n[DATA] k = 1\n Sco'; sleep 0.1; printf 're=8\nScores\nSc'"
        program = shell(f"({pieces}) >&2; echo .")
        _, out, err = run("dish", "judge", "dish.txt", *ROOMY, "--show-stderr", "--", *program)
        assert out.endswith("\nScore = 1\n")
        assert err.endswith("\nstderr: Score = 9\n[DATA] k = 1\nstderr:  Score=8\nScores\nSc\n")

    def test_a_stored_end_says_that_it_was_cut(self, run):
        run(*TINY_BENCH, *ROOMY, "--", *shell("yes | head -c 20000 >&2"))
        with Store(Path(".gridwright"), create=False) as store:
            stored = store.find("1")
            stderr = store.printed(stored, next(iter(store.trials(stored)))).stderr
        assert stderr.startswith(b"[cut: this is only the end of 20,000 bytes]\n")
        assert len(stderr) == 16 * 1024


class TestMessages:
    @pytest.mark.parametrize(
        ("said", "hint"),
        [
            (r"?\n100\n100\n", "the output ends before row 3 of experiment 1"),
            (ANSWER, "it has answered and must now exit, for its input does not end"),
            (r"?\n100\n100\n100", "its last line, '100', has no line end"),
        ],
    )
    def test_a_stall_that_no_flush_would_end(self, judge, monkeypatch, said, hint):
        def once_said(program):
            """The clock runs out a few turns after the program has said all."""
            turns.extend(Path().glob("said"))
            return 1e9 if len(turns) > 3 else 0

        turns = []
        clock = "gridwright.arena.running.usage.Usage.wall_seconds"
        monkeypatch.setattr(clock, property(once_said), raising=False)
        program = shell(f"printf '{said}'; touch said; cat > /dev/null")
        result = judge("bulbs", program, ("--time-limit", "5"))
        assert (result["verdict"], result["message"].partition("; ")[2]) == ("TLE", hint)

    @pytest.mark.parametrize(
        ("said", "ending"),
        [
            (r"? 2\n", "expected ? or ! alone on its line, found '? 2'"),
            (r"?\n1 0\n", "found '1 0' (length 2 without blanks)"),
            (r"!\n100\n000\n100\n", "3 of 9 cells dark, the first in row 2, column 1"),
        ],
    )
    def test_a_wrong_bulbs_message(self, judge, said, ending):
        assert judge("bulbs", ["printf", said])["message"].endswith(ending)

    def test_java_is_told_of_its_heap(self, judge):
        shutil.copy(shutil.which("sleep"), "java")
        options = (*ROOMY, "--memory-limit", "0.001")
        assert "-Xmx" in judge("dish", ["./java", "100"], options)["message"]
        assert "-Xmx" not in judge("dish", ["sleep", "100"], options)["message"]

    @pytest.mark.parametrize(
        ("stderr", "error"),
        [
            (
                "a.js:1\nx.y\n  ^\n\nTypeError: no y\n    at f (a.js:1:3) {\n  code: 1\n}\n\n"
                "Node.js v20.1.0\n",
                "TypeError: no y",
            ),
            ("^\nboom\n(Use `node --trace-uncaught ...` to show where)\n\nNode.js v20.1.0", "boom"),
            ("Exception in thread main: 5\n\tat A.main(A.java:3)\n", "Exception in thread main: 5"),
            ("panic: boom\n\ngoroutine 1 [running]:\nmain.main()\n\tmain.go:4", "panic: boom"),
        ],
    )
    def test_a_crash_quotes_the_error(self, judge, stderr, error):
        Path("err").write_text(stderr)
        assert judge("dish", shell("cat err >&2; exit 1"))["message"].endswith(repr(error))

    def test_a_sanitizers_report_is_shown_from_its_error(self, run):
        Path("a.cpp").write_text("int main(int n, char **) {\nreturn (new int[1])[n]; }")
        words = "dish", "judge", "dish.txt", *ROOMY, "--flags=-g -fsanitize=address"
        _, out, err = run(*words, "--", "a.cpp")
        assert "SUMMARY: AddressSanitizer: heap-buffer-overflow" in out
        assert "ERROR: AddressSanitizer: heap-buffer-overflow" in err
        assert "a.cpp:2" in err

    def test_an_inherited_variable_flushes_nothing(self, judge, monkeypatch):
        monkeypatch.setenv("PYTHONUNBUFFERED", "1")
        source = f"input(); print('?\\n100\\n000\\n000'); sys.stdin.readline(); print('{ANSWER}')"
        program = [sys.executable, "-c", f"import sys; {source}"]
        assert "flush" in judge("bulbs", program, ("--time-limit", "0.5"))["message"]


class TestDialects:
    # It reads numbers as scanf does, which leaves the last one in place at the end of the file.
    SOLVER = """
import itertools, sys
numbers = [int(word) for word in sys.stdin.read().split()]
read = itertools.chain(numbers, itertools.repeat(numbers[-1])).__next__
for _ in range(read() if {counted} else 1):
    days, dna = read(), [read() for _ in range(16)]
    dish = {{(y, x): read() for y in range(20) for x in range(20)}}
    while days:
        days -= 1
        near = lambda y, x: sum(dish.get((y + a, x + b), 0) for a, b in
                                [(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)])
        dish = {{at: max(0, min(3, cell + dna[near(*at) % 16])) for at, cell in dish.items()}}
    print(*("".join(".!X#"[dish[y, x]] for x in range(20)) for y in range(20)), "", sep="\\n")
"""

    @staticmethod
    def write_case(count, first_change):
        case = DISH.generate(0)
        dna = (first_change, *[1, -1, 0] * 5)
        cultures = (replace(case.cultures[0], days=3, dna=dna),) * max(1, count)
        case = replace(case, cultures=cultures, counted=count > 0)
        Path("dish.txt").write_text(DISH.format_case(case))

    @pytest.mark.parametrize(
        ("count", "first_change", "seconds", "verdict"),
        [(0, 1, "30", "WA"), (0, -1, "0.2", "TLE"), (1, 1, "30", "WA"), (2, 1, "30", "WA")],
    )
    def test_the_other_dialect_is_named(self, judge, count, first_change, seconds, verdict):
        self.write_case(count, first_change)
        program = python(self.SOLVER.format(counted=not count))
        result = judge("dish", program, ("--time-limit", seconds))
        assert result["verdict"] == verdict
        assert "other dialect" in result["message"]

    @pytest.mark.parametrize("count", [0, 1, 2])
    def test_another_mistake_gets_no_hint(self, judge, count):
        self.write_case(count, 1)
        program = python(self.SOLVER.format(counted=count > 0).replace("min(3", "min(2"))
        result = judge("dish", program)
        assert result["verdict"] == "WA"
        assert "dialect" not in result["message"]


@pytest.mark.parametrize(("jobs", "cases"), [(10**30, 2), (1000, 40)])
def test_more_jobs_than_the_machine_can_hold(start, jobs, cases):
    bench = start(
        *(*TINY_BENCH, f"--seeds=1-{cases}", f"--jobs={jobs}", *ROOMY, "--", "sleep", "0.1"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (128, 128)),
    )
    out, err = bench.communicate(timeout=PATIENCE)
    assert "Traceback" not in err
    assert len(json.loads(out)["cases"]) == cases


def test_without_posix_a_program_is_refused(run, monkeypatch):
    monkeypatch.delattr(os, "wait4")
    status, _, err = run("bulbs", "judge", "bulbs.txt", "--", "true")
    assert (status, err.count("\n")) == (2, 1)
    assert "WSL" in err
