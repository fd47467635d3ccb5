import ast
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from graphlib import TopologicalSorter
from itertools import chain, repeat
from pathlib import Path

import pytest

from gridwright import errors
from gridwright.bulbs import RoomInteractor, generate, solver
from gridwright.bulbs.solver.protocol import Dialogue
from gridwright.errors import GridwrightError

SOURCES = {
    path.stem: path.read_text()
    for path in [Path(errors.__file__), *Path(solver.__file__).parent.glob("[a-z]*.py")]
}
OWN_IMPORT = re.compile(
    r"^from gridwright\.(?:bulbs\.solver\.)?(\w+) import (?:\([^)]*\)|.*)$", re.MULTILINE
)
FUTURE = "from __future__ import annotations\n"
CONVERSE = "from gridwright.bulbs import PROBLEM; PROBLEM.interaction.converse()"


def play_against(lines):
    replies = chain(lines, repeat(""))
    Dialogue(lambda: next(replies), lambda text: None).play(seed=1, time_limit=4)


def judge_live(command, room):
    interactor = RoomInteractor(room)
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as child:
        print(interactor.greet(), file=child.stdin, flush=True)
        for line in child.stdout:
            if (reply := interactor.hear(line)) is not None:
                print(reply, file=child.stdin, flush=True)
    assert child.returncode == 0
    return interactor.conclude()


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([], "line 1: expected the size of the room, but the judge hung up"),
        (["2\n"], "line 1: expected the size of the room, from 3 to 100, found '2'"),
        (["\ufeff5\r\n", "\n"], "line 3: expected the number of lit cells, but the judge hung up"),
        (
            ["5\n", "VVHVH\n"],
            "line 2: expected the number of lit cells, from 0 to 25, found 'VVHVH'",
        ),
        (["5\n", "26\n"], "from 0 to 25"),
        (["5\n", "-1\n"], "from 0 to 25"),
        (["5\n", "1\n"], "no room could give"),
        (["100\n", "0\n"], "no room could give"),
        (["100\n", "10000\n"], "no room could give"),
        (["100\n", "9915\n", "9915\n", "17\n"], "no room could give"),
    ],
)
def test_a_faulty_judge_gets_a_clear_error(lines, message):
    with pytest.raises(GridwrightError, match=message):
        play_against(lines)


def test_a_judge_that_stops_listening_gets_a_clear_error():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing) as deaf:
        run = subprocess.run(
            [sys.executable, "-c", CONVERSE], input=b"5\n", stdout=deaf, stderr=subprocess.PIPE
        )
    assert run.stderr.decode().strip().endswith("the judge hung up before the exchange was over")


def test_the_solver_converses_on_stdin_and_stdout():
    assert judge_live([sys.executable, "-c", CONVERSE], generate(0, size=10)).accepted


def test_top_level_names_are_unique_across_the_modules():
    names = Counter()
    for statement in chain.from_iterable(ast.parse(text).body for text in SOURCES.values()):
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            names[statement.name] += 1
        elif isinstance(statement, ast.Assign | ast.AnnAssign):
            stored = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
            names.update(node.id for node in stored if isinstance(node.ctx, ast.Store))
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.parametrize("interpreter", [sys.executable, "pypy3"], ids=["cpython", "pypy"])
def test_the_modules_run_as_one_file_with_nothing_installed(interpreter, tmp_path):
    if not shutil.which(interpreter):
        pytest.skip(f"{interpreter} is not installed")
    imports = {name: [m[1] for m in OWN_IMPORT.finditer(text)] for name, text in SOURCES.items()}
    joined = "".join(SOURCES[name] for name in TopologicalSorter(imports).static_order())
    script = tmp_path / "bulbs.py"
    script.write_text(FUTURE + OWN_IMPORT.sub("", joined).replace(FUTURE, "") + "submit()\n")
    assert judge_live([interpreter, "-I", "-S", script], generate(0, size=60)).accepted
