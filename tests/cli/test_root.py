"""The tree of commands, and a new problem that joins it by registration alone."""

import dataclasses
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import pytest
import typer

from gridwright import __version__, registry
from gridwright.cli.root import build_app
from gridwright.errors import InputError
from gridwright.problem import Limits, Problem, Result, Verdict
from gridwright.workflows import benching


class Mood(StrEnum):
    CALM = "calm"
    LOUD = "loud"


def generate(
    seed: int,
    *,
    mood: Annotated[Mood, "How to say it"] = Mood.CALM,
    word: Annotated[str, "What to say"] = "hey",
    times: Annotated[int | None, "How often"] = None,
) -> str:
    return (word.upper() if mood is Mood.LOUD else word) * (times or 1) + str(seed)


def solve(
    case: str,
    *,
    time_limit: Annotated[float, "Seconds to use"] = 1.0,
    boast: Annotated[bool, "Say how long it had"] = False,
) -> str:
    return f"{case} in {time_limit}" if boast else case


ECHO = Problem(
    name="echo",
    title="Say it back",
    limits=Limits(1, 64),
    most_case_bytes=1024,
    most_output_bytes=1024,
    parse_case=str,
    format_case=str,
    generate=generate,
    solve=solve,
    judge=lambda case, output: Result(Verdict.AC, 1234, output, ("lenient",)),
    case_warnings=lambda case: ["a question"] if "?" in case else [],
)


@pytest.fixture
def only_echo(monkeypatch):
    monkeypatch.setattr(registry, "PROBLEMS", {"echo": ECHO})


def test_version(run):
    assert run("--version") == (0, f"gridwright {__version__}\n", "")


def test_only_arguments_that_are_options_of_the_command_become_flags(run, monkeypatch):
    def refuse(*arguments, **options):
        raise InputError("`time_limit`, `store`, `work_limit`, `cells`, jobs")

    monkeypatch.setattr(benching, "bench", refuse)
    assert run("farm", "bench").err == "error: --time-limit, --store, `work_limit`, `cells`, jobs\n"


def commands_under(group, words=()):
    yield " ".join(words)
    for name, command in getattr(group, "commands", {}).items():
        yield from commands_under(command, (*words, name))


COMMANDS = list(commands_under(typer.main.get_command(build_app(registry.PROBLEMS.values()))))


def test_bash_completes_a_command(run, monkeypatch):
    monkeypatch.setenv("_GRIDWRIGHT_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", "gridwright dish s")
    monkeypatch.setenv("COMP_CWORD", "2")
    assert run().out.split() == ["solve", "stress", "survey"]


@pytest.mark.parametrize("command", COMMANDS)
def test_every_help_has_an_example(run, command):
    status, out, _ = run(*command.split(), "--help")
    assert status == 0
    assert f"gridwright {command}" in out.partition("Examples:")[2]


@pytest.mark.usefixtures("only_echo")
class TestANewProblem:
    def test_its_generators_parameters_are_options(self, run):
        assert run("echo", "gen").out == "hey0"
        assert run("echo", "gen", "--mood=loud", "--word=ho", "--times=2").out == "HOHO0"
        assert run("echo", "gen", "--mood=sad").status == 2
        assert "How often." in run("echo", "gen", "--help").out

    def test_its_solvers_parameters_are_options(self, run):
        assert run("echo", "solve", stdin=b"hi").out == "hi"
        assert run("echo", "solve", "--boast", "--time-limit=2.5", stdin=b"hi").out == "hi in 2.5"

    def test_warnings_go_to_stderr_and_messages_stay_text(self, run):
        Path("case.txt").write_text("why?")
        assert run("echo", "judge", "case.txt", "-", stdin=b"[b]\x1b[2J") == (
            0,
            "AC: [b]\\x1b[2J\nScore = 1234\n",
            "warning: case.txt: a question\nwarning: lenient\n",
        )

    def test_it_joins_the_demo(self, run):
        status, out, _ = run("demo", "--seed", "7")
        row = out.splitlines()[1].split()
        assert (status, row[:3], row[-1]) == (0, ["echo", "AC", "1,234"], "hey7")

    def test_its_wrong_answer_fails_the_demo(self, run):
        wrong = Result(Verdict.WA, 0, "no")
        registry.PROBLEMS["echo"] = dataclasses.replace(ECHO, judge=lambda case, output: wrong)
        assert run("demo").status == 1
