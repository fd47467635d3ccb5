"""Runs a page's examples as its reader would.

A page's `sh` and `python` blocks run in order, in a folder that holds only the reader's own files.
A `text` block is a figure. A block that cannot run here must follow a comment that says why:
`<!-- not run: ... -->`.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from gridwright import bulbs
from gridwright.export import export

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^(<!-- not run: .+ -->\n)?```(\w*)\n((?:.*\n)*?)```$", re.MULTILINE)
LAZY_FARMER = "#!/bin/sh\nyes work | head -n 1000\n"


def examples(page):
    """The language and the code of each block to run."""
    blocks = BLOCK.findall(page.read_text())
    return tuple((kind, code) for excuse, kind, code in blocks if not excuse and kind != "text")


def failure_of(blocks):
    """What went wrong first, or None."""
    if any("pypy3" in code for _, code in blocks) and not shutil.which("pypy3"):
        pytest.skip("pypy3 is not installed")
    if unknown := {language for language, _ in blocks} - {"sh", "python", "console"}:
        return f"cannot run {unknown}"
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    with tempfile.TemporaryDirectory() as folder:
        _add_readers_files(Path(folder))
        for command, printed in _commands(blocks):
            done = subprocess.run(
                command,
                cwd=folder,
                env=os.environ | {"PATH": path},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
            )
            if done.returncode != 0 or printed not in (None, done.stdout):
                return f"{command[-1]}\n{done.stdout[-1000:]}\n{done.stderr[-2000:]}"
    return None


def _commands(blocks):
    """Each command, with what it must print if the page says so."""
    shell, python = ("".join(code for kind, code in blocks if kind == k) for k in ("sh", "python"))
    yield ["bash", "-euo", "pipefail", "-c", shell], None
    yield [sys.executable, "-c", python], None
    for transcript in (code for kind, code in blocks if kind == "console"):
        command, _, printed = transcript.removeprefix("$ ").partition("\n")
        yield ["bash", "-c", command], printed


def _add_readers_files(folder):
    for name in "a.out", "old", "new":
        (folder / name).write_text(LAZY_FARMER)
        (folder / name).chmod(0o755)
    (folder / "solution.py").write_text(export(bulbs.PROBLEM.submission))
    (folder / "data").mkdir()
    for name in "sample1.in", "data/1.in":
        (folder / name).write_text(bulbs.format_room(bulbs.generate(1, size=5)))
    for name in "tests", "examples":
        (folder / name).symlink_to(ROOT / name)
