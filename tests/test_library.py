"""The library's surface is the one that docs/library.md lists, and it knows no flags."""

import ast
import importlib
import re
import subprocess
import sys
from pathlib import Path

import pytest

import gridwright

ROOT = Path(__file__).parents[1]
MODULES = {
    ".".join(path.relative_to(ROOT / "src").with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "src" / "gridwright").rglob("*.py")
}


def documented():
    section = (ROOT / "docs" / "library.md").read_text().partition("## Every public name")[2]
    rows = re.findall(r"^\| `(gridwright[\w.]*)` \|([^|]*)\|", section, re.MULTILINE)
    return {module: sorted(re.findall(r"`(\w+)`", names)) for module, names in rows}


def test_the_page_lists_every_public_name_and_no_other():
    public = {
        name: sorted(importlib.import_module(name).__all__)
        for name, path in MODULES.items()
        if re.search(r"^__all__\b", path.read_text(), re.MULTILINE)
    }
    assert documented() == public != {}


@pytest.mark.parametrize(("module", "names"), documented().items(), ids=documented())
def test_every_public_name_exists(module, names):
    assert [name for name in names if not hasattr(importlib.import_module(module), name)] == []


def modules_after(code):
    script = f"{code}; import sys; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())


def test_importing_the_package_loads_nothing_else():
    assert modules_after("import gridwright") - modules_after("import typing") == {"gridwright"}


def test_bench_loads_nothing_heavy():
    heavy = {"numpy", "numba", "scipy", "PIL", "rich", "typer", "distributed"}
    assert modules_after("from gridwright import bench") & heavy == set()


def test_the_package_shows_bench_and_invents_nothing():
    assert "bench" in dir(gridwright)
    assert not hasattr(gridwright, "bunch")


def test_no_message_of_the_library_names_a_flag():
    def texts(path):
        nodes = list(ast.walk(ast.parse(path.read_text())))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        constants = (node for node in nodes if isinstance(node, ast.Constant))
        return (str(node.value) for node in constants if node not in docstrings)

    flags = {
        (name, flag)
        for name, path in MODULES.items()
        if not name.startswith(("gridwright.cli", "gridwright.contests.starting"))  # Cargo's flags
        for text in texts(path)
        for flag in re.findall(r"(?<![\w-])--[a-z][a-z-]*", text)
    }
    assert flags == {
        ("gridwright.arena.entrant", "--time-limit"),  # our solver's own command
        ("gridwright.arena.running.building", "--edition"),  # and the compilers'
        ("gridwright.arena.running.building", "--emit"),
        ("gridwright.arena.running.building", "--version"),
        ("gridwright.toolchains", "--cfg"),
        ("gridwright.toolchains", "--crate-name"),
        ("gridwright.toolchains", "--edition"),
        ("gridwright.arena.snapshot", "--no-optional-locks"),  # and git's
        ("gridwright.arena.snapshot", "--porcelain"),
        ("gridwright.arena.snapshot", "--branch"),
        ("gridwright.workflows.defaults", "--store"),  # commands to suggest
        ("gridwright.arena.tuning.confirmation", "--param"),
        ("gridwright.workflows.report", "--case"),
        ("gridwright.workflows.report", "--out"),
    }
