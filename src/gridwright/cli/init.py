"""`gridwright init`: a first `gridwright.toml` for the contest in this folder."""

from typing import Annotated

import typer

from gridwright.cli.shared import terminal
from gridwright.cli.shared.options import examples


def add_init(app: typer.Typer) -> None:
    @app.command(epilog=examples("init --better less --time-limit 2"))
    def init(
        better: Annotated[
            str, typer.Option(metavar="more|less", help="Which way the scores improve.")
        ],
        time_limit: Annotated[
            float | None, typer.Option(metavar="S", help="Seconds for a case; 2 if absent.")
        ] = None,
        memory_limit: Annotated[
            float | None, typer.Option(metavar="MB", help="Memory for a case; 1024 if absent.")
        ] = None,
    ) -> None:
        """Set up this folder's own contest.

        Writes gridwright.toml from the tools/ and the solution that are here, and says what it
        assumed. An existing file is never overwritten.
        """
        from gridwright import contests

        assumed = contests.init(better=better, time_limit=time_limit, memory_limit=memory_limit)
        terminal.say(f"Wrote {contests.FILE_NAME}, assuming this:")
        for sentence in assumed:
            terminal.say(f"  {sentence}")
