"""A source that its contest accepts is accepted here, and one that it fails is failed."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from gridwright import bulbs, dish, farm
from gridwright.arena.running import run_case
from gridwright.errors import GridwrightError
from gridwright.problem import Limits

CASES = {farm: farm.generate(0), bulbs: bulbs.generate(0), dish: dish.PROBLEM.generate(0)}
DEFINES = """#include <stdio.h>
int main() {
#ifdef ONLINE_JUDGE
    fputs("online", stderr);
#endif
#ifdef ATCODER
    fputs(" atcoder", stderr);
#endif
}
"""
JAVA_MAIN = 'public static void main(String[] a) { System.err.print("ran"); }'


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def attempt(name, source, game=farm, *arguments, flags=()):
    Path(name).write_bytes(source.encode() if isinstance(source, str) else source)
    limits = Limits(30, game.PROBLEM.limits.memory_mb)
    return run_case(game.PROBLEM, CASES[game], [name, *arguments], limits, flags=flags)


def said(*arguments, **options):
    return attempt(*arguments, **options).stderr


@pytest.mark.parametrize(
    ("name", "game", "defined"),
    [
        ("a.cc", farm, "online atcoder"),
        ("a.c", farm, "online atcoder"),
        ("a.cxx", dish, "online"),
        ("a.C", bulbs, ""),
    ],
)
def test_each_judge_has_its_defines(name, game, defined):
    assert said(name, DEFINES, game) == defined


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("new.cpp", '#include <cstdio>\nint main() { if (0uz < 1) fputs("ran", stderr); }'),
        ("a_test.go", 'package main\nfunc main() { print("ran") }'),
        ("v2.rs", 'fn main() { if cfg!(atcoder) { eprint!("ran") } }'),
        ("farm-v2.java", f"public class Main {{ {JAVA_MAIN} }}"),
        ("2nd.java", f"/* public class Old {{ */ class Pair {{}} class Solver {{ {JAVA_MAIN} }}"),
        ("a.java", f"\ufeffpackage my.farm;\r\npublic final class B {{ {JAVA_MAIN} }}"),
        ("wide.c", '#include <stdio.h>\r\nint main() { fputs("ran", stderr); }'.encode("utf-16")),
        ("wide.py", "import sys\r\nsys.stderr.write('ran')\r\n".encode("utf-16")),
        ("digits.py", "import sys; sys.stderr.write(str(10**5000) and 'ran')"),
        ("script.sh", "\ufeff#!/bin/sh\r\nif true; then\r\n printf ran >&2\r\nfi\r\n"),
    ],
    ids=lambda value: value if value[-1:] and len(value) < 14 else "",
)
def test_a_source_runs_as_people_write_and_save_it(name, source):
    assert said(name, source) == "ran"


def test_an_executable_script_from_windows_runs():
    Path("run").touch(0o755)
    assert said("./run", "#!/bin/sh\r\nprintf ran >&2\r\n") == "ran"


def test_rust_has_the_judges_edition_or_is_said_to_be_too_old():
    source = 'fn main() { if let Some(n) = Some(1) && n > 0 { eprint!("ran") } }'
    version = subprocess.run(["rustc", "-V"], capture_output=True, text=True, check=True).stdout
    if int(version.split(".")[1]) >= 88:
        assert said("chain.rs", source) == "ran"
    else:
        with pytest.raises(GridwrightError, match=r"may be too old for it: AtCoder has 1\.89"):
            said("chain.rs", source)


@pytest.mark.parametrize(
    ("name", "source", "advice"),
    [("a.cpp", "#include <atcoder/absent>", "-I"), ("a.rs", "use proconio::input;", "Cargo")],
)
def test_a_library_of_the_judges_is_named_as_the_cause(name, source, advice):
    with pytest.raises(GridwrightError) as failure:
        said(name, source)
    assert advice in failure.value.__notes__[-1]


def test_old_cpp_is_built_for_the_old_judge():
    source = '#include <cstdio>\nint concept;\nint main() { fputs("ran", stderr); }'
    assert said("old.cpp", source, dish) == "ran"


def test_java_has_atcoders_heap_stack_and_property():
    source = """class Main {
        static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
        public static void main(String[] a) {
            int size = new byte[140 << 20].length, depth = depth(200000);
            assert false : System.getProperty("ONLINE_JUDGE");
        }
    }"""
    assert "AssertionError: true" in said("Main.java", source, flags=["-ea", "-g"])


def test_python_is_prepared_once_and_not_in_the_users_folder():
    source = """import sys
if sys.argv[-1] == "ONLINE_JUDGE":
    print("VALUE = 'ran'", file=open("table.py", "a"))
else:
    import table
    sys.stderr.write(table.VALUE + str(len(open("table.py").readlines())))
"""
    assert (said("Main.py", source), os.listdir()) == ("ran1", ["Main.py"])  # noqa: PTH208


def test_an_empty_file_of_the_prepare_run_is_there_for_the_cases():
    source = "import sys; open('ready', 'w' if sys.argv[-1] == 'ONLINE_JUDGE' else 'r')"
    assert said("Main.py", source) == ""


@pytest.mark.parametrize(
    ("game", "first_line", "name"),
    [(farm, "", "cpython"), (farm, "#!/usr/bin/env pypy3", "pypy"), (bulbs, "", "pypy")],
)
def test_python_runs_on_the_judges_interpreter(game, first_line, name):
    source = f"{first_line}\nimport sys; sys.stderr.write(sys.implementation.name)"
    assert said("a.py", source, game) == name


def test_a_missing_pypy_is_named(monkeypatch):
    monkeypatch.setenv("PATH", "nowhere")
    with pytest.raises(GridwrightError, match=r"needs pypy3.*Kattis runs it so"):
        said("a.py", "", bulbs)


def test_a_program_that_never_flushes_fails_whatever_we_inherited(monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")
    command = ["python3", "-c", "import sys; print('?'); sys.stdin.read()"]
    assert b">?" not in run_case(bulbs.PROBLEM, CASES[bulbs], command, Limits(0.2, 256)).output


def test_an_unknown_suffix_gets_the_list():
    with pytest.raises(GridwrightError, match=re.escape("nor a source file (.c .cc .cpp")):
        said("a.kt", "fun main() {}")


@pytest.mark.parametrize(
    ("name", "source", "flags", "error"),
    [
        (
            "a.cpp",
            "int main(int n, char**) { int* a = new int[8](); a[n + 7] = 1; delete[] a; }",
            ["-g", "-fsanitize=address"],
            "SUMMARY: AddressSanitizer: heap-buffer-overflow",
        ),
        (
            "a.c",
            "int main(int n, char **v) { return (n += 2147483647) == 0; }",
            ["-fsanitize=undefined"],
            "signed integer overflow",
        ),
        ("a.go", "package main\nfunc main() { var a []int; a[1] = 1 }", [], "index out of range"),
    ],
    ids=["address", "undefined", "go"],
)
def test_a_crash_is_told_by_the_line_that_names_it(name, source, flags, error):
    assert error in attempt(name, source, farm, "an argument", flags=flags).result.message
