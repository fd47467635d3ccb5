"""`gridwright dish survey`: what many DNA programs do to one dish."""

import sys
from contextlib import ExitStack, nullcontext
from pathlib import Path
from typing import Annotated

import typer

from gridwright.cli.dish.options import (
    FillOption,
    SizeOption,
    StartArgument,
    TakingDna,
    ThreadsOption,
    WorkLimitOption,
    chosen_start,
)
from gridwright.cli.shared import terminal
from gridwright.cli.shared.options import check_suffix, examples
from gridwright.cli.shared.progress import counting
from gridwright.dish.engine.budget import WORK_LIMIT
from gridwright.dish.lab.notation import parse_count, parse_days, parse_dna, parse_entries
from gridwright.dish.lab.survey import Fate, survey_in_batches
from gridwright.errors import InputError
from gridwright.files import STDIN, check_outputs, writing

MOST_PICTURES = 200


def add_survey(group: typer.Typer) -> None:
    group.command(
        "survey",
        cls=TakingDna,
        epilog=examples(
            "dish survey --count 100000 --out rules.csv --sheet rules.png",
            "dish survey --size 41x41 --fill center --only cycles --sheet cycles.png",
            "dish survey --dna 0,1,1,1,2,1,0,-1,-1,-1,-2,-2,-3,-3,-3,-3 --vary 4-6",
        ),
    )(run_survey)


def run_survey(
    start: StartArgument = None,
    count: Annotated[str, typer.Option(metavar="N", help="Most programs to try.")] = "1000",
    days: Annotated[str, typer.Option(metavar="N", help="Days of growth for each.")] = "1000",
    dna: Annotated[
        str | None,
        typer.Option(metavar="D0,...,D15", help="The program to vary; a case's own if absent."),
    ] = None,
    vary: Annotated[
        str | None, typer.Option(metavar="ENTRIES", help="Change only these, such as 3,5-7.")
    ] = None,
    only: Annotated[
        list[Fate] | None, typer.Option(help="Keep only this class; may be repeated.")
    ] = None,
    size: SizeOption = None,
    fill: FillOption = None,
    seed: Annotated[
        int, typer.Option(min=0, metavar="N", help="Seed of the programs and of a random fill.")
    ] = 0,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The CSV; stdout if absent.")
    ] = None,
    sheet: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A PNG of some programs' last days.")
    ] = None,
    pictures: Annotated[
        int, typer.Option(min=1, max=MOST_PICTURES, metavar="N", help="Of each class on the sheet.")
    ] = 16,
    threads: ThreadsOption = None,
    work_limit: WorkLimitOption = WORK_LIMIT,
) -> None:
    """Try many DNA programs, and sort them by what they do.

    A dish dies, fills, freezes, cycles or is unrepeated, by its last day.
    """

    from gridwright.dish.lab.register import Register

    out = None if out == Path(STDIN) else out
    check_outputs([out, sheet], [start])
    programs = parse_count(count, "a count")
    check_suffix(sheet, ".png")
    first, last_day = chosen_start(start, size, fill, seed), parse_days(days)
    entries = None if vary is None else parse_entries(vary)
    base = parse_dna(dna) if dna is not None else first.dna if entries else None
    if (base is None) != (entries is None):
        raise InputError("expected --dna and --vary together, or neither")
    batches = survey_in_batches(
        first.cells, last_day, programs, seed, base, entries, threads, work_limit
    )
    register = Register(only or list(Fate), most_samples=pictures)
    with ExitStack() as files:
        picture = files.enter_context(writing(sheet)) if sheet else None
        # A table that scrolls by on the terminal is its own progress, and a bar would tear it.
        scrolling = not out and sys.stdout.isatty()
        with nullcontext(lambda _: None) if scrolling else counting("programs", programs) as watch:
            lines = register.csv(batches, watch)
            if out:
                files.enter_context(writing(out)).writelines(map(str.encode, lines))
            else:
                terminal.emit_all(lines)
        if picture:
            from gridwright.dish.lab.sheet import contact_sheet

            contact_sheet(first.cells, last_day, register.samples, register.tally).save(
                picture, "PNG"
            )
    classes = ", ".join(f"{fate} {register.tally[fate]:,}" for fate in Fate)
    terminal.note(f"{register.tally.total():,} programs: {classes}.")
