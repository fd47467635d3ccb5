"""Pieces that commands share: a problem's own options, limits, seed ranges, examples."""

import inspect
import re
from collections.abc import Callable, Sequence
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, get_args

import typer

from gridwright.errors import InputError, excerpt

Command = Callable[..., None]

TimeLimit = Annotated[
    float | None,
    typer.Option(metavar="SECONDS", help="Time for a case; the contest's if absent."),
]
MemoryLimit = Annotated[
    float | None,
    typer.Option(metavar="MB", help="Resident memory for a case; the contest's if absent."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
RunArgument = Annotated[
    str, typer.Argument(metavar="RUN", help="An id, `last`, or a name: the newest that has it.")
]

_SEED_RANGE = re.compile(r"([0-9]{1,20})(?:-([0-9]{1,20}))?")


def with_options_of(function: Callable[..., Any]) -> Callable[[Command], Command]:
    """Give a command's `**options` an option for each keyword-only parameter of `function`.

    `time_limit: Annotated[float, "Seconds to use"] = 6.0` becomes `--time-limit`.
    """
    borrowed = [
        _as_option(parameter)
        for parameter in inspect.signature(function, eval_str=True).parameters.values()
        if parameter.kind is parameter.KEYWORD_ONLY
    ]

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


def check_suffix(path: Path | None, suffix: str) -> None:
    """Raise InputError if a file is named, and its name ends otherwise."""
    if path is not None and path.suffix.lower() != suffix:
        raise InputError(f"expected a name that ends in {suffix}", source=str(path))


def examples(*commands: str) -> str:
    """The end of a help page. The `\\b` keeps its lines from being rewrapped."""
    return "\n".join(["\b", "Examples:", *(f"  gridwright {command}" for command in commands)])
