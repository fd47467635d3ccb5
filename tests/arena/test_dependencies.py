"""Whatever a command is made of changes its digest, or else the snapshot says it is incomplete."""

import subprocess
from pathlib import Path

import pytest

from gridwright.arena.snapshot import take_snapshot
from gridwright.problem import Project
from gridwright.toolchains import ATCODER

FILES = {
    "main.py": "import sys, helper\nopen(0)",
    "helper.py": "from pack import deep",
    "pack/deep.py": "from . import deeper",
    "pack/deeper.py": "",
    "pack/__main__.py": "from . import deep",
    "dynamic.py": "__import__('hel' + 'per')",
    "reads.py": "import numpy; numpy.load('model.bin')",
    "main.c": '#include "a.h"\nint main() {}',
    "reads.c": 'int main() { return *"model.bin"; }',
    "a.h": "",
    "run.sh": '"$(dirname "$0")"/a.out > out.txt; python3 main.py # not reads.py',
    "main.js": "require('./lib')",
    "lib.js": "",
    "classes/Main.class": "\0\1\0\6Helper\1",
    "classes/Helper.class": "",
    "model.bin": "",
    "out.txt": "",
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        magic = b"\xca\xfe\xba\xbe" * name.endswith(".class")
        (tmp_path / name).write_bytes(magic + text.encode())
    subprocess.run(["gcc", "-g", "main.c"], cwd=tmp_path, check=True)
    return tmp_path


@pytest.mark.parametrize(
    ("command", "part", "is_complete"),
    [
        ("python3 -u main.py", "pack/deeper.py", True),
        ("main.py", "pack/deeper.py", True),
        ("main.c model.bin", "model.bin", True),
        ("main.c", "a.h", True),
        ("./a.out", "a.out", True),
        ("./a.out --model=model.bin", "model.bin", True),
        ("./a.out classes", "a.out", False),
        ("python3 -m pack", "pack/deeper.py", False),
        ("python3 dynamic.py", "dynamic.py", False),
        ("python3 reads.py", "reads.py", False),
        ("reads.c", "reads.c", False),
        ("timeout 5 python3 main.py", "helper.py", False),
        ("sh run.sh", "a.out", False),
        ("sh run.sh", "pack/deeper.py", False),
        ("node main.js", "lib.js", False),
        ("java -cp classes Main", "classes/Helper.class", False),
    ],
)
def test_a_change_to_any_part_is_noticed(folder, command, part, is_complete):
    def after_editing(*names):
        for name in names:
            with Path(folder, name).open("a") as file:
                file.write("\n")
        return take_snapshot(Project(tuple(command.split()), folder=folder), ATCODER, ())

    first = after_editing()
    assert first.is_complete == is_complete
    assert after_editing("out.txt", *{"reads.py"} - {part}).digest == first.digest
    assert after_editing(part).digest != first.digest


@pytest.mark.parametrize("command", ["cargo run", "make run", "/bin/cat"])
def test_a_tool_may_run_anything(folder, command):
    project = Project(tuple(command.split()), folder=folder)
    assert not take_snapshot(project, ATCODER, ()).is_complete
