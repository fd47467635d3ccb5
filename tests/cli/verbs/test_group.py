"""`solve`, `gen` and `judge`, for every problem."""

import json
import re
from pathlib import Path

import pytest

from gridwright.registry import PROBLEMS


@pytest.fixture
def judge(run, sample):
    """Judge the sample, with the bytes of either file replaced."""

    def judge(*flags, case=None, output=None):
        Path("case.txt").write_bytes(sample.case.encode() if case is None else case)
        Path("output.txt").write_bytes(sample.output.encode() if output is None else output)
        return run(sample.name, "judge", "case.txt", "output.txt", *flags)

    return judge


def test_an_accepted_output_ends_with_its_score(judge):
    status, out, err = judge()
    assert (status, err) == (0, "")
    assert re.fullmatch(r"AC: .+\nScore = [1-9]\d*\n", out)


def test_json_tells_the_same(judge):
    result = json.loads(judge("--json").out)
    assert judge().out == "{verdict}: {message}\nScore = {score}\n".format(**result)


def test_a_case_as_people_save_it(judge, sample, as_saved):
    assert judge(case=as_saved(sample.case)) == judge()


def test_an_output_as_people_save_it(judge, sample, as_saved):
    assert judge(output=as_saved(sample.output)) == judge()


def test_either_file_may_be_stdin(run, judge, sample):
    expected = judge()
    case, output = sample.case.encode("utf-16"), sample.output.encode()
    assert run(sample.name, "judge", "-", "output.txt", stdin=case) == expected
    assert run(sample.name, "judge", "case.txt", "-", stdin=output) == expected


@pytest.mark.parametrize("output", [b"", b"\xff\x00\x80", b"\x1b[2J[bold]\n"])
def test_a_bad_output_is_a_verdict(judge, output):
    status, out, err = judge(output=output)
    assert (status, err) == (1, "")
    assert re.fullmatch(r"WA: [^\x00-\x1f]+\nScore = 0\n", out)


@pytest.mark.parametrize("case", [b"", b"\xff\x00\x80", b"\x1b[2J[bold]\n"])
def test_a_bad_case_is_one_line_on_stderr(judge, case):
    status, out, err = judge(case=case)
    assert (status, out) == (2, "")
    assert re.fullmatch(r"error: case\.txt, line \d+: [^\x00-\x1f]*expected[^\x00-\x1f]+\n", err)


def test_endless_files_are_refused(run, sample):
    Path("case.txt").write_text(sample.case)
    status, out, _ = run(sample.name, "judge", "case.txt", "/dev/zero")
    assert (status, out[:4]) == (1, "OLE:")
    status, _, err = run(sample.name, "solve", "/dev/zero")
    assert status == 2
    assert "expected a file of at most" in err


def test_a_missing_output_is_an_error_and_its_name_stays_text(run, sample):
    status, out, err = run(sample.name, "judge", "-", "[red]\x1b[2J\n", stdin=sample.case.encode())
    assert (status, out) == (2, "")
    assert err.startswith(r"error: [red]\x1b[2J\n: expected a readable file")


@pytest.mark.parametrize("name", PROBLEMS)
def test_gen_writes_the_same_cases_to_stdout_and_to_a_folder(run, name):
    assert run(name, "gen", "--seeds", "0-2", "--out", "in") == (0, "", "")
    written = {path.name: path.read_text() for path in Path("in").iterdir()}
    assert written == {f"000{seed}.txt": run(name, "gen", "--seed", seed).out for seed in "012"}
    assert len(set(written.values())) == 3
    assert run(name, "gen").out == written["0000.txt"]


@pytest.mark.parametrize(
    ("name", "options"), [("dish", []), ("farm", ["--time-limit", "1"]), ("bulbs", [])]
)
def test_a_generated_case_is_solved_and_accepted(run, name, options):
    Path("case.txt").write_text(run(name, "gen", "--seed", "5").out)
    solved = run(name, "solve", "case.txt", *options)
    assert solved.status == 0
    judged = run(name, "judge", "case.txt", "-", stdin=solved.out.encode())
    assert (judged.status, judged.err) == (0, "")


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("farm gen --seeds 0-9", "expected --out"),
        ("farm gen --seed 0 --seeds 0-9 --out in", "found both"),
        ("farm gen --seeds 9-0 --out in", "A <= B"),
        ("farm gen --seeds some --out in", "such as 0-99"),
        ("farm gen --seed -1", "--seed"),
        ("farm gen --out /dev/null", "cannot be written"),
        ("farm judge - -", "for both"),
        ("farm judge case.txt", "OUTPUT"),
        ("farm solve", "stdin, line 1: expected 50 rows"),
        ("bulbs gen --size 0", "expected"),
        ("farm plough", "plough"),
    ],
)
def test_bad_usage_exits_with_2(run, command, complaint):
    status, out, err = run(*command.split())
    assert (status, out) == (2, "")
    assert complaint in err


@pytest.mark.parametrize("words", [["{}"], ["gen", "--{}"], ["gen", "{}"], ["gen", "--seed", "{}"]])
def test_bad_usage_echoes_no_terminal_escape(run, words):
    status, _, err = run("farm", *(word.format("\x1b]0;title\x07") for word in words))
    assert status == 2
    assert "\x1b" not in err


def test_gen_can_end_lines_as_the_farms_visualizer_wants(run):
    plain = run("farm", "gen", "--seed", "3").out
    run("farm", "gen", "--seed", "3", "--crlf", "--out", "in")
    assert Path("in/0003.txt").read_bytes() == plain.replace("\n", "\r\n").encode()
