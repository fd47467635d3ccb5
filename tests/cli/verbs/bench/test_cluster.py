"""Against a real scheduler and real worker processes, all bound to loopback."""

import json
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import nullcontext, suppress
from pathlib import Path
from unittest.mock import Mock

import distributed
import psutil
import pytest

from gridwright import contests
from gridwright.arena.crew import ClusterError, cluster_crew
from gridwright.arena.entrant import Entrant
from gridwright.dish import PROBLEM as DISH
from gridwright.errors import GridwrightError

LOOPBACK_ONLY = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]


class Cluster:
    def __init__(self, folder, wait_until):
        self.folder, self.processes = folder, []
        self.wait_until = wait_until

    def start(self, workers, nanny="--no-nanny"):
        contact = self.folder / "scheduler.json"
        self.scheduler = self._dask("scheduler", "--port=0", f"--scheduler-file={contact}")
        self.workers = [
            self._dask("worker", nanny, "--nthreads=1", f"--scheduler-file={contact}")
            for _ in range(workers)
        ]
        self.wait_until(lambda: contact.exists() and contact.read_text().rstrip().endswith("}"))
        self.address = json.loads(contact.read_text())["address"]
        self.option = f"--cluster={self.address}"
        with distributed.Client(self.address, timeout=60, set_as_default=False) as client:
            self.wait_until(lambda: len(client.nthreads()) == workers)

    def stop(self):
        for process in self.processes:
            children = psutil.Process(process.pid).children() if process.poll() is None else []
            process.kill()
            for child in children:  # a nanny's worker
                with suppress(psutil.NoSuchProcess):
                    child.kill()
            process.wait()

    def _dask(self, *arguments):
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK_ONLY]
        self.processes.append(subprocess.Popen(command, cwd=self.folder))
        return self.processes[-1]


@pytest.fixture
def cluster(tmp_path_factory, wait_until):
    cluster = Cluster(tmp_path_factory.mktemp("cluster"), wait_until)
    yield cluster
    cluster.stop()


def judged(report):
    fields = ["position", "label", "digest", "verdict", "score", "message"]
    return [[case[field] for field in fields] for case in json.loads(report)["cases"]]


