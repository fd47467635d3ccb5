"""`make bench` runs from a bare checkout. No speed is asserted here."""

import re
import subprocess
import sys

from doc_examples import ROOT


def test_the_headline_table_says_what_it_skipped(tmp_path):
    command = [sys.executable, ROOT / "benchmarks/headline.py", "--only=bulbs", "--share=0"]
    (tmp_path / "checkout").mkdir()
    report = subprocess.check_output(command, cwd=tmp_path / "checkout", text=True)
    assert "| bulbs | official rooms | skipped |" in report
    assert "- the official tests: there are none in" in report
    assert re.search(r"\| bulbs \| 4 .*plays of hard rooms", report)


def test_a_failed_room_fails_the_benchmark(tmp_path):
    (tmp_path / "silent.py").touch()
    script = "import bulbs, headline; bulbs.write_export = lambda _: 'silent.py'; headline.main()"
    run = subprocess.run(
        [
            sys.executable,
            "-c",
            f"import sys; sys.path.insert(0, sys.argv.pop(1)); {script}",
            ROOT / "benchmarks",
            "--only=bulbs",
            "--share=0",
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 1
    assert "| bulbs | 1 (1 FAILED) plays of random rooms" in run.stdout
