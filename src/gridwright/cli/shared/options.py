"""The options and arguments that several commands take, and how they are read."""

import inspect
import re
import sys
from collections.abc import Callable, Sequence
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, get_args

import typer
from typer.core import TyperCommand

from gridwright.cli.shared import terminal
from gridwright.errors import InputError, excerpt
from gridwright.files import STDIN, size_in_words, source_name
from gridwright.problem import Case, Problem
from gridwright.workflows.defaults import DEFAULT_SEEDS

Command = Callable[..., None]

JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
RunArgument = Annotated[
    str, typer.Argument(metavar="RUN", help="An id, `last`, or a name: the newest that has it.")
]
CommandArgument = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[-- COMMAND...]",
        help="A source file or a command. If absent, our solver, or the contest's [program].",
    ),
]
FlagsOption = Annotated[
    str,
    typer.Option(
        metavar="TEXT",
        show_default=False,
        help="More flags for a source file's compiler, such as '-g -fsanitize=address'.",
    ),
]
TimeLimit = Annotated[
    float | None,
    typer.Option(metavar="SECONDS", help="Time for a case; the contest's if absent."),
]
MemoryLimit = Annotated[
    float | None,
    typer.Option(metavar="MB", help="Resident memory for a case; the contest's if absent."),
]
SeedsOption = Annotated[
    str | None,
    typer.Option(
        "--seeds",
        "--seed",
        metavar="SEEDS",
        help=f"Seeds and ranges, such as 0,3,7-9; 0-{DEFAULT_SEEDS[-1]} if absent.",
    ),
]
CasesOption = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="A folder of .in or .txt files, with those inside it."),
]
NameOption = Annotated[
    str | None, typer.Option("--name", metavar="NAME", help="A name to find the run by.")
]
NoteOption = Annotated[str | None, typer.Option(metavar="TEXT", help="A note to keep with it.")]
JobsOption = Annotated[
    int | None,
    typer.Option(
        min=1, metavar="N", help="Cases at once; by default one a core, or all a cluster can take."
    ),
]
ClusterOption = Annotated[
    str | None,
    typer.Option(
        metavar="ADDRESS",
        help="Send the cases to this Dask scheduler. Dask lets anyone who can reach it run code on"
        " its workers, so keep it on a network that you trust.",
    ),
]

_SEED_RANGE = re.compile(r"([0-9]{1,20})(?:-([0-9]{1,20}))?")


class TakingProgram(TyperCommand):
    """Puts what follows `--` in `context.obj`, as the parser could not tell it from an OUTPUT."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if "--" in args:
            dashes = args.index("--")
            args, ctx.obj = args[:dashes], args[dashes + 1 :]
        return super().parse_args(ctx, args)

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [*super().collect_usage_pieces(ctx), "[-- COMMAND...]"]


def suite_option(problem: Problem[Any] | None) -> Any:
    suites = problem.suites if problem else {}
    description = f"A fixed set of cases, the same in every release: {', '.join(suites)}."
    return typer.Option(metavar="NAME", help=description, hidden=not suites)


def with_options_of(function: Callable[..., Any] | None) -> Callable[[Command], Command]:
    """Give a command's `**options` an option for each keyword-only parameter of `function`.

    `time_limit: Annotated[float, "Seconds to use"] = 6.0` becomes `--time-limit`.
    """
    declared = inspect.signature(function, eval_str=True).parameters.values() if function else ()
    borrowed = [_as_option(each) for each in declared if each.kind is each.KEYWORD_ONLY]

    def extend(command: Command) -> Command:
        own = inspect.signature(command).parameters.values()
        parameters = [*(each for each in own if each.kind is not each.VAR_KEYWORD), *borrowed]
        # Typer reads both of these.
        command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        command.__annotations__ = {each.name: each.annotation for each in parameters}
        return command

    return extend


def _as_option(parameter: inspect.Parameter) -> inspect.Parameter:
    value_type, description = get_args(parameter.annotation)
    option = typer.Option(help=f"{description.removesuffix('.')}.")
    return parameter.replace(annotation=Annotated[value_type, option])


def parse_seeds(text: str) -> Sequence[int]:
    """`0,3,7-9`, in which a range includes both ends. A repeat counts once. Raises InputError."""
    from gridwright.arena.sources import MOST_SEEDS

    ranges = []
    for part in text.split(","):
        match = _SEED_RANGE.fullmatch(part.strip())
        if not (match and (seeds := range(int(match[1]), int(match[2] or match[1]) + 1))):
            expected = "A-B with A <= B, such as 0-99, or a list, such as 0,3,7-9"
            raise InputError(f"expected {expected}, found {excerpt(text)}", source="--seeds")
        ranges.append(seeds)
    if len(ranges) == 1:
        return ranges[0]
    if sum(each.stop - each.start for each in ranges) > MOST_SEEDS:
        raise InputError(f"expected at most {MOST_SEEDS:,} seeds in a list", source="--seeds")
    return list(dict.fromkeys(chain(*ranges)))


def read_case(problem: Problem[Case], path: str) -> Case:
    if path == STDIN and sys.stdin.isatty():
        terminal.note("Reading the case from stdin; end it with Ctrl-D.")
    case = problem.read_case(path)
    terminal.warn(f"{source_name(path)}: {doubt}" for doubt in problem.case_warnings(case))
    return case


def check_suffix(path: Path | None, suffix: str) -> None:
    """Raise InputError if a file is named, and its name ends otherwise."""
    if path is not None and path.suffix.lower() != suffix:
        raise InputError(f"expected a name that ends in {suffix}", source=str(path))


def file_argument(metavar: str, subject: str, most_bytes: int | None) -> Any:
    size = f" of at most {size_in_words(most_bytes)}" if most_bytes else ""
    return typer.Argument(metavar=metavar, help=f"{subject}: a file{size}, or - for stdin.")


def examples(*commands: str) -> str:
    """The end of a help page. The `\\b` keeps its lines from being rewrapped."""
    return "\n".join(["\b", "Examples:", *(f"  gridwright {command}" for command in commands)])
