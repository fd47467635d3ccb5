"""What the dish's own commands share: the first day's dish, and DNA without quotes."""

import re
from itertools import takewhile
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from gridwright.cli.shared import terminal
from gridwright.dish.lab.notation import parse_size
from gridwright.dish.lab.starts import Fill, Start, new_dish, start_as_saved
from gridwright.dish.rules import CONTEST_SIDE, MOST_DENSITY
from gridwright.errors import InputError
from gridwright.files import source_name

StartArgument = Annotated[
    str | None,
    typer.Argument(
        metavar="START",
        help="A contest case, a picture of .!X#, or a .mc, .rle, .npy or .png file.",
    ),
]
SizeOption = Annotated[
    str | None,
    typer.Option(
        metavar="WxH",
        help="Of the dish, with any START in its middle; 20x20 if absent, 1e9 a side at most.",
    ),
]
FillOption = Annotated[
    Fill | None, typer.Option(help="Without START: random if absent, or one central cell of 3.")
]
DnaOption = Annotated[
    str | None, typer.Option(metavar="D0,...,D15", help="16 changes; START's own if absent.")
]
ThreadsOption = Annotated[int | None, typer.Option(min=1, help="One a core if absent.")]
WorkLimitOption = Annotated[
    float, typer.Option(help="Refuse more cell updates than this; inf for no limit.")
]

_PART_OF_DNA = re.compile(r"[-\N{MINUS SIGN}\N{EN DASH}+0-9,\[\](){}]+")


class TakingDna(TyperCommand):
    """Joins the words of an unquoted `--dna 0 -1 2 ...`, which would be taken for options."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        args = [
            part
            for arg in args
            for part in (arg.split("=", 1) if arg.startswith("--dna=") else [arg])
        ]
        if "--dna" in args:
            first = args.index("--dna") + 1
            if words := list(takewhile(_is_part_of_dna, args[first:])):
                args = [*args[:first], " ".join(words), *args[first + len(words) :]]
        return super().parse_args(ctx, args)


def _is_part_of_dna(word: str) -> bool:
    return bool(_PART_OF_DNA.fullmatch(word)) and word not in ("-", "--")


def chosen_start(path: str | None, size: str | None, fill: Fill | None, seed: int) -> Start:
    from gridwright.dish.engine.sparse import SparseDish

    if path is None:
        width, height = parse_size(str(CONTEST_SIDE) if size is None else size)
        if fill is Fill.CENTER:
            return Start(SparseDish.of([[MOST_DENSITY]], (width, height)))
        return Start(new_dish(width, height, Fill.RANDOM, seed))
    if fill:
        raise InputError("expected START or --fill, found both")
    start = start_as_saved(path, None if size is None else parse_size(size))
    terminal.warn(f"{source_name(path)}: {doubt}" for doubt in start.warnings)
    return start
