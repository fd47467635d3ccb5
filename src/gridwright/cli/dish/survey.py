"""`gridwright dish survey`: what many DNA programs do to one dish."""

import sys
from contextlib import ExitStack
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
from gridwright.dish.lab.findings import Fate, Measure
from gridwright.dish.lab.notation import parse_count, parse_days, parse_dna, parse_entries
from gridwright.dish.lab.survey import USUAL_TOP, Sieve, checked_space, survey_in_batches
from gridwright.files import STDIN, check_outputs, together, writing

MOST_PICTURES = 200


def add_survey(group: typer.Typer) -> None:
    group.command(
        "survey",
        cls=TakingDna,
        epilog=examples(
            "dish survey --count 100000 --out rules.csv --sheet rules.png",
            "dish survey --size 41x41 --fill center --only cycles --sheet cycles.png",
            "dish survey --only unrepeated --sort compressed_bits --lowest --sheet orderly.png",
            "dish survey --where 'compressed_bits<0.8' --where 'activity>0.05'",
            "dish survey case.txt --mutants --sort activity",
            "dish survey --dna 0,1,1,1,2,1,0,-1,-1,-1,-2,-2,-3,-3,-3,-3 --vary 4-6",
        ),
    )(run_survey)


def run_survey(
    start: StartArgument = None,
    count: Annotated[str, typer.Option(metavar="N", help="Most programs to try.")] = "1000",
    days: Annotated[str, typer.Option(metavar="N", help="Days of growth for each.")] = "1000",
    dna: Annotated[
        str | None,
        typer.Option(metavar="D0,...,D15", help="The program to vary; START's own if absent."),
    ] = None,
    vary: Annotated[
        str | None, typer.Option(metavar="ENTRIES", help="Change only these, such as 3,5-7.")
    ] = None,
    mutants: Annotated[
        bool, typer.Option("--mutants", help="Try every change of just one entry.")
    ] = False,
    only: Annotated[
        list[Fate] | None, typer.Option(help="Keep only this class; may be repeated.")
    ] = None,
    where: Annotated[
        list[str] | None,
        typer.Option(metavar="CONDITION", help="Such as 'activity>0.1'; may be repeated."),
    ] = None,
    sort: Annotated[
        Measure | None, typer.Option(help="Keep the programs that are highest in this.")
    ] = None,
    lowest: Annotated[bool, typer.Option("--lowest", help="With --sort: the lowest.")] = False,
    top: Annotated[
        int | None,
        typer.Option(metavar="N", help=f"With --sort: how many to keep; {USUAL_TOP} if absent."),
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

    from gridwright.dish.lab.sheet import Sheet
    from gridwright.dish.lab.table import table_lines

    out = None if out == Path(STDIN) else out
    check_outputs([out, sheet], [start])
    programs = parse_count(count, "a count")
    check_suffix(sheet, ".png")
    first, last_day = chosen_start(start, size, fill, seed), parse_days(days)
    entries = None if vary is None else parse_entries(vary)
    base = parse_dna(dna) if dna is not None else first.dna if entries or mutants else None
    sieve = Sieve(only or None, where or (), sort, lowest, top)
    space = checked_space(base, entries, mutants)
    batches = survey_in_batches(first.cells, last_day, programs, seed, space, threads, work_limit)
    contacts = Sheet(sieve, pictures)
    with together(), ExitStack() as files:
        picture = files.enter_context(writing(sheet)) if sheet else None
        table = files.enter_context(writing(out)) if out else None
        with ExitStack() as bar:
            # A table that scrolls by on the terminal is its own progress, and a bar would tear it.
            scrolling = not out and not sort and sys.stdout.isatty()
            watch = (
                (lambda _: None) if scrolling else bar.enter_context(counting("programs", programs))
            )
            kept = contacts.sampling(sieve.sift(batches, watch))
            if sort:  # nothing is known until the end, when the bar can make way
                kept = iter(list(kept))
                bar.close()
            if table:
                table.writelines(map(str.encode, table_lines(kept)))
            else:
                terminal.emit_all(table_lines(kept))
        if picture:
            contacts.draw(first.cells, last_day).save(picture, "PNG")
    classes = ", ".join(f"{fate} {sieve.tally[fate]:,}" for fate in Fate)
    terminal.note(f"{sieve.tally.total():,} programs: {classes}.")
