"""`gridwright P gen`: the cases that seeds name."""

from pathlib import Path
from typing import Annotated, Any

import typer

from gridwright.cli.shared import terminal
from gridwright.cli.shared.options import parse_seeds, with_options_of
from gridwright.cli.verbs.subject import Subject
from gridwright.errors import InputError
from gridwright.files import together, write_keeping


def add_gen(group: typer.Typer, subject: Subject) -> None:
    @group.command(epilog=subject.examples("gen --seed 7 > case.txt", "gen --seeds 0-99 --out in"))
    @with_options_of(subject.generate)
    def gen(
        seed: Annotated[
            int | None, typer.Option(min=0, metavar="N", help="The seed of one case; 0 if absent.")
        ] = None,
        seeds: Annotated[
            str | None,
            typer.Option("--seeds", metavar="SEEDS", help="Seeds and ranges, such as 0,3,7-9."),
        ] = None,
        out: Annotated[
            Path | None, typer.Option(metavar="DIR", help="Write DIR/0000.txt and so on.")
        ] = None,
        crlf: Annotated[
            bool, typer.Option("--crlf", help="End lines with CRLF, as some visualizers want.")
        ] = False,
        **options: Any,
    ) -> None:
        """Generate cases.

        A seed names the same case in every release.
        """
        from gridwright.arena.sources import seeded_cases

        if seeds is not None and seed is not None:
            raise InputError("expected --seed or --seeds, found both")
        if seeds is not None and out is None:
            raise InputError("expected --out DIR with --seeds")
        wanted = [seed or 0] if seeds is None else parse_seeds(seeds)
        backups: list[str] = []
        with together():
            for label, text in seeded_cases(subject.problem(), wanted, **options):
                text = text.replace("\n", "\r\n") if crlf else text
                if out is None:
                    terminal.emit(text)
                else:
                    write_keeping(out / f"{label}.txt", text.encode(), backups.append)
        terminal.warn(backups)
