"""What the commands that draw a replay share: their options and their ending."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gridwright.cli.shared import terminal
from gridwright.cli.shared.terminal import Status

if TYPE_CHECKING:
    from gridwright.viewer.page import Play
    from gridwright.viewer.stills import Still

ViewFile = Annotated[
    Path, typer.Option("--out", metavar="FILE", help="The .html, .gif or .png file to write.")
]
Step = Annotated[
    int | None,
    typer.Option(
        metavar="N",
        help="The step that a PNG shows or a GIF ends on; else the last, or a PNG's fault.",
    ),
]
Stride = Annotated[
    int | None,
    typer.Option(metavar="N", help="Steps from frame to frame of a GIF; else about 100 frames."),
]
Scale = Annotated[
    int | None,
    typer.Option(metavar="PIXELS", help="A cell's side in a GIF or PNG; else about 600 a board."),
]


def finish_view(out: Path, plays: Sequence["Play | Still"]) -> None:
    """Tell each verdict on stderr, and exit with 1 unless all are AC."""
    judged = [(name, result) for name, result, _ in plays if result]
    for name, result in judged:
        terminal.warn(f"{name}: {warning}" for warning in result.warnings)
        terminal.note(f"{name}: {result.verdict}: {result.message}")
    terminal.note(f"Wrote {out}")
    if not all(result.accepted for _, result in judged):
        raise typer.Exit(Status.NOT_ACCEPTED)