def test_a_program_gets_nothing_that_dask_added(cluster, run, monkeypatch):
    for name in ("OMP_NUM_THREADS", "PYTHONHASHSEED", "MALLOC_TRIM_THRESHOLD_"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("MKL_NUM_THREADS", "1")  # the user's own, though it equals Dask's
    cluster.start(workers=1, nanny="--nanny")
    for name, options in [("there", [cluster.option]), ("here", [])]:
        program = ("sh", "-c", f"env | grep -E 'THREADS|HASHSEED|MALLOC|DASK' | sort > {name}")
        run("dish", "bench", "--seeds=0", "--time-limit=30", *options, "--", *program)
    assert "MKL_NUM_THREADS=1" in Path("there").read_text()
    assert Path("there").read_text() == Path("here").read_text()


def test_a_worker_killed_mid_run_costs_no_case(cluster, start, run, gate):
    cluster.start(workers=2)
    bench = start(*gate.bench(cluster.option, cases=12, free=4))
    gate.wait_until_holding(2)
    victim = cluster.workers[0]
    assert {child.pid for child in psutil.Process(victim.pid).children(recursive=True)} & set(
        gate.pids("held")
    )
    victim.kill()
    victim.wait()
    gate.open()
    out, err = bench.communicate()
    assert bench.returncode == 0
    assert all("crowded" in line for line in err.splitlines())
    assert len(gate.pids("started")) > 12
    assert judged(out) == judged(run(*gate.bench(cases=12)).out)


def test_ctrl_c_reaches_the_workers_and_the_run_resumes(cluster, start, run, gate, stored):
    cluster.start(workers=1)
    bench = start(*gate.bench(cluster.option, "--jobs=1", cases=5, free=2))
    gate.wait_until_holding(1)
    bench.send_signal(signal.SIGINT)
    _, err = bench.communicate()
    gate.wait_until_none_is_alive()
    assert (bench.returncode, len(stored()), err.count("\n")) == (130, 2, 1)
    gate.open()
    assert run("runs", "resume", "1", cluster.option).status == 0
    assert len(stored()) == 5


def test_our_solver_and_a_missing_command_on_a_worker(cluster, run):
    cluster.start(workers=1)
    ours = run("bulbs", "bench", "--size=4", "--seed=0", "--time-limit=60", cluster.option)
    assert ours.status == 0
    status, _, err = run("dish", "bench", cluster.option, "--", "./absent")
    assert (status, "./absent: command not found" in err, "on a worker" in err) == (2, True, True)


def test_a_scheduler_lost_mid_run_is_an_error(cluster, start, gate, stored):
    cluster.start(workers=1)
    bench = start(*gate.bench(cluster.option, "--jobs=1", cases=5, free=2))
    gate.wait_until_holding(1)
    cluster.scheduler.kill()
    _, err = bench.communicate()
    assert (bench.returncode, len(stored())) == (2, 2)
    assert "the cluster failed" in err
    assert "Traceback" not in err


@pytest.mark.parametrize("is_listening", [False, True], ids=["refuses", "silent"])
def test_an_unreachable_scheduler_is_one_error(run, monkeypatch, is_listening):
    monkeypatch.setattr("gridwright.arena.crew.cluster.CONNECT_SECONDS", 0.3)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        if is_listening:
            reserved.listen()
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        status, out, err = run("dish", "bench", f"--cluster={address}")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert f"{address}: no Dask scheduler can be reached" in err


def test_a_missing_extra_is_named(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    status, _, err = run("dish", "bench", "--cluster=never-contacted")
    assert status == 2
    assert "gridwright[cluster]" in err


def test_a_source_and_its_parameters_reach_a_worker(cluster, run):
    cluster.start(workers=1)
    tiny = ("--width=1", "--height=1", "--days=0", "--seeds=0-3", "--time-limit=60", cluster.option)
    Path("answer.py").write_text(
        "import os, sys\nprint('[DATA] k =', os.environ['K'], file=sys.stderr)"
    )
    Path("main.py").write_text("import answer\nprint(answer.__file__)\nopen('main.py', 'w')")
    report = json.loads(run("dish", "bench", *tiny, "--param=K=3", "--json", "--", "main.py").out)
    assert [case["data"] for case in report["cases"]] == [{"k": 3}] * 4  # though it wiped itself
    Path("main.py").write_text("import answer")
    run("dish", "tune", *tiny, "--param=K=5,6", "--start=K=5", "--", "main.py")
    for run_id, value in ("2", 5), ("3", 6):
        report = json.loads(run("runs", "show", run_id, "--json").out)
        assert report["cases"][0]["data"] == {"k": value}
    Path("main.py").write_text("print(")
    status, _, err = run("dish", "bench", *tiny, "--", "main.py")
    assert (status, err.count("SyntaxError")) == (2, 1)


def test_a_worker_with_other_files_is_refused(cluster):
    cluster.start(workers=1)
    Path("mine").mkdir()
    for name in "main.sh", "model.txt":
        Path("mine", name).write_text("echo .")
    entrant = Entrant(DISH, ("sh", "main.sh", "model.txt"), Path("mine"), DISH.limits).pinned()
    for name, text in ("main.sh", "echo !"), ("model.txt", "other"), ("model.txt", "echo ."):
        shutil.copytree("mine", cluster.folder, dirs_exist_ok=True)  # the worker has no `mine`
        (cluster.folder / name).write_text(text)
        refusal = pytest.raises(ClusterError, match=f"on a worker.*{name} is missing, or is not")
        with cluster_crew(cluster.address) as crew, nullcontext() if text == "echo ." else refusal:
            crew.prepare(entrant)


def test_a_folders_own_contest_and_program_run_on_a_worker(cluster, run):
    cluster.start(workers=1)
    shutil.copytree(Path(__file__).parents[4] / "examples/tour", ".", dirs_exist_ok=True)
    run("init", "--better=less", "--time-limit=60")
    there, here = (run("bench", "--seeds=0-2", "--json", *way) for way in ([cluster.option], []))
    assert (there.status, judged(there.out)) == (0, judged(here.out))


def test_a_worker_without_the_contests_folder_needs_the_same_tools(cluster):
    cluster.start(workers=1)
    Path("mine").mkdir()
    Path("mine/gridwright.toml").write_text('better="more"\n[tools]\ntester="sh t.sh {command}"')
    Path("mine/t.sh").write_text('echo "Score = $("$1")" >&2')
    contest = contests.load("mine")
    entrant = Entrant(contest, ("sh", "-c", "read n; echo $n"), Path("mine"), contest.limits)
    entrant = entrant.pinned()
    tester = Path("mine/t.sh").rename(cluster.folder / "t.sh")
    shutil.rmtree("mine")
    with cluster_crew(cluster.address) as crew:
        assert crew.submit(entrant, "7\n").result().result.score == 7
        tester.write_text("echo Score = 8")
        with pytest.raises(GridwrightError, match=r"(?s)t\.sh, a part of.*on a worker"):
            crew.submit(entrant, "7\n").result()


def test_a_scheduler_of_another_version_is_named(cluster, run, monkeypatch):
    cluster.start(workers=0)
    theirs = distributed.__version__
    monkeypatch.setattr("importlib.metadata.version", lambda _: "2099.1.0")
    monkeypatch.setattr(distributed, "Client", Mock(side_effect=TypeError("a new argument")))
    status, _, err = run("dish", "bench", cluster.option)
    assert (status, f"has distributed {theirs} and this machine 2099.1.0" in err) == (2, True)
