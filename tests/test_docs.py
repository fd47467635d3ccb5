"""The manual's examples run, and its links lead somewhere.

A page's `sh` and `python` blocks run in order, in a folder that holds only the reader's own files.
A block that cannot run here must follow a comment that says why: `<!-- not run: ... -->`.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from gridwright import bulbs
from gridwright.export import export

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^(<!-- not run: .+ -->\n)?```(\w*)\n((?:.*\n)*?)```$", re.MULTILINE)
LAZY_FARMER = "#!/bin/sh\nyes work | head -n 1000\n"

pages = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def examples(page):
    return [block[1:] for block in BLOCK.findall(page.read_text()) if not block[0]]


@pytest.fixture
def readers_folder(tmp_path):
    for name in "a.out", "old", "new":
        (tmp_path / name).write_text(LAZY_FARMER)
        (tmp_path / name).chmod(0o755)
    (tmp_path / "solution.py").write_text(export(bulbs.PROBLEM.submission))
    (tmp_path / "data").mkdir()
    for name in "sample1.in", "data/1.in":
        (tmp_path / name).write_text(bulbs.format_room(bulbs.generate(1, size=5)))
    (tmp_path / "tests").symlink_to(ROOT / "tests")
    return tmp_path


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda p: p.name)
def test_the_examples_run(page, readers_folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

    def run(*command):
        done = subprocess.run(
            command,
            cwd=readers_folder,
            env=os.environ | {"PATH": path},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, f"{command[-1]}\n{done.stdout[-500:]}\n{done.stderr[-2000:]}"
        return done.stdout

    blocks = examples(page)
    if any("pypy3" in code for _, code in blocks) and not shutil.which("pypy3"):
        pytest.skip("pypy3 is not installed")
    assert {language for language, _ in blocks} <= {"sh", "python", "console"}
    run("bash", "-euo", "pipefail", "-c", "".join(code for kind, code in blocks if kind == "sh"))
    run(sys.executable, "-c", "".join(code for kind, code in blocks if kind == "python"))
    for transcript in (code for kind, code in blocks if kind == "console"):
        command, _, printed = transcript.removeprefix("$ ").partition("\n")
        assert run("bash", "-c", command) == printed


@pages
def test_no_example_escapes_by_being_indented(page):
    assert re.findall(r"\n\n {4}\S.*", BLOCK.sub("", page.read_text())) == []


@pages
def test_links_lead_to_files_and_headings(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
