"""Commands that write files never destroy their users' own."""

import subprocess
import sys

import pytest

SOLVER = [sys.executable, "-m", "gridwright", "dish", "solve"]
NO_HURRY = "--time-limit=300"


@pytest.fixture
def run(tmp_path):
    def run_in_folder(*arguments):
        command = [sys.executable, "-m", "gridwright", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    run_in_folder("dish", "gen", "--seed", "1", "--out", "in")
    return run_in_folder


def test_an_output_is_not_saved_over_its_case(run, tmp_path):
    case = (tmp_path / "in/0001.txt").read_text()
    assert (
        run("dish", "judge", "in/0001.txt", "--save", "in/0001.txt", "--", *SOLVER).returncode == 2
    )
    assert (tmp_path / "in/0001.txt").read_text() == case


def test_a_run_is_not_written_over_other_cases_and_can_be_benched_again(run, tmp_path):
    run("dish", "bench", "--seeds", "5-6", NO_HURRY)
    assert "would be overwritten" in run("runs", "show", "1", "--out", ".").stderr
    assert not (tmp_path / "out").exists()
    assert run("runs", "show", "1", "--out", "again").returncode == 0
    assert "2 of 2 accepted" in run("dish", "bench", "--cases", "again", NO_HURRY).stdout
