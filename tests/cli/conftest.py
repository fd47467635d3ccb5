import io
import math
import shlex
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from gridwright.arena.running import usage
from gridwright.cli.app import main
from gridwright.registry import PROBLEMS

FARM_DATA = Path(__file__).parents[1] / "farm" / "data"


class Ending(NamedTuple):
    status: int
    out: str
    err: str


class Sample(NamedTuple):
    """A problem's name, a case, and an accepted output."""

    name: str
    case: str
    output: str


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def _never_crowded(monkeypatch):
    """Other tests run beside these, and must not add a warning to what a command says."""
    monkeypatch.setattr(usage, "_CROWDED_SECONDS", math.inf)


@pytest.fixture
def run(monkeypatch, capsys):
    """Run a command in this process, which is quick."""

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["gridwright", *arguments])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        monkeypatch.setattr(sys, "excepthook", sys.excepthook)  # Typer replaces it
        with pytest.raises(SystemExit) as ended:
            main()
        return Ending(ended.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def start():
    """Start a command as a real process, with pipes unless other streams are given."""
    started = []

    def start(*arguments, python_flags=(), **streams):
        command = [sys.executable, *python_flags, "-m", "gridwright", *arguments]
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        started.append(subprocess.Popen(command, text=True, **pipes | streams))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


@pytest.fixture
def shell():
    """Run a script that calls `gridwright`. With `mounting`, its mounts are its own to change."""

    def shell(script, mounting=False):
        apart = ["unshare", "--map-root-user", "--mount"] if mounting else []
        if apart and subprocess.run(f"{shlex.join(apart)} true", shell=True).returncode:
            pytest.skip("there are no mount namespaces")
        command = f'gridwright() {{ {shlex.quote(sys.executable)} -m gridwright "$@"; }}'
        done = subprocess.run(
            [*apart, "sh", "-ec", f"{command}\n{script}"], capture_output=True, text=True
        )
        return Ending(done.returncode, done.stdout, done.stderr)

    return shell


@pytest.fixture(scope="session", params=PROBLEMS)
def sample(request):
    if request.param == "farm":  # its solver takes seconds
        texts = [(FARM_DATA / name).read_text() for name in ("random.in", "random.plan")]
        return Sample("farm", *texts)
    problem = PROBLEMS[request.param]
    case = problem.generate(1, **({"size": 8} if problem.name == "bulbs" else {}))
    return Sample(problem.name, problem.format_case(case), problem.solve(case))
